find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
surefoot_compile_quickly(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SUREFOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC surefoot_report GTest::gmock GTest::gtest_main rapidcheck)

# One program for each folder, which mirrors a folder of src/.
foreach(folder math asset collision step pose net view import capture diagnose lab report cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    surefoot_compile_quickly(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE test_support)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX ${folder}.)
  endif()
endforeach()

add_dependencies(cli_tests surefoot)
target_compile_definitions(cli_tests PRIVATE SUREFOOT_COMMAND="$<TARGET_FILE:surefoot>")

add_subdirectory(fuzz)
