mote_add_tests(mote_lint mote_asset)
if(TARGET mote_stage)
  add_subdirectory(drawn)
endif()
