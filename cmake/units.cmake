# surefoot_sources(target FILES paths... [APART paths...])
#
# Compiles the .cpp files of each folder as one unit, because most of the time that a file takes
# goes to headers which its neighbours include too. APART names those of them that are compiled
# alone, relative to the current folder.
function(surefoot_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "FILES;APART")
  if(NOT SUREFOOT_UNITY)
    target_sources(${target} PRIVATE ${given_FILES})
    return()
  endif()

  list(TRANSFORM given_APART PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(folders)
  foreach(file IN LISTS given_FILES)
    cmake_path(ABSOLUTE_PATH file)
    if(file IN_LIST given_APART OR NOT file MATCHES "\\.cpp$")
      target_sources(${target} PRIVATE ${file})
      continue()
    endif()
    # CMake's own UNITY_BUILD writes absolute paths, with which checkouts cannot share a ccache.
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET file PARENT_PATH folder)
    list(APPEND folders ${folder})
    string(APPEND includes_${folder} "#include \"${file}\"\n")
  endforeach()

  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    set(unit ${PROJECT_BINARY_DIR}/units/${folder}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${includes_${folder}}" @ONLY)
    target_sources(${target} PRIVATE ${unit})
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # GCC takes an included .cpp file for a header, which others might include too.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
