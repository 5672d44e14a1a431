# shellcheck shell=bash disable=SC2154 # windows.sh sets the variables
# Games that are built against the download's headers and libraries.

# expect_playing cannot pass over a carriage return.
run_game() { WINEPATH='D:\My Tools 炎\mote\bin' wine "$@" | tr -d '\r'; }

check_a_game_links_in_each_way() {
  local library
  documented c 1 >main.c
  for library in libmote.dll.a mote_dll.lib libmote.a; do
    quietly "$tools-gcc-posix" -static main.c -I"$home/include" "$home/lib/"{$library,libcjson.a} -o game.exe
    expect_playing run_game game.exe
  done
  documented cmake 1 >CMakeLists.txt
  quietly cmake -B build --toolchain "$source_folder/src/cmake/mingw-w64.cmake" -DCMAKE_FIND_ROOT_PATH="$home"
  quietly cmake --build build
  expect_playing run_game build/game.exe
  for library in "$home"/bin/libmote*.dll; do
    "$tools-objdump" -p "$library" | sed -nE 's/^\t\[ *[0-9]+\] ([A-Za-z_0-9]+)$/\1/p' >exported
    [[ -s exported ]] || fail "$library exports nothing"
    ! grep -v '^mote_' exported || fail "$library exports names outside mote_"
  done
}

check_a_game_draws() {
  local libraries=$source_folder/build-windows/libraries said
  quietly "$tools-gcc-posix" "$source_folder/src/examples/game.c" -I{"$home","$libraries"}/include \
    "$home"/lib/mote{_gl,}_dll.lib "$libraries/lib/libglfw3.a" -lopengl32 -lgdi32 -o game.exe
  cp "$home/share/mote/presets/fire.json" .
  cp -r "$home/share/mote/presets/textures" .
  said=$(run_game game.exe fire.json 20)
  [[ $said =~ [1-9][0-9]{2,} ]] || fail "the game printed \"$said\""
}
