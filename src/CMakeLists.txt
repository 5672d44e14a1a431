# A folder includes only folders that are added before it.
option(MOTE_INSTALL "Add the install rules and packages" ${MOTE_IS_TOP_LEVEL})
include(cmake/Libraries.cmake)

find_path(MOTE_CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
find_library(MOTE_CJSON_LIBRARY cjson REQUIRED)

mote_sources(core_sources base json effect effect/expr effect/load effect/tables shade sim
             sim/shapes)
mote_sources(kernel_sources sim/kernels sim/forces sim/colliders)
set(kernel_objects)
if(kernel_sources)
  mote_wide_objects(kernel_objects mote_kernels ${kernel_sources})
endif()

mote_add_core("${core_sources}" "${kernel_objects}")

if(MOTE_GRAPHICS OR MOTE_TOOL)
  mote_add_folders(thread asset)
endif()
if(MOTE_GRAPHICS)
  mote_add_folders(gl)
  mote_add_gl()
endif()
if(MOTE_TOOL)
  mote_add_folders(os project edit manual lint import art)
  if(MOTE_GRAPHICS)
    mote_add_folders(stage export viewer)
  endif()
  mote_add_folders(cli)
endif()

if(MOTE_INSTALL)
  include(cmake/Install.cmake)
endif()
