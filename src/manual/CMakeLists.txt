mote_sources(sources)
add_library(mote_manual STATIC ${sources})
mote_configure(mote_manual)
target_link_libraries(mote_manual PUBLIC mote_project)

# `cmake --build build --target manual` rewrites the schema and the generated pages.
add_executable(mote_write_manual EXCLUDE_FROM_ALL tool/write_manual.c)
mote_configure(mote_write_manual)
target_link_libraries(mote_write_manual PRIVATE mote_manual)
add_custom_target(manual mote_write_manual WORKING_DIRECTORY "${mote_SOURCE_DIR}")
