# Writes C for those methods and constants of extension_api.json that $used names, one to a line.

def is_text: IN("String", "StringName", "NodePath");

# The type as it crosses to the engine.
def held($values):
  if . == "bool" then "bool"
  elif . == "int" or test("^(enum|bitfield)::") then "int64_t"
  elif . == "float" then "double"
  elif startswith("typedarray::") then "gd_Array"
  elif . == "Variant" or $values[.] then "gd_" + .
  else "gd_Object" end;

# $self is the first parameter, if any. $call is the statement, with RESULT to fill in.
def wrapper($values; $name; $self; $find; $call):
  [.arguments[]? | .name += "_"] as $arguments
  | [$arguments[] | select(.type | is_text)] as $texts
  | (.return_value.type // .return_type) as $type
  | (if $type then $type | held($values) else "void" end) as $held
  | ($self + [$arguments[] | (.type | if is_text then "const char *" else held($values) + " " end) + .name]) as $parameters
  | "static inline \(if $type | is_text then "char *" else $held end) \($name)(\($parameters | join(", ") | sub("^$"; "void"))) {",
    $find,
    ($texts[] | "  gd_\(.type) \(.name)text = gd_make_\(.type)(\(.name));"),
    "  const void *arguments[] = {\([($arguments[] | "&" + .name + (if .type | is_text then "text" else "" end)), "NULL"] | join(", "))};",
    if $type == null then empty
    elif $held | IN("gd_Array", "gd_Dictionary") then "  \($held) result = gd_new_\($held[3:])();"
    else "  \($held) result = {0};" end,
    "  " + ($call | sub("RESULT"; if $type then "&result" else "NULL" end)),
    ($texts[] | "  gd_free_\(.type)(&\(.name)text);"),
    if $type == null then empty
    elif $type | is_text then "  return gd_take_\($type)(result);"
    else "  return result;" end,
    "}";

def cached($type; $name; $value): "  static \($type) \($name);\n  if (!\($name)) {\n    \($name) = \($value);\n  }";

($used | split("\n") | map({key: ., value: true}) | from_entries) as $wanted
| ([.builtin_classes[].name | {key: ., value: true}] | from_entries) as $values
| [.singletons[].type] as $singletons
| def constant($prefix): ("GD_" + $prefix + .name) as $name | select($wanted[$name]) | "#define \($name) \(.value)";
  "/* Written by methods.jq for \(.header.version_full_name). */",
  (.global_enums[].values[] | constant("")),
  (.classes[] | .name as $class | (.constants[]?, .enums[]?.values[]) | constant($class + "_")),
  (.builtin_classes[] | .name as $class | .methods[]? | "gd_\($class)_\(.name)" as $name | select($wanted[$name])
    | ($class | gsub("(?<a>[a-z0-9])(?<b>[A-Z][a-z])"; "\(.a)_\(.b)") | ascii_upcase) as $kind
    | wrapper($values; $name; if .is_static then [] else ["\(if .is_const then "const " else "" end)gd_\($class) *self"] end;
        cached("GDExtensionPtrBuiltInMethod"; "method"; "gd_find_builtin(GDEXTENSION_VARIANT_TYPE_\($kind), \"\(.name)\", \(.hash))");
        "method(\(if .is_static then "NULL" else "(void *)self" end), arguments, RESULT, \(.arguments | length));")),
  (.classes[] | .name as $class | .methods[]? | "gd_\($class)_\(.name)" as $name | select($wanted[$name])
    | cached("GDExtensionMethodBindPtr"; "method"; "gd_find_method(\"\($class)\", \"\(.name)\", \(.hash))") as $find
    | "gd_api.object_method_bind_ptrcall(method, self, arguments, RESULT);" as $call
    | if .is_vararg then
        "static inline gd_Variant \($name)(gd_Object self, const gd_Variant *arguments, int count) {",
        $find, "  return gd_call_variadic(method, self, arguments, count);", "}"
      elif .is_static then wrapper($values; $name; []; $find; $call | sub("self"; "NULL"))
      elif $class | IN($singletons[]) then
        wrapper($values; $name; []; $find + "\n" + cached("gd_Object"; "self"; "gd_singleton(\"\($class)\")"); $call)
      else wrapper($values; $name; ["gd_Object self"]; $find; $call) end)
