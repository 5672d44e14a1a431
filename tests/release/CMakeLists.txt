# These tests use the public headers and the tool alone, so they also build against release 1.0.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_library(MOTE_STB_LIBRARY stb REQUIRED)

# The old files name the shipped art by relative paths, so the two are put together here.
function(mote_gather_files from)
  list(TRANSFORM ARGN PREPEND "${from}/")
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${from}" ${ARGN})
  foreach(file ${files})
    configure_file("${from}/${file}" "files/${file}" COPYONLY)
  endforeach()
endfunction()
mote_gather_files("${CMAKE_CURRENT_SOURCE_DIR}/release_1" presets/* effects/* features/*)
mote_gather_files("${mote_SOURCE_DIR}" presets/textures/* effects/textures/* effects/models/*
                  effects/sounds/*)

add_compile_definitions(RELEASE_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}"
                        RELEASE_BUILD="${CMAKE_CURRENT_BINARY_DIR}")
mote_add_tests(mote_gl_static OpenGL::OpenGL OpenGL::EGL "${MOTE_STB_LIBRARY}")
