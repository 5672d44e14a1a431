cmake_minimum_required(VERSION 3.18)
project(mote VERSION 1.1.0 DESCRIPTION "Particle effects from small JSON files" LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" MOTE_IS_TOP_LEVEL)
option(MOTE_GRAPHICS "Build libmote_gl, the viewer and the commands that draw" ON)
option(MOTE_ASSETS "Build libmote_assets even without MOTE_GRAPHICS and MOTE_TOOL" OFF)
option(MOTE_TOOL "Build the mote command" ${MOTE_IS_TOP_LEVEL})
option(MOTE_TESTS "Build the tests and benchmarks" OFF)
option(MOTE_DOWNLOAD "Fetch stb, Dear ImGui and glad 2 where they are not installed" OFF)
option(MOTE_WERROR "Treat warnings as errors" OFF)
set(MOTE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(MOTE_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(src/cmake/Common.cmake)
include(src/cmake/Dependencies.cmake)
add_subdirectory(src)

if(MOTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
