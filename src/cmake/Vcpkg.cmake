# On Windows, puts vcpkg's DLLs beside the tool, built and installed. vcpkg itself would copy only
# those that are linked, which leaves out Assimp and what that needs.
set(vcpkg_folder "${VCPKG_INSTALLED_DIR}/${VCPKG_TARGET_TRIPLET}")
if(IS_DIRECTORY "${vcpkg_folder}/bin")
  add_custom_target(
    mote_dlls COMMAND "${CMAKE_COMMAND}" -E copy_directory
                      "${vcpkg_folder}$<$<CONFIG:Debug>:/debug>/bin" "${mote_BINARY_DIR}" VERBATIM)
  add_dependencies(mote mote_dlls)
  if(MOTE_INSTALL)
    install(DIRECTORY "${vcpkg_folder}/bin/" TYPE BIN FILES_MATCHING PATTERN *.dll
            PATTERN cmocka* EXCLUDE)
    include(InstallRequiredSystemLibraries)
    if(TARGET mote_launcher) # which is not in bin
      list(FILTER CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS INCLUDE REGEX "/vcruntime[0-9]+\\.dll$")
      install(PROGRAMS ${CMAKE_INSTALL_SYSTEM_RUNTIME_LIBS} DESTINATION .)
    endif()
  endif()
endif()
