add_executable(mapper mapper.cpp)
logweld_own_target(mapper)
target_link_libraries(mapper PRIVATE logweld::core)

if(LOGWELD_STORES AND TARGET logweld::io)
  add_executable(rank_to_redis rank_to_redis.cpp)
  logweld_own_target(rank_to_redis)
  target_link_libraries(rank_to_redis PRIVATE logweld::io logweld::stores)
endif()

if(LOGWELD_C)
  enable_language(C)
  add_executable(c_commit c/commit.c)
  logweld_own_target(c_commit)
  # The C++ linker's flags bring in a sanitizer's run time, if the library has one.
  set_target_properties(c_commit PROPERTIES C_STANDARD 23 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_link_libraries(c_commit PRIVATE logweld::c)
endif()
