# Builds by itself against an installed mote, or as a part of mote's tests.
cmake_minimum_required(VERSION 3.18)
project(mote_examples C)
if(NOT TARGET mote::mote)
  find_package(mote 1.0 REQUIRED)
endif()

set(maths $<$<NOT:$<BOOL:${MSVC}>>:m>)

add_executable(example_software software.c)
target_link_libraries(example_software PRIVATE mote::mote ${maths})

if(TARGET mote::mote_gl)
  find_package(glfw3 3.3 REQUIRED)
  find_package(OpenGL REQUIRED)
  add_executable(example_game game.c)
  target_link_libraries(example_game PRIVATE mote::mote_gl glfw OpenGL::GL ${maths})
endif()

# These two are built where their toolkit is found. love/ needs no building.
find_package(PkgConfig QUIET)
if(TARGET mote::mote_assets AND PKG_CONFIG_FOUND)
  pkg_check_modules(sdl QUIET IMPORTED_TARGET sdl2>=2.0.18)
  pkg_check_modules(raylib QUIET IMPORTED_TARGET raylib>=4.5)
  foreach(toolkit sdl raylib)
    if(${toolkit}_FOUND)
      add_executable(example_${toolkit} ${toolkit}.c)
      target_link_libraries(example_${toolkit} PRIVATE mote::mote_assets PkgConfig::${toolkit} ${maths})
    endif()
  endforeach()
endif()
