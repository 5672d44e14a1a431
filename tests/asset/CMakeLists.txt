mote_add_tests(mote_asset)
set_source_files_properties(samples.c PROPERTIES COMPILE_OPTIONS
                                                 "-Wno-unused-function;-fwrapv;-fno-sanitize=shift")
target_link_libraries(test_asset_model PRIVATE mote_project)
