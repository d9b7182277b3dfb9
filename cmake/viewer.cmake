# surefoot_embed_page(target)
#
# Bundles viewer/ from its lock file, and compiles the bundle into `target`. Without Node the
# bundle is empty, and the commands that need it say so. Sets SUREFOOT_HAS_PAGE.
option(SUREFOOT_PAGE "Build the browser page, if Node.js is installed" ON)
set(SUREFOOT_NPM_DIR ${PROJECT_BINARY_DIR}/npm CACHE PATH
  "Where the page's npm packages are installed; build trees can share it")

set(SUREFOOT_PAGE_DIR ${PROJECT_BINARY_DIR}/page)
set(SUREFOOT_HAS_PAGE OFF)

if(SUREFOOT_PAGE)
  find_program(SUREFOOT_NODE NAMES node nodejs)
  find_program(SUREFOOT_NPM npm)
  if(SUREFOOT_NODE AND SUREFOOT_NPM)
    execute_process(COMMAND ${SUREFOOT_NODE} -p process.versions.node
      OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(node_version VERSION_GREATER_EQUAL 18)
      set(SUREFOOT_HAS_PAGE ON)
    endif()
  endif()
  if(NOT SUREFOOT_HAS_PAGE)
    message(WARNING "No Node.js 18 or later with npm: building without `view` and `play`")
    unset(SUREFOOT_NODE CACHE)
  endif()
endif()

function(surefoot_embed_page target)
  if(NOT SUREFOOT_HAS_PAGE)
    file(CONFIGURE OUTPUT ${SUREFOOT_PAGE_DIR}/no_bundle.cpp CONTENT [[
#include "report/page.hpp"
const std::string_view surefoot::kPageScript;
const std::string_view surefoot::kPageStyle;
]])
    target_sources(${target} PRIVATE ${SUREFOOT_PAGE_DIR}/no_bundle.cpp)
    return()
  endif()

  set(viewer ${PROJECT_SOURCE_DIR}/viewer)
  set(installer ${PROJECT_SOURCE_DIR}/cmake/install_npm_packages.cmake)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${viewer}/src/* ${viewer}/tests/*)
  add_custom_command(OUTPUT ${SUREFOOT_PAGE_DIR}/page_bundle.cpp
    COMMAND ${CMAKE_COMMAND} -DNPM=${SUREFOOT_NPM} -DFOLDER=${SUREFOOT_NPM_DIR} -P ${installer}
    COMMAND ${SUREFOOT_NODE} ${viewer}/bundle.mjs ${SUREFOOT_NPM_DIR} ${SUREFOOT_PAGE_DIR}
    DEPENDS ${sources} ${viewer}/bundle.mjs ${viewer}/package.json ${viewer}/package-lock.json
    COMMENT "Bundling the browser page"
    VERBATIM)
  target_sources(${target} PRIVATE ${SUREFOOT_PAGE_DIR}/page_bundle.cpp)
endfunction()
