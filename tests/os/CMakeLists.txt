mote_add_tests(mote_os)
if(MOTE_EGL_LIBRARY)
  add_subdirectory(egl)
endif()
