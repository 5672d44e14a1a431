# A program from outside cannot link a sanitized library without its flags.
if(MOTE_SANITIZE OR NOT MOTE_INSTALL OR NOT MOTE_GRAPHICS)
  return()
endif()

# These reuse this build. The other scripts compile mote again, so ./dev matrix runs them.
foreach(check symbols installed archives notices)
  add_test(NAME package.${check} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${check}.sh"
                                         "${mote_BINARY_DIR}")
  set_tests_properties(package.${check} PROPERTIES TIMEOUT 300 RESOURCE_LOCK install_manifest)
endforeach()

add_test(NAME package.lacking COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/lacking.sh")

# Puts the examples in the compilation database, under our warnings.
add_subdirectory("${mote_SOURCE_DIR}/src/examples" examples)
mote_configure(example_software)
mote_configure(example_game)
if(TARGET example_sdl)
  mote_configure(example_sdl)
endif()
