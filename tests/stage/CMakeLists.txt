if(TARGET mote_stage)
  mote_add_tests(test_helpers_gl)
endif()
