mote_add_tests(mote_host mote_asset)
