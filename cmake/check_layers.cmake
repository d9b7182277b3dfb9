# cmake -DFOLDER=src/step -DALLOWED=surefoot,step,math -P check_layers.cmake
cmake_minimum_required(VERSION 3.22)

string(REPLACE "," ";" allowed "${ALLOWED}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"[^/\"]+/")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^/]+)/.*" "\\1" used "${line}")
    if(NOT used IN_LIST allowed)
      message(SEND_ERROR "${file}: ${line}: this folder may use only ${ALLOWED}")
    endif()
  endforeach()
endforeach()
