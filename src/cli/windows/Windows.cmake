# What the tool needs on Windows, and the launcher that opens the viewer with no console.
enable_language(RC)
include(GNUInstallDirs)

# Gives a program its name, manifest, icon and version, and the stack that it has on Linux.
macro(mote_windows_program target program_name)
  set(name "${program_name}")
  configure_file(windows/mote.rc.in ${target}.rc @ONLY)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc")
  set_property(SOURCE "${CMAKE_CURRENT_BINARY_DIR}/${target}.rc" PROPERTY OBJECT_DEPENDS
               "${CMAKE_CURRENT_LIST_DIR}/mote.manifest")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME "${name}")
  if(MSVC)
    target_link_options(${target} PRIVATE /STACK:8388608 /MANIFEST:NO)
  else()
    target_link_options(${target} PRIVATE -static LINKER:--stack,8388608)
  endif()
endmacro()

mote_windows_program(mote "mote")
if(MSVC)
  target_link_options(mote PRIVATE setargv.obj) # expands "*.json", which Windows' shells do not
endif()

if(MOTE_GRAPHICS AND MOTE_INSTALL)
  add_executable(mote_launcher WIN32 windows/launcher_windows.c)
  mote_configure(mote_launcher)
  mote_windows_program(mote_launcher "mote studio")
  target_compile_definitions(mote_launcher PRIVATE "MOTE_TOOL=\"${CMAKE_INSTALL_BINDIR}/mote.exe\"")
  target_link_libraries(mote_launcher PRIVATE mote_os)
  install(TARGETS mote_launcher DESTINATION .)
endif()
