include("${CMAKE_CURRENT_SOURCE_DIR}/Glad.cmake")
include("${CMAKE_CURRENT_SOURCE_DIR}/Shaders.cmake")

mote_generate_glad("${CMAKE_CURRENT_BINARY_DIR}/glad")
mote_sources(sources)
add_library(mote_gl STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/glad/gl.c")
mote_configure(mote_gl)
mote_embed_shaders(mote_gl)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/glad/gl.c" PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(mote_gl SYSTEM
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/glad/include>")
target_link_libraries(mote_gl PUBLIC mote_asset mote_static)
