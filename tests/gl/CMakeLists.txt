if(TARGET mote_stage)
  mote_add_tests(mote_stage)
  target_sources(test_helpers_gl PRIVATE ../shade/random_expression.c)
endif()
