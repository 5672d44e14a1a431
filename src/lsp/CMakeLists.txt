mote_sources(sources)
add_library(mote_lsp STATIC ${sources})
mote_configure(mote_lsp)
target_link_libraries(mote_lsp PUBLIC mote_lint mote_manual mote_edit)
