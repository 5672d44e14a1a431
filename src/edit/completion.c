#include "edit/completion.h"

#include "edit/names.h"
#include "edit/values.h"
#include "effect/expr/functions.h"
#include "effect/vocabulary.h"
#include "os/heap.h"

#include <string.h>

typedef struct meaning {
  const char *name, *help;
} meaning;

static const meaning variables[] = {{"pi", "3.14159"},
                                    {"time", "seconds since the emitter began"},
                                    {"progress", "0 to 1 through the duration"},
                                    {"loop_index", "which loop this is, from 0"},
                                    {"loop_rand", "a draw in 0..1 for each loop"},
                                    {"index", "the particle's number, from 0"},
                                    {"burst_index", "its place in its burst"},
                                    {"burst_count", "the size of its burst"},
                                    {"burst_rand", "a draw that the burst shares"},
                                    {"age", "seconds since birth"},
                                    {"x", "its place in the emitter's frame"},
                                    {"y", "its place in the emitter's frame"},
                                    {"z", "its place in the emitter's frame"},
                                    {"vx", "its velocity along X"},
                                    {"vy", "its velocity along Y"},
                                    {"vz", "its velocity along Z"},
                                    {"speed", "metres a second"},
                                    {0}};

/* The keys of a mesh know only the first two. */
static const meaning of_a_point[] = {{"u", "across the surface, from 0 to 1"},
                                     {"v", "down the surface, from 0 to 1"},
                                     {"fresnel", "0 facing the eye, 1 at the outline"},
                                     {"px", "the point's place in the emitter's frame"},
                                     {"py", "the point's place in the emitter's frame"},
                                     {"pz", "the point's place in the emitter's frame"},
                                     {"gap", "metres to the scenery behind"},
                                     {0}};

static const meaning part_names[] = {{"x", ""},      {"y", ""},     {"z", ""},      {"r", "red"},
                                     {"g", "green"}, {"b", "blue"}, {"a", "alpha"}, {0}};

typedef struct name_list {
  mote_arena *arena;
  mote_offered_name *items;
  size_t count, capacity;
} name_list;

static const mote_offered_name *find(const name_list *names, const char *name, size_t length) {
  for (size_t i = 0; i < names->count; i++) {
    const mote_offered_name *known = &names->items[i];
    if (known->kind != MOTE_NAME_FUNCTION && strlen(known->name) == length &&
        strncmp(known->name, name, length) == 0) {
      return known;
    }
  }
  return NULL;
}

static void append(name_list *names, mote_offered_name name) {
  names->items =
      mote_arena_grow(names->arena, names->items, names->count, &names->capacity, sizeof name);
  if (!names->items) {
    mote_heap_exhausted();
  }
  names->items[names->count++] = name;
}

/* An earlier name hides a later one, as in the loader. */
static void add(name_list *names, const char *name, mote_name_kind kind, const char *help,
                const char *parts, const char *after) {
  if (kind == MOTE_NAME_FUNCTION || !find(names, name, strlen(name))) {
    append(names, (mote_offered_name){name, kind, help, parts,
                                      mote_keep_format(names->arena, "%s%s", name, after)});
  }
}

static const char *gist_of(mote_arena *arena, const mote_item *item) {
  mote_text json = {0};
  if (item && !item->text) {
    mote_item_json(item, &json);
  }
  return item && item->text ? item->text : mote_keep(arena, &json);
}

static bool is_warp(const mote_item *layer) {
  return mote_item_is_word(mote_item_get(layer, "use"), "warp");
}

/* Nothing may name itself, and a warp may not name what it shifts. */
static void add_surface_names(name_list *names, const mote_key_place *place) {
  const mote_item *layers = mote_item_get(place->material, "layers");
  const mote_item *vars = mote_item_get(place->material, "vars");
  const mote_item *own = mote_key_place_entry(place, layers);
  for (int i = 0; mote_item_is(layers, MOTE_ITEM_OBJECT) && i < layers->count; i++) {
    const mote_item *layer = layers->children[i];
    if (layer == own && is_warp(own)) {
      break;
    }
    if (layer != own && layer->kind != MOTE_ITEM_NULL) {
      add(names, layer->key, MOTE_NAME_LAYER, gist_of(names->arena, mote_item_get(layer, "file")),
          "rgba", "");
    }
  }
  for (int i = 0; mote_item_is(vars, MOTE_ITEM_OBJECT) && i < vars->count; i++) {
    const mote_item *var = vars->children[i];
    if (var != mote_key_place_entry(place, vars) && var->kind != MOTE_ITEM_NULL) {
      add(names, var->key, MOTE_NAME_VAR, gist_of(names->arena, var), "", "");
    }
  }
}

