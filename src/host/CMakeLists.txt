find_package(Threads REQUIRED)

mote_sources(sources)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
endif()

add_library(mote_host STATIC ${sources})
mote_configure(mote_host)
target_link_libraries(mote_host PUBLIC $<TARGET_NAME_IF_EXISTS:mote_asset> mote_static
                                       Threads::Threads)

# Only paths from the tool to its data are compiled in, so that any prefix works.
include(GNUInstallDirs)
file(RELATIVE_PATH installed_data "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/mote")
set_source_files_properties(shipped.c PROPERTIES COMPILE_DEFINITIONS
                                                 "MOTE_INSTALLED_DATA=\"${installed_data}\"")
file(WRITE "${mote_BINARY_DIR}/mote-data-folder.txt" "${mote_SOURCE_DIR}")
set_source_files_properties(platform_posix.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
