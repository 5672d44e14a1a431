# The checks that judge everything else must themselves be able to fail.
add_executable(ci_outcomes outcomes.c)
mote_configure(ci_outcomes)
target_link_libraries(ci_outcomes PRIVATE mote_test_support)

foreach(check tally includes extensions homebrew)
  add_test(NAME ci.${check} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${check}.sh" "${mote_BINARY_DIR}")
endforeach()
