# cmake -DNPM=npm -DFOLDER=build/viewer -P install_npm_packages.cmake
#
# Installs what viewer/package-lock.json names into FOLDER, unless it is there already.
cmake_minimum_required(VERSION 3.22)

set(viewer ${CMAKE_CURRENT_LIST_DIR}/../viewer)
get_filename_component(FOLDER ${FOLDER} ABSOLUTE)
file(SHA256 ${viewer}/package-lock.json lock_hash)
set(stamp ${FOLDER}/node_modules/.installed-${lock_hash})

file(LOCK ${FOLDER} DIRECTORY)
if(EXISTS ${stamp})
  return()
endif()

file(COPY_FILE ${viewer}/package.json ${FOLDER}/package.json)
file(COPY_FILE ${viewer}/package-lock.json ${FOLDER}/package-lock.json)
execute_process(
  COMMAND ${NPM} ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
          --loglevel=error
  WORKING_DIRECTORY ${FOLDER} RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "npm could not install the page's packages. Check that its registry is in "
                      "reach, or configure with -DSUREFOOT_PAGE=OFF to build without the page.")
endif()
file(TOUCH ${stamp})
