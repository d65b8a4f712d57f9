# The jar's library has these inside it, since two class loaders may need two versions.
add_library(logweld_c_objects OBJECT batches.cpp boundary.cpp lines.cpp rank.cpp)
logweld_own_target(logweld_c_objects)
set_target_properties(logweld_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(logweld_c_objects PUBLIC logweld::core)
# The core's symbols are not exported, so the compiler may inline them.
target_compile_options(logweld_c_objects PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
if(LOGWELD_STORES)
  target_sources(logweld_c_objects PRIVATE redis.cpp)
  target_link_libraries(logweld_c_objects PUBLIC logweld::stores)
else()
  target_sources(logweld_c_objects PRIVATE no_redis.cpp)
endif()

add_library(logweld_c SHARED)
add_library(logweld::c ALIAS logweld_c)
# SOVERSION rises when a program that was built against the last one could break.
set_target_properties(logweld_c PROPERTIES OUTPUT_NAME logweld EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0
                                           LIBRARY_OUTPUT_DIRECTORY ${logweld_BINARY_DIR}
                                           LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_include_directories(logweld_c INTERFACE $<BUILD_INTERFACE:${logweld_SOURCE_DIR}/include>)
target_link_libraries(logweld_c PRIVATE logweld_c_objects)
target_link_options(logweld_c PRIVATE LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(LOGWELD_INSTALL)
  install(TARGETS logweld_c EXPORT logweld_c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT logweld_c NAMESPACE logweld:: FILE logweld-c-targets.cmake
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/logweld)
  # Its paths are relative, so that the installed tree can move.
  file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(logweld.pc.in logweld.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/logweld.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
