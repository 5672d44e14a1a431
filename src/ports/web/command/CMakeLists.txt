# Makes src/cli's target a module that package/src/command runs. What is defined here takes the
# place of the same names in src/os and the C library.
mote_sources(sources)
target_sources(mote PRIVATE ${sources})
target_link_libraries(mote PRIVATE mote_model_proxy)
set_target_properties(mote PROPERTIES OUTPUT_NAME mote-command SUFFIX .wasm)
target_link_options(mote PRIVATE ${MOTE_STANDALONE} -sEXPORTED_FUNCTIONS=_malloc
                    -Wl,--wrap=strerror)
set_source_files_properties("${mote_SOURCE_DIR}/src/project/shipped.c" TARGET_DIRECTORY mote_project
                            PROPERTIES COMPILE_DEFINITIONS MOTE_INSTALLED_DATA="../..")
add_dependencies(web mote)
