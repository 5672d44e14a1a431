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
