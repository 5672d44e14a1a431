#!/usr/bin/env bash
# homebrew.sh: what ./dev does on a Mac, with stand-ins for brew and cmake that note their arguments.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

mkdir -p bin copy/.ci copy/build
cp "$source_folder/dev" copy
cp "$source_folder/.ci/common.sh" copy/.ci
# shellcheck disable=SC2016
for program in bin/cmake copy/build/mote; do
  printf '#!/bin/sh\necho "%s $* in $HOMEBREW_PREFIX" >>"%s/calls"\n' "${program##*/}" "$PWD" >$program
done
cat >bin/brew <<BREW
#!/bin/sh
case \$1 in
  --prefix) echo /brewed ;;
  list) printf 'cmake\nglfw-extras\nwebp\n' ;;
  *) echo "brew \$*" >>"$PWD/calls" ;;
esac
BREW
chmod +x bin/* copy/build/mote

quietly env -u DISPLAY OSTYPE=darwin24 PATH="$PWD/bin:$PATH" copy/dev run 'my fire.json'
grep -E '^brew install .*cjson.* glfw ' calls >installed || fail "GLFW is not installed in: $(cat calls)"
! grep -E 'cmake|webp' installed || fail "what was there is installed again"
grep -q '^cmake .*--preset macos.* in /brewed$' calls || fail "Homebrew is not used in: $(cat calls)"
grep -q '^mote view my fire.json' calls || fail "the viewer is not opened in: $(cat calls)"
