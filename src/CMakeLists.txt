# A folder includes only folders that are added before it.
option(MOTE_INSTALL "Add the install rules and packages" ${MOTE_IS_TOP_LEVEL})
include(cmake/Libraries.cmake)

find_path(MOTE_CJSON_INCLUDE_DIR cjson/cJSON.h)
find_library(MOTE_CJSON_LIBRARY cjson)
if(NOT MOTE_CJSON_INCLUDE_DIR OR NOT MOTE_CJSON_LIBRARY)
  mote_lacks(cJSON libcjson-dev)
endif()

mote_sources(core_sources base json effect effect/expr effect/load effect/tables shade sim
             sim/shapes triangles)
mote_sources(kernel_sources sim/kernels sim/forces sim/colliders)
set(kernel_objects)
if(kernel_sources)
  mote_wide_objects(kernel_objects mote_kernels ${kernel_sources})
endif()

mote_add_core("${core_sources}" "${kernel_objects}")

if(MOTE_ASSETS OR MOTE_GRAPHICS OR MOTE_TOOL)
  mote_add_folders(thread asset)
  mote_add_library(mote_assets PARTS mote_asset mote_thread HEADERS mote_assets.h)
endif()
if(MOTE_GRAPHICS)
  mote_add_folders(gl)
  # It has all of libmote_assets in it, so a game that draws with it links no third library.
  mote_add_library(mote_gl PARTS mote_gl mote_asset mote_thread HEADERS mote_gl.h mote_assets.h)
endif()
if(MOTE_TOOL)
  mote_add_folders(os project edit manual lint lsp import art)
  if(MOTE_GRAPHICS)
    mote_add_folders(stage export viewer)
  endif()
  mote_add_folders(cli)
  if(WIN32 AND VCPKG_TARGET_TRIPLET)
    include(cmake/Vcpkg.cmake)
  endif()
endif()

if(MOTE_INSTALL)
  include(cmake/Install.cmake)
endif()
