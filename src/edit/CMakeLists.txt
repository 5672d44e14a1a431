mote_sources(sources)
add_library(mote_edit STATIC ${sources})
mote_configure(mote_edit)
target_link_libraries(mote_edit PUBLIC mote_project)
