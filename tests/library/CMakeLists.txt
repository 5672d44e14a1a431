mote_add_tests(mote_lint mote_asset)
