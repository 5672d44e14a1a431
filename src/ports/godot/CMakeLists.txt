# The library of the Godot add-on. MOTE_GODOT_API is the folder into which Godot has dumped
# gdextension_interface.h and extension_api.json.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.h)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_custom_command(
  OUTPUT "${generated}/stamp"
  BYPRODUCTS "${generated}/gd_interface.h" "${generated}/gd_methods.h"
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/engine/generate.sh" "${MOTE_GODOT_API}" "${generated}" ${sources}
  COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/stamp"
  DEPENDS engine/generate.sh engine/methods.jq "${MOTE_GODOT_API}/extension_api.json" ${sources}
  VERBATIM)

add_library(mote_godot MODULE ${sources} "${generated}/stamp")
mote_configure(mote_godot)
include("${mote_SOURCE_DIR}/src/gl/Shaders.cmake")
mote_embed_shaders(mote_godot "${CMAKE_CURRENT_SOURCE_DIR}/draw" "${mote_SOURCE_DIR}/src/gl")
target_include_directories(mote_godot SYSTEM PRIVATE "${MOTE_GODOT_API}" "${generated}")
target_compile_options(mote_godot PRIVATE -Werror=implicit-function-declaration)
target_link_libraries(mote_godot PRIVATE mote_assets_static)
set_target_properties(mote_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")

# Only the entry point is exported, so another copy of mote, cJSON or stb in the game cannot clash.
if(WIN32)
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\nmote_godot_start\n")
  target_sources(mote_godot PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/exports.def")
  target_link_options(mote_godot PRIVATE -static)
else()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: mote_godot_start; local: *; };\n")
  target_link_options(mote_godot PRIVATE LINKER:--no-undefined
                      "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")
endif()
