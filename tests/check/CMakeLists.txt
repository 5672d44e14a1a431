if(TARGET mote)
  mote_add_tests()
endif()
