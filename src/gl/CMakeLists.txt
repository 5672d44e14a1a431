include("${CMAKE_CURRENT_SOURCE_DIR}/Glad.cmake")

# Makes each shaders/NAME.glsl of the calling folder, or of the folders given, a string
# `mote_glsl_NAME` in `target`.
function(mote_embed_shaders target)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
  set(folders "${ARGN}")
  if(NOT folders)
    set(folders "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  foreach(folder ${folders})
    get_filename_component(name "${folder}" NAME)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}_shaders.c")
    file(GLOB shaders CONFIGURE_DEPENDS "${folder}/shaders/*.glsl")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}/shaders" "-DOUTPUT=${output}" -P "${script}"
      DEPENDS ${shaders} "${script}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()

mote_generate_glad("${CMAKE_CURRENT_BINARY_DIR}/glad")
mote_sources(sources)
add_library(mote_gl STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/glad/gl.c")
mote_configure(mote_gl)
mote_embed_shaders(mote_gl)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/glad/gl.c" PROPERTIES COMPILE_OPTIONS -w)
target_include_directories(mote_gl SYSTEM
                           PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/glad/include>")
target_link_libraries(mote_gl PUBLIC mote_asset mote_static)
