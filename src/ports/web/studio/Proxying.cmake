# Emscripten 4.0.9 ends a call between threads by unlocking, and then signalling a condition on the
# caller's stack. By then the caller may have returned, so that the signal spoils another frame.
# Every use of a file is such a call. This links the same source with the two steps swapped.
set(folder "${EMSCRIPTEN_ROOT_PATH}/system/lib/pthread")
set(unlock "pthread_mutex_unlock(&ctx->sync.mutex);")
set(signal "pthread_cond_signal(&ctx->sync.cond);")
file(READ "${folder}/proxying.c" faulty)
string(REPLACE "${unlock}\n    ${signal}" "${signal}\n    ${unlock}" mended "${faulty}")
if(mended STREQUAL faulty)
  message(FATAL_ERROR "This Emscripten's proxying.c has changed. If it signals first, delete Proxying.cmake.")
endif()
file(GENERATE OUTPUT proxying.c CONTENT "${mended}")
add_library(mote_proxying OBJECT "${CMAKE_CURRENT_BINARY_DIR}/proxying.c")
target_include_directories(mote_proxying PRIVATE "${folder}")
target_compile_options(mote_proxying PRIVATE "-idirafter${folder}/../libc/musl/src/internal")
target_compile_definitions(mote_proxying PRIVATE "hidden=") # a word of musl's own build
set_target_properties(mote_proxying PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
