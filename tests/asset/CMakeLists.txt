mote_add_tests(mote_asset)
set_source_files_properties(samples.c PROPERTIES COMPILE_OPTIONS
                                                 "-Wno-unused-function;-fwrapv;-fno-sanitize=shift")
