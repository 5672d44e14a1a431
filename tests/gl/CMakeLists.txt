if(TARGET mote_stage)
  mote_add_tests(mote_stage)
endif()
