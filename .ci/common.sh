# shellcheck shell=bash disable=SC2034 # the lists are for the scripts that source this
# What ./dev and the scripts beside this one share.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

build_packages=(gcc g++ libc6-dev make cmake pkg-config libcjson-dev libstb-dev python3-glad
  libglfw3-dev libimgui-dev libgl-dev libegl-dev libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
  libassimp-dev libopenal-dev libwebp-dev libgif-dev libexpat1-dev zlib1g-dev
  libtiff-dev libfontconfig-dev fonts-roboto-unhinted fonts-dejavu-core fonts-wqy-microhei)
test_packages=(ninja-build mold libcmocka-dev clang libclang-rt-dev clang-format clang-tidy shellcheck
  git xvfb xauth xdotool libx11-dev assimp-testmodels libvorbis-dev locales dpkg-dev file groff-base
  webp jq libtiff-tools libopengl-dev glslang-tools neovim libsdl2-dev desktop-file-utils
  x11-xkb-utils x11-utils llvm)

# Homebrew has no stb, Dear ImGui or glad, so the macos preset downloads those.
homebrew_packages=(cmake cjson glfw assimp openal-soft webp giflib expat zlib libtiff)

# The tests are some 150 programs, on which make and the usual linker spend minutes.
quick_links=(-DCMAKE_EXE_LINKER_FLAGS="-fuse-ld=mold -Wl,--no-fork")

say() { echo "dev: $*" >&2; }

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the packages that are missing. Without apt it can only name them.
need() {
  local package missing=()
  if ! command -v apt-get >/dev/null; then
    say "This needs your system's versions of these Debian packages: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  if ((${#missing[@]})); then
    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  fi
}

is_mac() { [[ $OSTYPE == darwin* ]]; }

# Installs those of Homebrew's packages that are missing. macOS has bash 3.2, so this, ./dev and
# build_in keep to what that has.
need_brewed() {
  local package installed missing=()
  if ! command -v brew >/dev/null; then
    say "On a Mac this needs Homebrew, which has its own installer."
    return 1
  fi
  HOMEBREW_PREFIX=$(brew --prefix)
  export HOMEBREW_PREFIX
  installed=$(brew list --formula -1)
  for package; do
    grep -qxF "$package" <<<"$installed" || missing+=("$package")
  done
  if ((${#missing[@]})); then
    say "Installing ${missing[*]}"
    brew install "${missing[@]}" >&2
  fi
}

need_node_modules() {
  local folder
  command -v npm >/dev/null || need nodejs npm
  for folder; do
    if [[ $root/$folder/package.json -nt $root/$folder/node_modules ]]; then
      say "Installing the npm packages of $folder"
      (cd "$root/$folder" && npm install --silent --no-audit --no-fund --ignore-scripts)
      touch "$root/$folder/node_modules"
    fi
  done
}

# Checks the TypeScript and JavaScript in some folders, with the tools of src/ports.
lint_scripts() {
  local project tools=$root/src/ports/node_modules/.bin
  while read -r project; do
    "$tools/tsc" --noEmit --project "$project"
  done < <(find "$@" -name node_modules -prune -o -name 'tsconfig*.json' -print)
  "$tools/eslint" --config "$root/src/ports/eslint.config.mjs" --max-warnings 0 \
    --no-error-on-unmatched-pattern "$@"
  "$tools/prettier" --config "$root/src/ports/package.json" --log-level warn --check \
    "${@/%//**/*.{ts,mts,js,mjs,css\}}"
}

# need_conda FOLDER PACKAGE: installs one of conda-forge's packages in a folder of this checkout.
need_conda() {
  [[ ! -d $root/$1/bin ]] || return 0
  say "Installing $2 in $1"
  if ! micromamba create -y -q -p "$root/$1" --override-channels -c conda-forge "$2" >&2; then
    say "This needs micromamba, to fetch $2 from conda-forge."
    return 1
  fi
}

# Puts emcc on the PATH. Debian 12's is too old, and conda-forge's comes with a Binaryen that is.
need_emscripten() {
  local folder
  need_conda build-web/emscripten emscripten=4.0.9
  need_conda build-web/binaryen binaryen=121
  folder=$(realpath "$root/build-web/emscripten")
  EM_BINARYEN_ROOT=$(realpath "$root/build-web/binaryen")
  export EM_BINARYEN_ROOT EMSDK_PYTHON=$folder/bin/python3 EMCC_SKIP_SANITY_CHECK=1
  export EMCC_CFLAGS=-Wno-version-check PATH=$folder/lib/emscripten-4.0.9:$PATH
  emscripten_toolchain=$folder/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake
}

# build_in FOLDER "TARGET..." CMAKE_OPTION...; it shows only failures, and what is left out.
# It builds this checkout, unless $source_folder names another.
build_in() {
  local folder=$root/$1 targets
  read -ra targets <<<"$2"
  shift 2
  say "Building ${targets[*]} in ${folder#"$root"/}"
  mkdir -p "$folder"
  if ! { cmake -S "${source_folder:-$root}" -B "$folder" "$@" &&
    cmake --build "$folder" --parallel "$jobs" --target "${targets[@]}"; } >"$folder/dev.log" 2>&1; then
    grep -vE '^(\[[0-9 %/]+\]|-- |$)' "$folder/dev.log" | tail -n 80 >&2
    return 1
  fi
  sed -n 's/^-- \(Building without\)/dev: \1/p' "$folder/dev.log" >&2
}

# run_tests FOLDER CTEST_OPTION...; leaves FOLDER/results.xml, from which .ci/tally gives the verdict.
launcher=()
run_tests() {
  local folder=$root/$1
  shift
  rm -f "$folder/results.xml"
  local -x LSAN_OPTIONS="suppressions='$root/tests/support/leaks.txt':print_suppressions=0"
  # Clang 14's leak checker guesses where a driver's thread-local data lies, and crashes if wrong.
  local -x ASAN_OPTIONS=intercept_tls_get_addr=0
  # One more than the processors, since the tests of the window spend much of their time waiting.
  "${launcher[@]}" ctest --test-dir "$folder" --parallel $((jobs + 1)) --output-on-failure \
    --output-junit results.xml --test-output-size-passed 10000000 \
    --test-output-size-failed 10000000 "$@" || true
}
