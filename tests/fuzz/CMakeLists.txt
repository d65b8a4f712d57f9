logweld_require(nlohmann_json)

add_executable(fuzz fields.cpp json.cpp main.cpp settings.cpp)
logweld_own_target(fuzz)
set_target_properties(fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 RUNTIME_OUTPUT_DIRECTORY ${logweld_BINARY_DIR})
target_compile_options(fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz PRIVATE logweld::core nlohmann_json::nlohmann_json)
