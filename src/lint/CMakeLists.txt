mote_sources(sources)
add_library(mote_lint STATIC ${sources})
mote_configure(mote_lint)
target_link_libraries(mote_lint PUBLIC mote_project)
