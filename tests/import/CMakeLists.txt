if(TARGET mote_import)
  mote_add_tests(mote_import)
endif()
