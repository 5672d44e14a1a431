# The icon, the entry in a Linux desktop's menu, and Wayland. src/art/recipe_icon.c draws the icon.
set(arrays "")
set(rows "")
foreach(size 16 32 48 128)
  set(png "${CMAKE_CURRENT_LIST_DIR}/icon_${size}.png")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${png}")
  file(READ "${png}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char png_${size}[] = {${bytes}};\n")
  string(APPEND rows "{png_${size}, sizeof png_${size}},")
endforeach()
file(CONFIGURE OUTPUT icon.c CONTENT [[
#include "viewer/desktop/icon.h"
@arrays@
const mote_icon_file mote_icon_files[MOTE_ICON_COUNT] = {@rows@};
]])
target_sources(mote_viewer PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/icon.c")

if(MOTE_INSTALL AND MOTE_TOOL AND UNIX AND NOT APPLE)
  include(GNUInstallDirs)
  install(FILES "${CMAKE_CURRENT_LIST_DIR}/mote.desktop"
          DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  foreach(size 16 24 32 48 64 128 256)
    install(FILES "${CMAKE_CURRENT_LIST_DIR}/icon_${size}.png" RENAME mote.png
            DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/${size}x${size}/apps")
  endforeach()
endif()

# Where GLFW can use Wayland, swap.c speaks to the compositor too.
if(UNIX AND NOT APPLE)
  include(CheckFunctionExists)
  set(CMAKE_REQUIRED_LIBRARIES glfw)
  check_function_exists(glfwGetWaylandWindow MOTE_GLFW_HAS_WAYLAND)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()
if(MOTE_GLFW_HAS_WAYLAND)
  mote_link_library(mote_viewer wayland-client wayland-client.h libwayland-dev)
  set_source_files_properties(swap.c PROPERTIES COMPILE_DEFINITIONS MOTE_HAS_WAYLAND)
endif()
