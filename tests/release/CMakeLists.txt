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

# The old client runs as it was compiled, on both kinds of library, and compiled again.
mote_sources(client_sources client)
foreach(headers old new)
  add_library(release_client_${headers} OBJECT ${client_sources} context.c)
  mote_configure(release_client_${headers})
  target_include_directories(release_client_${headers} PRIVATE ..)
  target_compile_definitions(release_client_${headers} PRIVATE _DEFAULT_SOURCE)
endforeach()
target_include_directories(release_client_old BEFORE PRIVATE release_1/include)
target_compile_definitions(release_client_old PRIVATE OLD_HEADERS)
# Structs grow at their end, and an old initialiser leaves the new members zero.
target_compile_options(release_client_new PRIVATE -Wno-missing-field-initializers)

function(mote_add_client name headers library)
  add_executable(test_release_${name} $<TARGET_OBJECTS:release_client_${headers}>)
  target_link_libraries(test_release_${name} PRIVATE ${library} OpenGL::OpenGL OpenGL::EGL
                                                     "${MOTE_CMOCKA_LIBRARY}" m)
  add_test(NAME release.${name} COMMAND test_release_${name})
endfunction()
mote_add_client(client_shared old mote_gl_shared)
mote_add_client(client_static old mote_gl_static)
mote_add_client(client_recompiled new mote_gl_static)

add_test(NAME release.interface COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/interface.sh"
                                        "${mote_BINARY_DIR}")