/* A var may read only those before it. */
static void add_vars(name_list *names, const mote_key_place *place) {
  const mote_item *vars = mote_item_get(place->node, "vars");
  const mote_item *own = mote_key_place_entry(place, vars);
  for (int i = 0; mote_item_is(vars, MOTE_ITEM_OBJECT) && i < vars->count; i++) {
    const mote_item *var = vars->children[i];
    if (var == own) {
      break;
    }
    if (var->kind != MOTE_ITEM_NULL) {
      add(names, var->key, MOTE_NAME_VAR, gist_of(names->arena, var), "", "");
    }
  }
}

static const char *parts_of(const mote_item *initial) {
  if (mote_item_is(initial, MOTE_ITEM_LIST)) {
    return initial->count == 4 ? "rgba" : "xyz";
  }
  return initial && initial->text && initial->text[0] == '#' ? "rgba" : "";
}

static void add_params(name_list *names, const mote_key_place *place, const mote_field *field) {
  const mote_item *params = mote_item_get(place->document->root, "params");
  bool wants_numbers = field->kind < MOTE_FIELD_VECTOR || field->kind == MOTE_FIELD_VARS;
  for (int i = 0; mote_item_is(params, MOTE_ITEM_OBJECT) && i < params->count; i++) {
    const mote_item *param = params->children[i], *initial = mote_item_get(param, "default");
    const mote_item *description = mote_item_get(param, "description");
    const char *parts = parts_of(initial);
    if (param->kind != MOTE_ITEM_NULL) {
      add(names, param->key, MOTE_NAME_PARAM,
          gist_of(names->arena, description ? description : initial), parts,
          *parts && wants_numbers ? "." : "");
    }
  }
}

static const char *help_for(const meaning *meanings, const char *name) {
  while (meanings->name && strcmp(meanings->name, name) != 0) {
    meanings++;
  }
  return meanings->name ? meanings->help : "";
}

static void add_point_names(name_list *names, const mote_key_place *place, bool of_mesh) {
  for (int i = 0; of_a_point[i].name && (i < 2 || !of_mesh); i++) {
    add(names, of_a_point[i].name, MOTE_NAME_VARIABLE, of_a_point[i].help, "", "");
  }
  const mote_item *own = mote_key_place_entry(place, mote_item_get(place->material, "layers"));
  if (!of_mesh && strstr(place->rest, "material/") && !is_warp(own)) {
    add(names, "base", MOTE_NAME_LAYER, "the texture", "rgba", "");
  }
}

static name_list names_at(mote_arena *arena, const mote_key_place *place, const mote_field *field) {
  name_list names = {.arena = arena};
  uint32_t allowed = mote_when_allows(field->when);
  if (field->when == MOTE_WHEN_PIXEL) {
    add_surface_names(&names, place);
  }
  if (allowed & MOTE_READS(MOTE_INPUT_VARS)) {
    add_vars(&names, place);
  }
  add_params(&names, place, field);
  if (allowed & MOTE_READS_SURFACE) {
    add_point_names(&names, place, field->when == MOTE_WHEN_VERTEX);
  }
  if (allowed & MOTE_READS(MOTE_INPUT_LIFE)) { /* the likeliest, so it comes first */
    bool along = field->when == MOTE_WHEN_LENGTH;
    add(&names, "life", MOTE_NAME_VARIABLE,
        along ? "0 at the head to 1 at the tail" : "0 at birth to 1 at death", "", "");
  }
  for (const mote_named_input *named = mote_named_inputs; named->name; named++) {
    if (allowed & MOTE_READS(named->input)) {
      add(&names, named->name, MOTE_NAME_VARIABLE, help_for(variables, named->name), "", "");
    }
  }
  add(&names, "pi", MOTE_NAME_VARIABLE, help_for(variables, "pi"), "", "");
  for (const mote_function *function = mote_functions; function->name; function++) {
    if (function->op != MOTE_OP_RANDOM || (allowed & MOTE_READS(MOTE_INPUT_SEED))) {
      add(&names, function->name, MOTE_NAME_FUNCTION, function->usage, "", "(");
    }
  }
  return names;
}

