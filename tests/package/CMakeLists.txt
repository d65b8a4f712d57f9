# A parent project that takes logweld through add_subdirectory. test_package.py builds it.
cmake_minimum_required(VERSION 4.4)
project(parent LANGUAGES CXX)

add_subdirectory(../.. logweld)
set_target_properties(logweld_io PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Each header that users start from, alone. Linking them together also finds a definition that lacks `inline`.
set(core_headers split timestamp json_merge log_record card columns logweld)
list(TRANSFORM core_headers REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/../../include/logweld/\\0.hpp")
file(GLOB io_headers ../../src/io/include/logweld/io/*_files.hpp)
foreach(header IN LISTS core_headers io_headers)
  cmake_path(GET header STEM name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include \"${header}\"\n")
  list(APPEND alone ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
endforeach()

add_executable(mixed optimised.cpp unoptimised.cpp ${alone})
set_source_files_properties(optimised.cpp PROPERTIES COMPILE_OPTIONS "-O2;-DNDEBUG")
target_compile_options(mixed PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(mixed PRIVATE logweld::io)
