# Both libmote_gl and the tool use this, so it stands apart from os.
find_package(Threads REQUIRED)
add_library(mote_thread STATIC $<IF:$<BOOL:${WIN32}>,thread_windows.c,thread_posix.c>)
mote_configure(mote_thread)
target_link_libraries(mote_thread PUBLIC Threads::Threads)
