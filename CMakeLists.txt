cmake_minimum_required(VERSION 3.22)
project(surefoot VERSION 0.1.0 LANGUAGES CXX)

option(SUREFOOT_TOOLS "Build the importers, the lab and the surefoot command" ON)
option(SUREFOOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_WARNINGS_ARE_ERRORS "Stop at a compiler warning" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/modules.cmake)
if(SUREFOOT_TOOLS)
  include(cmake/viewer.cmake)
endif()
add_subdirectory(src)

if(SUREFOOT_TOOLS AND SUREFOOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SUREFOOT_TOOLS AND SUREFOOT_BENCHMARKS)
  add_subdirectory(bench)
endif()
