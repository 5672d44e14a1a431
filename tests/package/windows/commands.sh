# shellcheck shell=bash disable=SC2154 # windows.sh sets the variables
# The commands, from a terminal.

check_the_download_is_whole() {
  local file needed
  for file in "$home"/*.exe "$home"/bin/*; do
    for needed in $("$tools-objdump" -p "$file" | sed -n 's/.*DLL Name: //p'); do
      [[ -f $home/bin/$needed ||
        ${needed,,} =~ ^(kernel32|msvcrt|user32|gdi32|shell32|imm32|ole32|winmm|avrt|advapi32)\.dll$ ]] ||
        fail "$file needs $needed"
    done
  done
  "$tools-objdump" -p "$home/mote studio.exe" | grep 'Subsystem.*Windows GUI' >/dev/null ||
    fail "the launcher would open a console"
  for file in LICENSE docs/install.md third-party/{assimp,draco,minizip,openal-soft,giflib}/copyright; do
    [[ -s $home/share/doc/mote/$file ]] || fail "there is no $file"
  done
  same "$(mote --help)" "$("$linux" --help)"
  same "$(mote schema)" "$(<"$home/share/mote/schemas/effect.schema.json")"
}

check_every_effect_gives_the_linux_hash() {
  local file hash
  for file in "$source_folder"/{presets,effects}/*.json; do
    hash=$("$linux" simulate "$file" --time 1.25 --format hash)
    same "$file $(mote simulate "$shipped${file#"$source_folder"}" --time 1.25 --format hash)" "$file $hash"
  done
  quietly mote check "$shipped/presets" "$shipped/effects"
}

check_paths_of_every_form() {
  local path
  quietly mote new 'sub folder\火花.json' --from fire
  for path in 'sub folder/火花.json' 'D:\私の effects\sub folder\火花.json' 'sub folder\*.json' D: \
    'd:/私の EFFECTS/Sub Folder/火花.JSON' '\\nas\art\私の effects\sub folder' \
    '\\?\D:\私の effects\sub folder\火花.json'; do
    same "$path $(mote check "$path" 2>&1)" "$path 1 file checked: 0 errors, 0 warnings"
  done
  quietly mote new '\\nas\art\私の effects\new\a.json' --from fire
  quietly mote check new/a.json
  refused 'cannot write' mote new 'Q:\a\b.json'
  [[ ! -e Q ]] || fail "a missing drive became a folder"

  echo '{"sise": 1}' >'sub folder/bad.json'
  same "$(mote check 'D:\私の effects\sub folder' --format sarif 2>/dev/null | jq -r '.. | .uri? // empty')" \
    'file:///D:/%E7%A7%81%E3%81%AE%20effects/sub%20folder/bad.json'
}

check_saving_while_an_editor_holds_the_file() {
  local sharing untidy='{"size":1,      "speed":2                                        }'
  echo "$untidy" >tidy.json
  quietly "$linux" fmt tidy.json
  for sharing in 3 7; do
    echo "$untidy" >Held.json
    quietly neighbour hold $sharing Held.json "\"$tool\" fmt held.JSON"
    cmp Held.json tidy.json
  done
  echo "$untidy" >Held.json
  refused 'cannot write' neighbour hold 1 Held.json "\"$tool\" fmt Held.json"
  same "$(<Held.json)" "$untidy"
  quietly mote fmt HELD.json
  same "$(ls -A)" $'Held.json\ntidy.json'
}

check_import_and_pack() {
  local file
  cp -r "$source_folder/tests/import/sources" 元
  convert -size 8x8 gradient:red-blue -depth 8 -compress lzw texture.tiff
  sed "s|</particleEmitterConfig>|<texture name=\"t.tiff\" data=\"$(gzip <texture.tiff | base64 -w 0)\"/>&|" \
    元/drain.pex >元/tiff.pex
  quietly "$linux" import 元/* -o linux
  quietly mote import '元\*' -o 'from windows'
  diff -r -I schema linux 'from windows'
  same "$(compare -metric AE texture.tiff 'from windows'/t*.png null: 2>&1)" 0

  quietly mote pack "$shipped/effects/campfire.json" -o 'D:\私の effects\level 1'
  mv 'level 1' moved
  same "$("$linux" simulate moved/campfire.json --time 1 --format hash)" \
    "$("$linux" simulate "$source_folder/effects/campfire.json" --time 1 --format hash)"
}

# Both draw with the same Mesa, so the pixels are the same.
check_render_to_each_format() {
  local output options file
  while read -r output options; do
    # shellcheck disable=SC2086 # several words
    set -- --size 64x48 --time 1 $options
    quietly "$linux" render "$source_folder/effects/campfire.json" -o "linux/$output" "$@"
    quietly mote render "$shipped/effects/campfire.json" -o "絵 1\\$output" "$@" </dev/null
  done <<'OUTPUTS'
still.png
sheet.png --sheet 2x2 --transparent
frame_%04d.png --duration 0.1 --atomic
clip.gif --duration 0.2
clip.webp --duration 0.2 --lossless
OUTPUTS
  same "$(ls -A '絵 1')" "$(ls -A linux)"
  for file in linux/*.{png,gif,webp}; do
    convert "$file" -coalesce -append expected.png
    convert "絵 1/${file#*/}" -coalesce -append actual.png
    same "$file $(compare -metric AE -fuzz 2% expected.png actual.png null: 2>&1)" "$file 0"
  done
}

