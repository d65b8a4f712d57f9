# Stages the jar's native files in BUILD/java/resources, where pom.xml takes them from.
find_package(JNI REQUIRED OPTIONAL_COMPONENTS JVM)

add_library(logweld_jni MODULE native/bridge.cpp native/lines.cpp native/rank.cpp)
logweld_own_target(logweld_jni)
target_include_directories(logweld_jni PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(logweld_jni PRIVATE logweld_c_objects JNI::JNI)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/resources/logweld/native/linux-${CMAKE_SYSTEM_PROCESSOR})
set_target_properties(logweld_jni PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${folder} SKIP_BUILD_RPATH ON
                                             CXX_VISIBILITY_PRESET hidden
                                             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
# The older kind of run path also serves the libraries that this one loads.
target_link_options(logweld_jni PRIVATE -static-libstdc++ LINKER:--as-needed,--strip-debug,--disable-new-dtags,-rpath,$ORIGIN
                                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
add_custom_command(TARGET logweld_jni POST_BUILD VERBATIM
                   COMMAND ${CMAKE_COMMAND} -Dlibrary=$<TARGET_FILE:logweld_jni>
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/native/bundle.cmake)
if(LOGWELD_LICENCES)
  file(COPY ${LOGWELD_LICENCES}/ DESTINATION ${CMAKE_CURRENT_BINARY_DIR}/resources/META-INF/licenses)
endif()
