# Helpers for finding libraries as Debian, vcpkg, Homebrew or a plain prefix lays them out.

# Stops with one line. `package` is Debian's name for what is wanted.
function(mote_lacks what package)
  # The leading space keeps CMake from wrapping it.
  message(FATAL_ERROR " mote needs ${what} (on Debian: ${package}).${ARGN}")
endfunction()

# Announces that a feature is left out. ./dev passes these lines on.
function(mote_without feature library)
  message(STATUS "Building without ${feature}, for want of ${library}")
endfunction()

# Gives `target` a library that is found by a header and a file name, with or without "lib".
function(mote_link_library target library header package)
  string(TOUPPER ${library} upper)
  find_path(MOTE_${upper}_INCLUDE_DIR ${header})
  find_library(MOTE_${upper}_LIBRARY NAMES ${library} lib${library})
  if(NOT MOTE_${upper}_INCLUDE_DIR OR NOT MOTE_${upper}_LIBRARY)
    mote_lacks("the library ${library}" ${package})
  endif()
  target_include_directories(${target} SYSTEM PRIVATE "${MOTE_${upper}_INCLUDE_DIR}")
  target_link_libraries(${target} PRIVATE "${MOTE_${upper}_LIBRARY}")
endfunction()

set(MOTE_OR_DOWNLOAD " Or configure with -DMOTE_DOWNLOAD=ON to fetch it.")

# Unpacks an archive of sources into the build folder, and gives their folder in `result`.
function(mote_download result name url sha256)
  if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
  endif()
  include(FetchContent)
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256})
  FetchContent_MakeAvailable(${name})
  FetchContent_GetProperties(${name} SOURCE_DIR folder)
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Sets MOTE_STB_INCLUDE_DIR to the folder that holds stb_image.h itself.
function(mote_find_stb)
  if(MOTE_STB_INCLUDE_DIR AND EXISTS "${MOTE_STB_INCLUDE_DIR}/stb/stb_image.h")
    set(MOTE_STB_INCLUDE_DIR "${MOTE_STB_INCLUDE_DIR}/stb" CACHE PATH "stb's headers" FORCE)
  endif()
  find_path(MOTE_STB_INCLUDE_DIR NAMES stb_vorbis.h stb_vorbis.c PATH_SUFFIXES stb)
  if(NOT MOTE_STB_INCLUDE_DIR AND MOTE_DOWNLOAD)
    mote_download(
      folder mote_stb
      https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
      cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3)
    set(MOTE_STB_INCLUDE_DIR "${folder}" CACHE PATH "stb's headers" FORCE)
  elseif(NOT MOTE_STB_INCLUDE_DIR)
    mote_lacks("stb's headers" libstb-dev "${MOTE_OR_DOWNLOAD}")
  endif()
endfunction()

# Makes the target `glfw`, for the calling folder and those below it.
function(mote_find_glfw)
  find_package(glfw3 3.3 CONFIG QUIET)
  if(NOT glfw3_FOUND)
    mote_lacks("GLFW 3.3 or later" libglfw3-dev)
  endif()
endfunction()
