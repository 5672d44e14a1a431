mote_add_tests(mote_lint mote_asset)
if(TARGET mote_stage AND NOT MOTE_PORTABLE_TESTS)
  add_subdirectory(drawn)
endif()
