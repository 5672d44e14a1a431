# mote.wasm, which the package loads with no JavaScript of Emscripten's.
#
# src/gl and src/stage are compiled again for it, against glad/gl.h here, so that each GL function
# is an import. files.c takes the place of the files in libmote that read the disk.
set(src "${mote_SOURCE_DIR}/src")
mote_sources(sources . "${src}/gl" "${src}/stage")
list(REMOVE_ITEM sources "${src}/gl/driver.c")
add_executable(mote-runtime ${sources} "${src}/lint/workload.c")
mote_configure(mote-runtime)
mote_embed_shaders(mote-runtime "${src}/gl" "${src}/stage")
set_target_properties(mote-runtime PROPERTIES OUTPUT_NAME mote SUFFIX .wasm
                                              RUNTIME_OUTPUT_DIRECTORY "${mote_BINARY_DIR}")
target_include_directories(mote-runtime PRIVATE .)
target_compile_options(mote-runtime PRIVATE -Oz)
target_link_libraries(mote-runtime PRIVATE mote_asset)
# What is left undefined is imported, and a module that lacks an import does not start.
# With the stack first in memory, overflowing it traps. Under 2 GiB, no pointer is negative.
target_link_options(
  mote-runtime PRIVATE --no-entry -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2047MB
  -sSTACK_SIZE=2MB -Wl,--stack-first -sINITIAL_MEMORY=8MB -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0)
add_dependencies(web mote-runtime)
