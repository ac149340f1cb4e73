cmake_minimum_required(VERSION 3.22)
project(ttt VERSION 1.2.0 DESCRIPTION "Networked Tic-Tac-Toe and its larger relatives" LANGUAGES C CXX)

option(TTT_TOOLS "Give ttt its commands for bots and for teachers. The tests and the packages need them" ON)
option(TTT_TESTS "Define the tests, which `--target tests` builds, if Catch2 is installed" ON)
option(TTT_WERROR "Treat warnings as errors" OFF)
option(TTT_STATIC "Link the programs so that they need no library at run time" OFF)
set(TTT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(common)
add_subdirectory(engine)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(apps)
if(NOT TTT_TOOLS)
  return()
endif()

add_subdirectory(tools)
add_subdirectory(packaging)

if(TTT_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
