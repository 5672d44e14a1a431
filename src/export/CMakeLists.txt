mote_sources(sources)
add_library(mote_export STATIC ${sources})
mote_configure(mote_export)
target_link_libraries(mote_export PUBLIC mote_stage mote_project)

mote_link_library(mote_export gif gif_lib.h libgif-dev)

mote_link_library(mote_export webpmux webp/mux.h libwebp-dev)
mote_link_library(mote_export webp webp/encode.h libwebp-dev)
# From 1.3 on, a static libwebp has a part of itself in this.
find_library(MOTE_SHARPYUV_LIBRARY NAMES sharpyuv libsharpyuv)
if(MOTE_SHARPYUV_LIBRARY)
  target_link_libraries(mote_export PRIVATE "${MOTE_SHARPYUV_LIBRARY}")
endif()
