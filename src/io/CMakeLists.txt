find_package(Threads REQUIRED)
logweld_require(zstd)

add_library(logweld_io STATIC account.cpp card_files.cpp chunk_reader.cpp codecs.cpp column_files.cpp destination.cpp
                              file.cpp log_plan.cpp output_file.cpp parse_files.cpp reject_file.cpp relay.cpp
                              source_queue.cpp source_text.cpp sources.cpp)
logweld_own_library(io)
set(zstd_target $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
target_link_libraries(logweld_io PRIVATE Threads::Threads absl::strings ${zstd_target})

find_library(ISAL_LIBRARY isal)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h)
option(LOGWELD_ISAL "Use ISA-L for gzip where it is installed, and not zlib" ON)
if(LOGWELD_ISAL AND ISAL_LIBRARY AND ISAL_INCLUDE_DIR)
  target_sources(logweld_io PRIVATE gzip_isal.cpp)
  target_include_directories(logweld_io SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
  target_link_libraries(logweld_io PRIVATE ${ISAL_LIBRARY})
else()
  message(STATUS "logweld: gzip goes through zlib; with ISA-L (libisal-dev) it is faster")
  logweld_require(ZLIB)
  target_sources(logweld_io PRIVATE gzip_zlib.cpp)
  target_link_libraries(logweld_io PRIVATE ZLIB::ZLIB)
endif()
