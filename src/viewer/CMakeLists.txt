enable_language(CXX)
include(../cmake/ImGui.cmake)

mote_sources(sources . handles inspector model panels ui)
list(FILTER sources EXCLUDE REGEX "_(openal|silent|fontconfig|named)\\.c$")
list(FILTER sources EXCLUDE REGEX "/(keyboard|run|spare_context|swap|window)\\.c$")
add_library(mote_viewer STATIC ${sources} ui/im.cpp)
mote_configure(mote_viewer)
target_compile_features(mote_viewer PRIVATE cxx_std_11)
target_link_libraries(mote_viewer PUBLIC mote_export mote_lint mote_edit PRIVATE mote_imgui)
target_include_directories(mote_viewer SYSTEM PRIVATE "${MOTE_STB_INCLUDE_DIR}")
mote_gnu_flags(fonts.c -Wno-unused-function)

if(EMSCRIPTEN) # ports/web/studio has the window
  target_sources(mote_viewer PRIVATE audio_openal.c voices_openal.c system_fonts_named.c)
  target_include_directories(mote_viewer SYSTEM PRIVATE "${EMSCRIPTEN_SYSROOT}/include/AL")
else()
  include(desktop/Platform.cmake)
endif()
