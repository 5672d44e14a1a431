find_path(MOTE_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
find_library(MOTE_EGL_LIBRARY EGL REQUIRED)

mote_sources(sources)
add_library(mote_stage STATIC ${sources})
mote_configure(mote_stage)
mote_embed_shaders(mote_stage)
target_include_directories(mote_stage SYSTEM PRIVATE "${MOTE_EGL_INCLUDE_DIR}")
target_link_libraries(mote_stage PUBLIC mote_gl PRIVATE "${MOTE_EGL_LIBRARY}")
