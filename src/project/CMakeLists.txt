mote_sources(sources)
add_library(mote_project STATIC ${sources})
mote_configure(mote_project)
target_link_libraries(mote_project PUBLIC mote_os mote_asset)

# Only paths from the tool to its data are compiled in, so that any prefix works.
include(GNUInstallDirs)
file(RELATIVE_PATH installed_data "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/mote")
set_source_files_properties(shipped.c PROPERTIES COMPILE_DEFINITIONS
                                                 "MOTE_INSTALLED_DATA=\"${installed_data}\"")
file(WRITE "${mote_BINARY_DIR}/mote-data-folder.txt" "${mote_SOURCE_DIR}")
