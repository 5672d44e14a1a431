# What `cmake --install` and CPack deliver. Nothing installed names its prefix, so it may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(libraries GLOBAL PROPERTY MOTE_PUBLIC_LIBRARIES)
get_property(packages GLOBAL PROPERTY MOTE_PACKAGES)
list(PREPEND packages mote)
install(TARGETS ${libraries} EXPORT mote INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/mote")
write_basic_package_version_file(mote-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT mote NAMESPACE mote:: FILE mote-targets.cmake DESTINATION "${config_folder}")
install(FILES cmake/mote-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/mote-config-version.cmake"
        DESTINATION "${config_folder}")

file(RELATIVE_PATH includes_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flags)
foreach(package ${packages})
  configure_file(cmake/${package}.pc.in ${package}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${package}.pc"
          DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
  install(FILES include/mote/${package}.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mote")
endforeach()
install(FILES include/mote/mote_draw.h include/mote/mote_triangles.h
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mote")

install(DIRECTORY ../presets ../effects ../schemas DESTINATION "${CMAKE_INSTALL_DATADIR}/mote"
        OPTIONAL)
install(DIRECTORY ../docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES ../README.md ../LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/Notices.cmake")

# Installs what the tool prints for the arguments given.
function(mote_install_printed folder name)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/printed/${name}")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/printed")
  add_custom_command(OUTPUT "${output}" COMMAND mote ${ARGN} > "${output}" DEPENDS mote VERBATIM)
  target_sources(mote_printed PRIVATE "${output}")
  install(FILES "${output}" DESTINATION "${folder}")
endfunction()

if(MOTE_TOOL)
  install(TARGETS mote)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_target(mote_printed ALL)
    mote_install_printed("${CMAKE_INSTALL_MANDIR}/man1" mote.1 man)
    mote_install_printed("${CMAKE_INSTALL_DATADIR}/bash-completion/completions" mote completion bash)
    mote_install_printed("${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" _mote completion zsh)
    mote_install_printed("${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" mote.fish completion fish)
  endif()
endif()

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The mote project")
set(CPACK_PACKAGE_VENDOR "The mote project")
set(CPACK_PACKAGE_DESCRIPTION
    "A viewer, checker, importer and exporter for particle effects,\nand the C libraries that play them in a game.")
set(CPACK_PACKAGE_FILE_NAME "mote-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${mote_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are opened at run time, so the linker's records do not show them.
if(MOTE_GRAPHICS)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libassimp5 | libassimp6")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libcjson-dev)
include(CPack)
