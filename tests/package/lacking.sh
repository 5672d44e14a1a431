#!/usr/bin/env bash
# lacking.sh: configuring on a system that lacks a library, or has one that is too old, names it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# Each call starts from the last one's settings, which spares testing the compiler again.
configure() { cmake -S "$source_folder" -B build -DMOTE_INSTALL=OFF "$@" >said 2>&1; }
says() { grep -qE "$1" said || fail "\"$1\" is not in: $(cat said)"; }
stops() {
  ! configure "${@:2}" || fail "it went on without $1"
  says "^ *mote needs $1.*\(on Debian: .*\)\."
}

# glad 1, as Ubuntu 22.04 has it, and Dear ImGui 1.81.
printf '#!/bin/sh\necho "usage: glad [-h] --out-path OUT [--api API] --generator {c,c-debug}"\n' >glad
chmod +x glad
mkdir imgui
echo '#define IMGUI_VERSION_NUM 18100' >imgui/imgui.h

stops "glad 2" -DMOTE_GLAD="$PWD/glad"
stops "GLFW 3.3" -UMOTE_GLAD -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
stops "Dear ImGui 1.86" -UCMAKE_DISABLE_FIND_PACKAGE_glfw3 -DMOTE_IMGUI_INCLUDE_DIR="$PWD/imgui"

# A folder here stands for the download, so that nothing is fetched.
mkdir -p fetched/backends
touch fetched/imgui{,_demo,_draw,_tables,_widgets}.cpp fetched/backends/imgui_impl_opengl3.cpp
configure -DMOTE_DOWNLOAD=ON -DFETCHCONTENT_SOURCE_DIR_MOTE_IMGUI="$PWD/fetched" \
  -DMOTE_EGL=OFF -DPKG_CONFIG_EXECUTABLE=false \
  -DCMAKE_DISABLE_FIND_PACKAGE_{assimp,OpenAL,TIFF,Fontconfig}=ON || fail "$(cat said)"
for library in Assimp OpenAL libtiff Fontconfig EGL; do
  says "^-- Building without .*, for want of $library"
done
for file in fetched/imgui_draw.cpp headless_glfw.c system_fonts_named.c; do
  grep -qF "$file" build/compile_commands.json || fail "$file is not built"
done
