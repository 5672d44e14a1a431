find_package(Threads REQUIRED)

mote_sources(sources)
list(FILTER sources EXCLUDE REGEX "/headless\\.c$")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
endif()

add_library(mote_os STATIC ${sources})
mote_configure(mote_os)
target_link_libraries(mote_os PUBLIC mote_static Threads::Threads)
set_source_files_properties(platform_posix.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

# A library apart, so that only what draws links EGL.
if(MOTE_GRAPHICS)
  find_path(MOTE_EGL_INCLUDE_DIR EGL/egl.h REQUIRED)
  find_library(MOTE_EGL_LIBRARY EGL REQUIRED)
  add_library(mote_headless STATIC headless.c)
  mote_configure(mote_headless)
  target_include_directories(mote_headless SYSTEM PRIVATE "${MOTE_EGL_INCLUDE_DIR}")
  target_link_libraries(mote_headless PRIVATE "${MOTE_EGL_LIBRARY}")
endif()
