find_library(MOTE_CMOCKA_LIBRARY cmocka REQUIRED)

mote_sources(support_sources support)
add_library(mote_test_support STATIC ${support_sources})
mote_configure(mote_test_support)
target_include_directories(mote_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(mote_test_support PUBLIC mote_static "${MOTE_CMOCKA_LIBRARY}")
target_compile_definitions(
  mote_test_support
  PUBLIC _XOPEN_SOURCE=700 MOTE_SOURCE_DIR="${mote_SOURCE_DIR}"
         MOTE_TOOL_PATH="${mote_BINARY_DIR}/mote")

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
    string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name "${source}")
    add_executable(test_${folder}_${name} "${source}")
    mote_configure(test_${folder}_${name})
    target_link_libraries(test_${folder}_${name} PRIVATE ${libraries})
    add_test(NAME ${folder}.${name} COMMAND test_${folder}_${name})
    set_tests_properties(${folder}.${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

mote_add_folders(base json effect expr shade sim asset os project edit manual lint lsp import cli check library fuzz)
if(MOTE_GRAPHICS)
  mote_add_folders(gl stage export viewer release)
endif()
mote_add_folders(bench package ci)
