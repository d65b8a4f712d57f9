logweld_require(CLI11)

add_executable(logweld_cli console.cpp flags.cpp job.cpp main.cpp output.cpp parse_command.cpp rank_command.cpp
                           ranking_text.cpp reject_log.cpp)
logweld_own_target(logweld_cli)
set_target_properties(logweld_cli PROPERTIES OUTPUT_NAME logweld RUNTIME_OUTPUT_DIRECTORY ${logweld_BINARY_DIR})
target_link_libraries(logweld_cli PRIVATE logweld::io CLI11::CLI11)
if(LOGWELD_STORES)
  target_sources(logweld_cli PRIVATE store_commands.cpp)
  target_link_libraries(logweld_cli PRIVATE logweld::stores)
else()
  target_sources(logweld_cli PRIVATE no_stores.cpp)
endif()
# Abseil's targets name dozens of shared libraries, and each one costs time at start-up.
target_link_options(logweld_cli PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
