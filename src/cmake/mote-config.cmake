# find_package(mote) gives mote::mote, mote::mote_assets and mote::mote_gl, which are static, and
# each with _shared after its name.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# Only the static library needs cJSON at link time, so its absence is left for the linker to report.
if(NOT TARGET mote::cjson)
  find_library(MOTE_CJSON_LIBRARY cjson)
  add_library(mote::cjson INTERFACE IMPORTED)
  target_link_libraries(mote::cjson
                        INTERFACE "$<IF:$<BOOL:${MOTE_CJSON_LIBRARY}>,${MOTE_CJSON_LIBRARY},-lcjson>")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/mote-targets.cmake")
