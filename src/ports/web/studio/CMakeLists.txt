# The viewer as a WebAssembly module with threads. viewer.ts starts it.
enable_language(CXX)
include(Proxying.cmake)
mote_sources(sources)
foreach(name command_render help options ruin)
  list(APPEND sources "${mote_SOURCE_DIR}/src/cli/${name}.c")
endforeach()
add_executable(mote-viewer ${sources})
mote_configure(mote-viewer)
set_source_files_properties(process_web.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
set_source_files_properties("${mote_SOURCE_DIR}/src/cli/help.c" PROPERTIES COMPILE_DEFINITIONS MOTE_HAS_GRAPHICS=1)
target_link_libraries(mote-viewer PRIVATE mote_viewer mote_lsp mote_assimp mote_proxying)
set(glue "${CMAKE_CURRENT_SOURCE_DIR}/glue.js")
set_target_properties(mote-viewer PROPERTIES LINK_DEPENDS "${glue}" LINKER_LANGUAGE CXX)
target_link_options(
  mote-viewer PRIVATE "--js-library=${glue}" -lopenal -fwasm-exceptions -Wno-pthreads-mem-growth
  -sENVIRONMENT=web,worker -sEXPORT_ES6 -sMODULARIZE -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sSTACK_SIZE=8MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sOFFSCREENCANVAS_SUPPORT -sGL_ENABLE_GET_PROC_ADDRESS
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8
  -sINCOMING_MODULE_JS_API=canvas,instantiateWasm,printErr,stdout,stderr)
add_dependencies(web mote-viewer)
