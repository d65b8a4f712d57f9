find_package(Threads REQUIRED)

add_library(logweld_io STATIC account.cpp card_files.cpp chunk_reader.cpp column_files.cpp destination.cpp file.cpp
                              parse_files.cpp reject_file.cpp relay.cpp sources.cpp)
logweld_own_library(io)
target_link_libraries(logweld_io PRIVATE Threads::Threads absl::strings)
