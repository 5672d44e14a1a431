mote_add_tests(mote_os mote_asset)
