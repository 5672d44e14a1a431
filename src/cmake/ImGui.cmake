# Makes mote_imgui: Dear ImGui with its OpenGL 3 backend. vcpkg has a CMake package for it, Debian
# and a plain prefix have only files, and Homebrew has nothing.
find_package(imgui CONFIG QUIET)
find_path(MOTE_IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_library(MOTE_IMGUI_LIBRARY imgui)
set(imgui_version "")
if(MOTE_IMGUI_INCLUDE_DIR)
  file(STRINGS "${MOTE_IMGUI_INCLUDE_DIR}/imgui.h" imgui_version REGEX "^#define IMGUI_VERSION_NUM")
  string(REGEX MATCH "[0-9]+" imgui_version "${imgui_version}")
endif()

if(TARGET imgui::imgui AND imgui_version GREATER_EQUAL 18600)
  add_library(mote_imgui INTERFACE)
  target_link_libraries(mote_imgui INTERFACE imgui::imgui)
  set(imgui_folder "${MOTE_IMGUI_INCLUDE_DIR}")
elseif(MOTE_IMGUI_LIBRARY AND imgui_version GREATER_EQUAL 18600)
  add_library(mote_imgui INTERFACE)
  target_link_libraries(mote_imgui INTERFACE "${MOTE_IMGUI_LIBRARY}")
  set(imgui_folder "${MOTE_IMGUI_INCLUDE_DIR}")
  # Debian's uses the stb of the system, in place of its own copy.
  find_library(MOTE_STB_LIBRARY stb)
  if(MOTE_STB_LIBRARY)
    target_link_libraries(mote_imgui INTERFACE "${MOTE_STB_LIBRARY}")
  endif()
elseif(MOTE_DOWNLOAD)
  mote_download(imgui_folder mote_imgui
                https://github.com/ocornut/imgui/archive/refs/tags/v1.91.8.tar.gz
                db3a2e02bfd6c269adf0968950573053d002f40bdfb9ef2e4a90bce804b0f286)
  set(imgui_sources imgui imgui_demo imgui_draw imgui_tables imgui_widgets
                    backends/imgui_impl_opengl3)
  list(TRANSFORM imgui_sources REPLACE ".+" "${imgui_folder}/\\0.cpp")
  add_library(mote_imgui STATIC ${imgui_sources})
  target_compile_features(mote_imgui PRIVATE cxx_std_11)
  target_include_directories(mote_imgui PRIVATE "${imgui_folder}")
else()
  mote_lacks("Dear ImGui 1.86 or later" libimgui-dev "${MOTE_OR_DOWNLOAD}")
endif()

target_include_directories(mote_imgui SYSTEM INTERFACE "${imgui_folder}")
if(IS_DIRECTORY "${imgui_folder}/backends")
  target_include_directories(mote_imgui SYSTEM INTERFACE "${imgui_folder}/backends")
endif()
# The backend opens OpenGL by itself, and on Windows ImGui talks to the input method.
target_link_libraries(mote_imgui INTERFACE ${CMAKE_DL_LIBS} $<$<BOOL:${WIN32}>:imm32>)
