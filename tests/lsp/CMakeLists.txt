mote_add_tests(mote_lsp)