static size_t name_start(const char *text, size_t end) {
  while (end > 0 && mote_name_length(text + end - 1) > 0) {
    end--;
  }
  return end;
}

static name_list parts_after(const name_list *names, const char *text, size_t dot) {
  name_list parts = {.arena = names->arena};
  size_t start = name_start(text, dot);
  const mote_offered_name *whole = find(names, text + start, dot - start);
  for (const meaning *part = part_names; whole && part->name; part++) {
    if (strstr(whole->parts, part->name)) {
      add(&parts, part->name, MOTE_NAME_PART, part->help, "", "");
    }
  }
  return parts;
}

static const char *usage_at(const char *text, size_t caret) {
  int depth = 0;
  while (caret-- > 0) {
    depth += (text[caret] == ')') - (text[caret] == '(');
    size_t start = depth < 0 ? name_start(text, caret) : caret;
    for (const mote_function *function = mote_functions; depth < 0 && function->name; function++) {
      if (strlen(function->name) == caret - start &&
          strncmp(function->name, text + start, caret - start) == 0) {
        return function->usage;
      }
    }
    depth = depth < 0 ? 0 : depth; /* brackets that only group */
  }
  return NULL;
}

/* 0 if it is `typed`, 1 if it begins so, 2 if it contains it, and else 3. */
static int distance_from(const char *typed, const char *name) {
  size_t length = strlen(typed);
  for (const char *at = name; *at && (at == name || length > 1); at++) {
    size_t same = 0;
    while (same < length && mote_to_lower(at[same]) == mote_to_lower(typed[same])) {
      same++;
    }
    if (same == length) {
      return at > name ? 2 : strcmp(name, typed) != 0;
    }
  }
  return 3;
}

static name_list matching(const name_list *names, const char *typed, char next) {
  name_list found = {.arena = names->arena};
  for (int distance = 0; distance < 3; distance++) {
    for (unsigned kind = 0; kind <= MOTE_NAME_FUNCTION; kind++) {
      for (size_t i = 0; i < names->count; i++) {
        mote_offered_name name = names->items[i];
        if (name.kind == kind && distance_from(typed, name.name) == distance) {
          name.insert = next && name.insert[strlen(name.name)] == next ? name.name : name.insert;
          append(&found, name);
        }
      }
    }
  }
  return found;
}

bool mote_takes_expressions(const mote_key_place *place, const mote_field *field) {
  return (field->kind <= MOTE_FIELD_GRADIENT || field->kind == MOTE_FIELD_VARS ||
          field->kind == MOTE_FIELD_ANY || field->kind == MOTE_FIELD_BINDINGS ||
          field->kind == MOTE_FIELD_BACKDROP) &&
         !mote_starts_with(place->path, "params/");
}

mote_completion mote_complete(mote_arena *arena, const mote_key_place *place,
                              const mote_field *field, const char *text, size_t caret) {
  caret = caret < strlen(text) ? caret : strlen(text);
  size_t start = name_start(text, caret);
  mote_completion completion = {.start = start, .end = start + mote_name_length(text + start)};
  if (!mote_takes_expressions(place, field)) {
    return completion;
  }
  completion.usage = usage_at(text, caret);
  if (mote_is_digit(text[start]) || (start > 0 && text[start - 1] == '#')) {
    return completion;
  }
  name_list names = names_at(arena, place, field);
  bool is_all = start == 0 && !text[completion.end];
  for (const mote_choice *word = field->choices; is_all && word && word->name; word++) {
    add(&names, word->name, MOTE_NAME_WORD, word->help, "", "");
  }
  if (start > 0 && text[start - 1] == '.') {
    names = parts_after(&names, text, start - 1);
  }
  const char *typed = mote_keep_format(arena, "%.*s", (int)(caret - start), text + start);
  completion.is_whole = find(&names, text + start, completion.end - start) != NULL;
  names = matching(&names, typed, text[completion.end]);
  completion.items = names.items;
  completion.count = names.count;
  return completion;
}

const char *mote_name_kind_title(mote_name_kind kind) {
  static const char *const titles[] = {"part", "layer",    "var",     "param",
                                       "word", "variable", "function"};
  return titles[kind];
}
