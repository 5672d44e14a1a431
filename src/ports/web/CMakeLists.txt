# .ci/web builds the target `web` twice: with graphics and threads for the studio, and without them
# for the package. Each folder adds its modules to that target.
add_custom_target(web)
# For a module with no JavaScript of Emscripten's. With the stack first, overflowing it traps.
set(MOTE_STANDALONE -sSTANDALONE_WASM -sSTACK_SIZE=8MB -Wl,--stack-first -sALLOW_MEMORY_GROWTH
                    -sMAXIMUM_MEMORY=4GB)
if(MOTE_GRAPHICS)
  mote_add_folders(studio)
else()
  mote_add_folders(runtime models command)
endif()
