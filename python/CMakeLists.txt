find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 3.1 CONFIG REQUIRED)

pybind11_add_module(_native NO_EXTRAS native/batches.cpp native/capsules.cpp native/customers.cpp native/errors.cpp
                    native/files.cpp native/job.cpp native/lines.cpp native/module.cpp native/rank.cpp native/read.cpp
                    native/rejects.cpp native/rows.cpp native/splits.cpp native/values.cpp)
logweld_own_target(_native)
target_include_directories(_native PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(_native PRIVATE logweld::io)
if(LOGWELD_STORES)
  target_sources(_native PRIVATE native/stores.cpp)
  target_link_libraries(_native PRIVATE logweld::stores)
else()
  target_sources(_native PRIVATE native/no_stores.cpp)
endif()
# Each file would compile pybind11 again.
set_target_properties(_native PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# A process has one libstdc++.so, and another package may have loaded one that is too old. So this has a private copy.
set(own_runtime "$<$<PLATFORM_ID:Linux>:-static-libstdc++;LINKER:--exclude-libs,ALL,--as-needed>")
target_link_options(_native PRIVATE "${own_runtime}")

if(SKBUILD)
  target_link_options(logweld_cli PRIVATE "${own_runtime}")
  install(TARGETS _native DESTINATION logweld)
  install(TARGETS logweld_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
  if(LOGWELD_LICENCES)
    install(DIRECTORY ${LOGWELD_LICENCES}/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses/bundled)
  endif()
else()
  # With PYTHONPATH=BUILD/python, the package is imported as it would be installed.
  set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/logweld)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/logweld)
  file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} logweld/*.py* logweld/py.typed logweld/spark)
  foreach(entry ${entries})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${entry} ${CMAKE_CURRENT_BINARY_DIR}/${entry} SYMBOLIC)
  endforeach()
endif()
