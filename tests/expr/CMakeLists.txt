mote_wide_objects(probe_objects test_expr_probes wide/probe.c)
add_library(test_expr_probes STATIC ${probe_objects})
set_target_properties(test_expr_probes PROPERTIES LINKER_LANGUAGE C)
mote_add_tests(test_expr_probes)
