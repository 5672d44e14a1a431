string(COMPARE NOTEQUAL "${CMAKE_SYSTEM_NAME}" Linux elsewhere)
option(MOTE_PORTABLE_TESTS "Build only the tests that need nothing of Linux" ${elsewhere})
# What marks a test program as one that needs Linux: a shell and its tools, or POSIX's headers.
set(needs_linux "test_run|test_corpus|setenv|\"/(dev|proc|usr)/|<(unistd|dirent|glob|pthread|signal|sys/[a-z]+)\\.h>")

find_path(MOTE_CMOCKA_INCLUDE_DIR cmocka.h)
find_library(MOTE_CMOCKA_LIBRARY cmocka)
if(NOT MOTE_CMOCKA_INCLUDE_DIR OR NOT MOTE_CMOCKA_LIBRARY)
  mote_lacks("cmocka for its tests" libcmocka-dev)
endif()

mote_sources(support_sources support)
add_library(mote_test_support STATIC ${support_sources})
mote_configure(mote_test_support)
target_include_directories(mote_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(mote_test_support SYSTEM PUBLIC "${MOTE_CMOCKA_INCLUDE_DIR}")
target_link_libraries(mote_test_support PUBLIC mote_static "${MOTE_CMOCKA_LIBRARY}")
target_compile_definitions(
  mote_test_support
  PUBLIC _XOPEN_SOURCE=700 $<$<BOOL:${WIN32}>:_USE_MATH_DEFINES> $<$<BOOL:${APPLE}>:_DARWIN_C_SOURCE>
         MOTE_SOURCE_DIR="${mote_SOURCE_DIR}" MOTE_BUILD_DIR="${mote_BINARY_DIR}"
         MOTE_TOOL_PATH="${mote_BINARY_DIR}/mote")
# The stack that a program has on Linux.
add_link_options($<$<BOOL:${MSVC}>:/STACK:8388608> $<$<BOOL:${MINGW}>:LINKER:--stack,8388608>)

# Makes each test_NAME.c of the calling folder a test called FOLDER.NAME, linked with the
# libraries given and with the folder's other C files.
function(mote_add_tests)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  mote_sources(helpers)
  set(tests ${helpers})
  list(FILTER tests INCLUDE REGEX "/test_[^/]*$")
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries ${ARGN} mote_test_support)
  if(helpers)
    add_library(test_helpers_${folder} STATIC ${helpers})
    mote_configure(test_helpers_${folder})
    target_link_libraries(test_helpers_${folder} PUBLIC ${libraries})
    set(libraries test_helpers_${folder})
  endif()
  foreach(source ${tests})
    if(MOTE_PORTABLE_TESTS)
      file(STRINGS "${source}" marks REGEX "${needs_linux}")
      if(marks)
        continue()
      endif()
    endif()
    string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name "${source}")
    add_executable(test_${folder}_${name} "${source}")
    mote_configure(test_${folder}_${name})
    target_link_libraries(test_${folder}_${name} PRIVATE ${libraries})
    add_test(NAME ${folder}.${name} COMMAND test_${folder}_${name})
    set_tests_properties(${folder}.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
    if(WIN32) # Assimp's DLL is beside the tool
      set_property(TEST ${folder}.${name} PROPERTY ENVIRONMENT_MODIFICATION
                                                   "PATH=path_list_prepend:${mote_BINARY_DIR}")
    endif()
  endforeach()
endfunction()

if(TARGET mote AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME portable.tool
           COMMAND "${CMAKE_COMMAND}" "-DTOOL=$<TARGET_FILE:mote>"
                   "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/portable" -P "${CMAKE_CURRENT_SOURCE_DIR}/portable.cmake")
endif()

mote_add_folders(base json effect expr sim edit lint)
if(MOTE_PORTABLE_TESTS)
  return()
endif()
mote_add_folders(shade asset os project manual lsp import cli check library fuzz)
if(MOTE_GRAPHICS)
  mote_add_folders(gl stage export viewer release)
endif()
mote_add_folders(bench package ci)