check_the_other_commands() {
  quietly mote new a.json
  echo '{"extends": "a.json", "size": 3}' >b.json
  refused size mote diff a.json b.json
  quietly mote bench a.json --duration 0.1 --size 32x32 --threads 2
  same "$(mote gallery a.json -o 'web page\1' --size 32x32 --duration 0.1)" 'web page/1/index.html'
  [[ -s 'web page/1/index.html' ]] || fail "gallery wrote no page"
  same "$(mote explain speed)" "$("$linux" explain speed)"
}

# A node that holds itself, which overflows Assimp's stack.
write_damaged_model() {
  echo '<COLLADA version="1.4.1"><library_nodes><node id="a"><instance_node url="#a"/></node>
    </library_nodes><library_visual_scenes><visual_scene id="s"><node><instance_node url="#a"/></node>
    </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>' >"$1"
}

check_models() {
  local models=/usr/share/assimp/models model
  for model in OBJ/box.obj X/test_cube_compressed.x FBX/box.fbx Collada/cube_triangulate.dae PLY/cube.ply \
    STL/Spider_binary.stl glTF/BoxTextured-glTF/BoxTextured.gltf glTF2/draco/2CylinderEngine.gltf; do
    echo "{\"mesh\": \"Z:$models/$model\"}" >a.json
    mote simulate a.json --time 0.1 --format hash >/dev/null 2>log || fail "$model: $(<log)"
  done
  write_damaged_model '壊れた model.dae'
  printf 'ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n' >'endless header.ply'
  for model in '壊れた model.dae' 'endless header.ply'; do
    echo "{\"mesh\": \"$model\"}" >a.json
    refused 'Assimp crashes on it' mote check a.json
  done
}

message() { printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"; }

check_the_language_server() {
  local folder='file:///d%3A/%E7%A7%81%E3%81%AE%20effects'
  local document="\"textDocument\": {\"uri\": \"$folder/a.json\""
  echo '{"size": 2}' >base.json
  # shellcheck disable=SC2094 # the input waits for the answers
  {
    message '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
    # A text stream would change the line end, and stop at the Ctrl+Z.
    message $'{"jsonrpc": "2.0",\r\n"method": "initialized", "params": {}}'
    message $'\x1a'
    message "{\"jsonrpc\": \"2.0\", \"method\": \"textDocument/didOpen\", \"params\": {$document, \"version\": 1,
      \"text\": \"{\\\"extends\\\": \\\"base.json\\\", \\\"lifetime\\\": 1, \\\"sise\\\": 1}\"}}}"
    message "{\"jsonrpc\": \"2.0\", \"id\": 2, \"method\": \"textDocument/definition\",
      \"params\": {$document}, \"position\": {\"line\": 0, \"character\": 15}}}"
    eventually grep -qs 'publishDiagnostics.*sise' answers
    message '{"jsonrpc": "2.0", "id": 3, "method": "shutdown"}'
    message '{"jsonrpc": "2.0", "method": "exit"}'
  } | mote lsp >answers
  grep -qF 'file:///D:/%E7%A7%81%E3%81%AE%20effects/base.json' answers || fail "lsp said $(<answers)"
  same "$(head -n 2 answers | tr -d 0-9)" $'Content-Length: \r\n\r'
}

check_a_console_and_ctrl_c() {
  local shown
  echo '{"sise": 1}' >火.json
  shown=$(NO_COLOR=1 neighbour console "\"$tool\" check 火.json") || true
  [[ $shown == *火*.json:1:2*'code page 437' ]] || fail "the console shows $shown"
  rm 火.json
  quietly mote new a.json
  quietly neighbour interrupt '.mote-*' "\"$tool\" render a.json -o a.gif --duration 100 --size 32x32"
  same "$(ls -A)" a.json
}
