include(${CMAKE_CURRENT_LIST_DIR}/logweld-c-targets.cmake OPTIONAL)
# The C ABI needs no other package.
if(logweld_FIND_COMPONENTS STREQUAL "c")
  if(NOT TARGET logweld::c)
    set(logweld_FOUND FALSE)
    set(logweld_NOT_FOUND_MESSAGE "logweld was installed without LOGWELD_C")
  endif()
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(simdjson CONFIG)
find_dependency(fmt CONFIG)
find_dependency(absl CONFIG)
find_dependency(Iconv)
find_package(ZLIB QUIET) # unless it was built with ISA-L
find_dependency(zstd CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/logweld-targets.cmake)
