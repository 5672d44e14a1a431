# The test supplies EGL's functions itself.
mote_add_tests()
target_sources(test_egl_choice PRIVATE "${mote_SOURCE_DIR}/src/os/headless_egl.c")
