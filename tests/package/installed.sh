#!/usr/bin/env bash
# installed.sh BUILD: installs, moves the prefix, and uses every part of it from outside.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

quietly cmake --install "$build" --prefix "$scratch/first"
prefix=$scratch/moved
mv first "$prefix"
! grep -rIlF -e "$source_folder" -e "$build" -e "$scratch" "$prefix" || fail "paths are built in"
expect_working_tool "$prefix"
expect_notices "$prefix"

# A library that is newly linked fails here, until someone has read its licence and listed it.
for library in $(objdump -p "$prefix/bin/mote" | sed -nE 's/^ *NEEDED +lib(.*)\.so.*/\1/p'); do
  case $library in
    c | m | dl | pthread | gcc_s | stdc++) continue ;;
    EGL | OpenGL | GL) name=libglvnd ;;
    webp | webpmux) name=libwebp ;;
    gif) name=giflib ;;
    glfw) name=glfw3 ;;
    openal) name=openal-soft ;;
    wayland-client) name=wayland ;;
    z) name=zlib ;;
    *) name=$library ;;
  esac
  [[ -d $prefix/share/doc/mote/third-party/$name ]] || fail "lib$library is linked, with no notice"
done

groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/mote.1" >manual 2>warnings
[[ ! -s warnings ]] || fail "the man page: $(cat warnings)"
grep -q -e '--sheet CxR' manual || fail "the man page lacks an option"
[[ -s $prefix/share/bash-completion/completions/mote ]] || fail "there is no completion"

mkdir game
documented c 1 >game/main.c
[[ $(wc -l <game/main.c) -le 20 ]] || fail "the twenty lines have grown"
documented c 2 >game/draw.c
{
  documented cmake 1
  echo 'add_executable(game_shared main.c draw.c)'
  echo 'target_link_libraries(game_shared PRIVATE mote::mote_gl_shared)'
  echo "add_subdirectory(\"$source_folder/src/examples\" examples)"
} >game/CMakeLists.txt
quietly cmake -S game -B game/build -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS='-Wall -Werror'
quietly cmake --build game/build
expect_playing game/build/game
expect_playing game/build/game_shared

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name mote.pc)")
export PKG_CONFIG_PATH
read -ra flags <<<"$(pkg-config --cflags --libs mote_gl)"
quietly "${CC:-cc}" -std=c99 game/main.c game/draw.c "${flags[@]}" -o by_pkg_config
expect_playing env LD_LIBRARY_PATH="$(pkg-config --variable=libdir mote)" ./by_pkg_config

preset=spray.json
echo '{"velocity": [0, 2, 0], "variance": 1}' >"$preset"
quietly game/build/examples/example_software "$preset" picture.ppm
(($(tr -d '\0' <picture.ppm | wc -c) > 1000)) || fail "the software example drew nothing"
lit=$(xvfb-run -a game/build/examples/example_game "$preset" 20)
[[ $lit =~ ^[0-9]{3,}\ pixels ]] || fail "the game printed \"$lit\""

# SDL's software renderer needs no display and no OpenGL. The backdrop has no byte above 48.
echo '{"color": "#fff", "size": 1}' >"$preset"
SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software quietly game/build/examples/example_sdl "$preset" 1 sdl.bmp
(($(tr -d '\000-\177' <sdl.bmp | wc -c) > 3000)) || fail "the SDL example drew nothing"
documented c 1 renderers >glue.c
[[ $(wc -l <glue.c) -le 20 ]] || fail "the twenty lines of glue have grown"
read -ra flags <<<"$(pkg-config --cflags --libs mote_assets sdl2)"
quietly "${CC:-cc}" -std=c99 -Wall -Werror game/main.c glue.c "${flags[@]}" -o with_glue

# With the shared libraries gone, the same flags must link the archives.
find "$prefix" -name '*.so*' -delete
read -ra flags <<<"$(pkg-config --static --cflags --libs mote_gl)"
quietly "${CC:-cc}" game/main.c game/draw.c "${flags[@]}" -o statically
expect_playing ./statically
