# Copies beside `library` what it needs that a machine with Java may lack, and lists the folder in `index`.
cmake_minimum_required(VERSION 4.4)

cmake_path(GET library PARENT_PATH folder)
file(GLOB stale ${folder}/*.so.*)
file(REMOVE ${stale} ${folder}/index)
file(GET_RUNTIME_DEPENDENCIES MODULES ${library} RESOLVED_DEPENDENCIES_VAR needed
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|m|pthread|rt|gcc_s|stdc\\+\\+)\\.so")
foreach(path IN LISTS needed)
  cmake_path(GET path FILENAME name)
  file(COPY_FILE ${path} ${folder}/${name})
endforeach()
# A compiler may have added a folder of the machine that built it.
file(RPATH_SET FILE ${library} NEW_RPATH $ORIGIN)
file(GLOB names RELATIVE ${folder} ${folder}/*)
list(JOIN names "\n" index)
file(WRITE ${folder}/index "${index}\n")
