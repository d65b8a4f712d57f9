// One libFuzzer program for all targets: `fuzz --NAME [LIBFUZZER_FLAG]...`. scripts/fuzz builds and runs it.
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "fuzz.hpp"

namespace logweld::fuzz {
namespace {

using target = void (*)(input&);

constexpr std::array<std::pair<std::string_view, target>, 9> targets{{{"--split", split},
                                                                      {"--time", time},
                                                                      {"--amounts", amounts},
                                                                      {"--card_rows", card_rows},
                                                                      {"--json_tiers", json_tiers},
                                                                      {"--repair", repair},
                                                                      {"--log_lines", log_lines},
                                                                      {"--ddl", ddl},
                                                                      {"--options", options}}};

target chosen = nullptr;

}  // namespace
}  // namespace logweld::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace logweld::fuzz;
  for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    for (const auto& [name, run] : targets) chosen = name == argument ? run : chosen;
  }
  require(chosen != nullptr, "no target is named");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  logweld::fuzz::input in(data, size);
  try {
    logweld::fuzz::chosen(in);
  } catch (const logweld::option_error& error) {
    logweld::fuzz::printable(error.what());
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
