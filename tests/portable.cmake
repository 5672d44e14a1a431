# A script: runs TOOL as an artist would, with no shell, so that it serves every system. Its scratch
# folder is WORK. The hashes are those of release 1.0.
function(mote expected_status pattern)
  execute_process(COMMAND "${TOOL}" ${ARGN} WORKING_DIRECTORY "${WORK}" RESULT_VARIABLE status
                  OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT status STREQUAL expected_status OR NOT said MATCHES "${pattern}")
    message(SEND_ERROR "mote ${ARGN}\nended with ${status}, and said:\n${said}")
  endif()
endfunction()

file(REMOVE_RECURSE "${WORK}")
file(MAKE_DIRECTORY "${WORK}")
set(tests "${CMAKE_CURRENT_LIST_DIR}")
set(features "${tests}/release/release_1/features")
file(COPY "${features}" DESTINATION "${WORK}")

foreach(options "--simd;scalar" "--threads;3")
  mote(0 53aff31ceeb5ac09 simulate features/births.json --time 2 --format hash ${options})
  mote(0 73ec88e2b07835a1 simulate features/motion.json --time 2 --format hash ${options})
endforeach()

mote(0 "" new "火 and smoke/camp.json" --from campfire)
mote(0 "0 errors|no errors" check "火 and smoke")
file(WRITE "${WORK}/wrong.json" "{\"lifetmie\": 1}")
mote(1 "lifetime" check wrong.json)
