# What the scripts share. They keep standard output for results, and report on standard error.
# shellcheck shell=bash
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_packages=(ninja-build libsimdjson-dev libfmt-dev libabsl-dev libcli11-dev libisal-dev libzstd-dev tzdata
  libhiredis-dev libcurl4-openssl-dev libxxhash-dev)
tools=$root/build/venv/bin
export LOGWELD_TEST_DATA=${LOGWELD_TEST_DATA:-$root/../shared/data}
pyarrow=pyarrow==27.0.0
# shellcheck disable=SC2034 # the scripts use them
{
  python_packages=(pybind11==3.1.0 duckdb==2.0.1 pandas==3.1.2 polars==2.2.0 "$pyarrow")
  benchmark_peers=(orjson==3.13.0 pyspark==4.3.0)
  with_python=(-DLOGWELD_PYTHON=ON -DPython_EXECUTABLE="$tools/python")
  # A target's files compile much sooner as one.
  unity=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
  sanitized=(-DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_BUILD_TYPE=Sanitized)
  address_flags="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
  fuzz_targets=(split time amounts card_rows json_tiers repair log_lines ddl options)
}

say() { printf '%s\n' "$*" >&2; }

# Installs whichever of these Debian packages are missing, and those that every build needs.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian, so nothing is installed; CMake will say what it lacks."
    return
  fi
  local package missing=() as_root=()
  for package in "${build_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { say "That needs root, and there is no sudo here." && exit 2; }
    as_root=(sudo)
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One stale source fails the update, and need not matter to the install.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Installs these Python packages in $tools, for the Python that .python-version names.
install_python_tools() {
  [[ -x $tools/pip ]] || (cd "$root" && quietly python3 -m venv build/venv)
  quietly "$tools/pip" install --disable-pip-version-check "$@"
}

# Runs a command with no input, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || { say "$output" && return 2; }
}

# configure NAME [CMAKE_FLAG]... prepares build/NAME.
configure() {
  [[ -e $root/build/$1/logweld ]] || say "Building in build/$1"
  quietly cmake -S "$root" -B "$root/build/$1" -G Ninja "${@:2}"
}

# build NAME [CMAKE_FLAG]... builds in build/NAME.
build() {
  configure "$@"
  quietly cmake --build "$root/build/$1" --parallel "$(nproc)"
}

# run_fuzzer NAME TARGET [LIBFUZZER_FLAG]... runs one target of build/NAME, which has LOGWELD_FUZZ.
run_fuzzer() {
  local folder=$root/build/$1
  local log=$folder/$2.log
  python3 "$root/tests/fuzz/seeds.py" "$folder/corpus"
  "$folder/fuzz" "--$2" -dict="$folder/corpus/dictionary" -max_len=5000 -timeout=20 -artifact_prefix="$folder/$2-" \
    "${@:3}" "$folder/corpus/$2" 2>"$log" || { tail -n 40 "$log" >&2 && return 1; }
  say "$2: $(tail -n 1 "$log")"
}

# build_jar NAME packs the jar of build/NAME, which has LOGWELD_JAVA, into build/NAME/java/target.
build_jar() {
  local folder=$root/build/$1 version
  version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$folder/CMakeCache.txt")
  quietly cmake --build "$folder" --parallel "$(nproc)" --target logweld_jni
  rm -rf "$folder/java/target"
  quietly mvn --batch-mode --file "$root/java/pom.xml" -Dcmake.build="$folder" -Drevision="$version" -DskipTests package
}
