find_package(Threads REQUIRED)
mote_add_tests(Threads::Threads)
