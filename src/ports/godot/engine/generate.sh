#!/usr/bin/env bash
# generate.sh API OUT SOURCE...: writes into OUT the headers that the sources need, from the files
# that Godot has dumped into API. A header that would not change is left alone.
set -euo pipefail
api=$1 out=$2
shift 2

keep() {
  cat >"$out/$1.new"
  cmp -s "$out/$1"{.new,} || cp "$out/$1"{.new,}
}

interface() {
  echo '#include "gdextension_interface.h"'
  printf '#define GD_INTERFACE(X)'
  sed -nE -e 's/^ \* @name (\w+).*/ X(\1,/p' \
    -e '/GetProcAddress|FunctionPtr/!s/^typedef [^(]*\(\*(GDExtension(s?Interface)\w+)\).*/ \1)/p' \
    "$api/gdextension_interface.h" | tr -d '\n'
  printf '\n%s\n' '#define GD_MEMBER(name, type) type name;' \
    'typedef struct gd_interface { GD_INTERFACE(GD_MEMBER) } gd_interface;'
}

mkdir -p "$out"
interface | keep gd_interface.h
jq -r --arg used "$(grep -ohE '\b(gd|GD)_[A-Z]\w+' "$@" | sort -u)" \
  -f "$(dirname "$0")/methods.jq" "$api/extension_api.json" | keep gd_methods.h
