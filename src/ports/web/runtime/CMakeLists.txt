# mote.wasm, which the package loads with no JavaScript of Emscripten's.
#
# A page has to download it, so it has its own build of each file: small, and without what only the
# tools use. glad/gl.h here makes each GL function an import, files.c stands in for the disk, and
# models/proxy.c for the readers of models.
set(src "${mote_SOURCE_DIR}/src")

# runtime_part(NAME FLAG FOLDER...)
function(runtime_part name flag)
  list(TRANSFORM ARGN PREPEND "${src}/")
  mote_sources(sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX
       "/(base/(file|folder)|sim/outline|asset/(builder.*|encode|readers)|gl/driver|models/reader)\\.c$")
  add_library(mote_runtime_${name} OBJECT ${sources})
  mote_configure(mote_runtime_${name})
  target_include_directories(mote_runtime_${name} PRIVATE .)
  target_include_directories(mote_runtime_${name} SYSTEM PRIVATE "${MOTE_CJSON_INCLUDE_DIR}"
                                                                 "${MOTE_STB_INCLUDE_DIR}")
  target_compile_definitions(mote_runtime_${name} PRIVATE MOTE_PLAYS_ONLY)
  target_compile_options(mote_runtime_${name} PRIVATE ${flag} -Wno-string-conversion
                                                      -Wno-pointer-bool-conversion)
  target_link_libraries(mote-runtime PRIVATE mote_runtime_${name})
endfunction()

add_executable(mote-runtime)
runtime_part(kernels -O2 sim/kernels sim/forces sim/colliders)
runtime_part(frame -Os sim sim/shapes)
runtime_part(rest -Oz base json effect effect/expr effect/load effect/tables shade asset gl stage
             ports/web/models ports/web/runtime)
target_compile_definitions(mote_runtime_kernels PRIVATE MOTE_WIDE_WASM)
target_sources(mote_runtime_rest PRIVATE "${src}/lint/workload.c")
mote_embed_shaders(mote-runtime "${src}/gl" "${src}/stage")
# As in asset/CMakeLists.txt.
mote_gnu_flags("${src}/asset/decode.c" -fwrapv -ftrivial-auto-var-init=zero -Wno-unused-function)
mote_gnu_flags("${src}/asset/sound.c" -fwrapv)

set_target_properties(mote-runtime PROPERTIES OUTPUT_NAME mote SUFFIX .wasm
                                              RUNTIME_OUTPUT_DIRECTORY "${mote_BINARY_DIR}")
target_link_libraries(mote-runtime PRIVATE mote_thread "${MOTE_CJSON_LIBRARY}")
# What is left undefined is imported, and a module that lacks an import does not start.
# With the stack first in memory, overflowing it traps. Under 2 GiB, no pointer is negative.
target_link_options(
  mote-runtime PRIVATE -Oz --no-entry -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sSTACK_SIZE=2MB -Wl,--stack-first -sINITIAL_MEMORY=8MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2047MB)
add_dependencies(web mote-runtime)
