# Libraries and compilers other than this machine's own, for the packages and for the tests of other platforms.
# shellcheck shell=bash
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# conda_environment NAME PACKAGE... installs these from conda-forge in build/NAME.
conda_environment() {
  local folder=$root/build/$1
  [[ $(cat "$folder/packages" 2>/dev/null) != "${*:2}" ]] || return 0
  command -v micromamba >/dev/null || { say "This needs micromamba, to install from conda-forge: ${*:2}" && exit 2; }
  rm -rf "$folder"
  quietly micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$folder/packages"
}

# Unpacks the sources of Debian's simdjson, fmt and Abseil in build/sources. These flags make CMake build them.
sources=$root/build/sources
# shellcheck disable=SC2034 # the scripts use it
from_sources=(-DCMAKE_DISABLE_FIND_PACKAGE_{simdjson,fmt,absl}"=ON"
  -DFETCHCONTENT_SOURCE_DIR_SIMDJSON="$sources/simdjson"
  -DFETCHCONTENT_SOURCE_DIR_FMT="$sources/fmtlib" -DFETCHCONTENT_SOURCE_DIR_ABSL="$sources/abseil")
get_sources() (
  [[ -d $sources/abseil ]] && return
  install_packages dpkg-dev
  mkdir -p "$sources/lists/partial" && cd "$sources" || exit
  # The lists of sources are kept here, so the machine's own settings stay as they are.
  # shellcheck disable=SC2016 # apt fills these in
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' |
    sort -u >sources.list
  local name apt=(apt-get -o Dir::Etc::SourceList="$sources/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$sources/lists" -o Dir::Cache="$sources")
  quietly "${apt[@]}" update
  for name in simdjson fmtlib abseil; do
    quietly "${apt[@]}" source "$name"
    rm -rf "$name" && mv "$name"-*/ "$name"
  done
)
