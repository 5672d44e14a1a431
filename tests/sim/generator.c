#include "sim/generator.h"

#include "asset/assets.h"
#include "base/text.h"
#include "effect/fields.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_IN_AN_EFFECT = 40, TRIES = 6, DEEPEST_ROW = 8, MOST_GOALS = 8192 };

/* The emitters have the names that the rows' examples use. */
static const char skeleton[] =
    "{\"params\": {\"p\": {\"default\": 1}}, \"emitters\": {"
    "\"main\": {\"release_rate\": 40, \"lifetime\": [0.2, 1.2], \"speed\": [1, 4], \"spread\": "
    "180},"
    "\"based\": {\"extends\": \"base.json\"},"
    "\"sparks\": {\"lifetime\": 0.4, \"speed\": 2, \"spread\": 90}, \"flash\": {\"lifetime\": 0.3},"
    "\"comet\": {\"bursts\": [{\"count\": 3}], \"lifetime\": 0.7, \"variance\": 2}}}";
static const char *const emitters[] = {"main", "based", "sparks", "flash", "comet"};

/* A row at one place in the format, or one of its words. */
typedef struct goal {
  mote_field_path path[DEEPEST_ROW]; /* outermost first */
  int depth;
  const char *word; /* or NULL */
  bool reached;
} goal;

struct generator {
  uint32_t seed;
  mote_asset_cache *cache;
  goal goals[MOST_GOALS];
  size_t goal_count, next;
};

static bool read_file(void *user, const char *path, mote_file *file, mote_asset_error *error) {
  const char *text = mote_ends_with(path, ".fga")
                         ? "2,1,1, -2,-2,-2, 2,2,2, 0,3,1, 2,0,-1"
                         : "{\"params\": {\"height\": {\"default\": 1}}, \"lifetime\": 0.8,"
                           "\"velocity\": [0, \"height\", 0], \"variance\": 2}";
  (void)user, (void)error;
  *file = (mote_file){.data = text, .size = strlen(text)};
  return true;
}

static bool load_image(void *cache, const char *path, mote_image *image, mote_asset_error *error) {
  (void)path;
  return mote_asset_load_image(cache, "builtin:ring", image, error);
}

static bool load_mesh(void *cache, const char *path, mote_mesh *mesh, mote_asset_error *error) {
  static const char *const animations[] = {"p"};
  bool loaded = mote_asset_load_mesh(
      cache, mote_starts_with(path, "builtin:") ? path : "builtin:rock", mesh, error);
  mesh->animation_names = animations;
  mesh->animation_count = 1;
  return loaded;
}

static bool load_sound(void *cache, const char *path, mote_sound *sound, mote_asset_error *error) {
  (void)cache, (void)path, (void)error;
  *sound = (mote_sound){0};
  return true;
}

mote_effect *generator_load(const generator *maker, const cJSON *json) {
  mote_load_options options = mote_default_load_options();
  options.user = maker->cache;
  options.read_file = read_file;
  options.load_image = load_image;
  options.load_mesh = load_mesh;
  options.load_sound = load_sound;
  options.load_stage = true;
  char *text = cJSON_PrintUnformatted(json);
  require(text);
  mote_effect *effect = mote_effect_load_memory(text, strlen(text), "made.json", &options, NULL);
  cJSON_free(text);
  return effect;
}

static bool one_in(generator *maker, uint32_t n) { return test_random(&maker->seed, n) == 0; }

#define ANY_OF(maker, list) (list)[test_random(&(maker)->seed, MOTE_COUNT_OF(list))]

/* Within the row's slider, and mostly small, so that an effect stays cheap to play. */
static double number_for(generator *maker, const mote_field *field) {
  double low, high;
  mote_field_limits(field, &low, &high);
  bool slides = field->slider_max > field->slider_min;
  low = slides ? field->slider_min : fmax(low, 0);
  high = slides ? field->slider_max : fmin(high, low + 4);
  double share = pow(test_uniform(&maker->seed, 0, 1), 2);
  share *= field->when == MOTE_WHEN_DRAW || high - low > 400 ? 0.05 : high - low > 4 ? 0.4 : 1;
  double x = low >= 0 ? low + (high - low) * share : (one_in(maker, 2) ? low : high) * share;
  bool whole = field->flags & MOTE_FIELD_WHOLE || field->kind == MOTE_FIELD_INTEGER;
  return whole ? ceil(x) : round(x * 1000) / 1000;
}

/* A number, a range, a curve or an expression. The loader refuses those that the row may not have.
 */
static const char *value_for(generator *maker, const mote_field *field) {
  static const char *const inputs[] = {"p",           "time", "progress", "rand()", "index / 9",
                                       "burst_index", "life", "age",      "x",      "speed"};
  double a = number_for(maker, field);
  double b = number_for(maker, field);
  switch (test_random(&maker->seed, field->kind == MOTE_FIELD_NUMBER ? 3 : 5)) {
  case 0:
    return test_format("\"%g * (0.75 + 0.25 * sin(200 * (%s)))\"", a,
                       inputs[test_random(&maker->seed, field->when == MOTE_WHEN_STEP    ? 3
                                                        : field->when == MOTE_WHEN_DRAW  ? 4
                                                        : field->when == MOTE_WHEN_BIRTH ? 6
                                                                                         : 10)]);
  case 3: return test_format("[%g, %g]", fmin(a, b), fmax(a, b));
  case 4:
    return mote_field_takes_curves(field) ? test_format("[[0, %g], [0.4, %g], [1, %g]]", a, b, a)
                                          : test_format("%g", b);
  default: return test_format("%g", a);
  }
}

static const char *vector_for(generator *maker, const mote_field *field) {
  const char *parts[3];
  for (int i = 0; i < 3; i++) {
    parts[i] =
        one_in(maker, 4) ? value_for(maker, field) : test_format("%g", number_for(maker, field));
  }
  return field->flags & MOTE_FIELD_PAIR || field->kind == MOTE_FIELD_UV
             ? test_format("[%s, %s]", parts[0], parts[1])
             : test_format("[%s, %s, %s]", parts[0], parts[1], parts[2]);
}

/* JSON for a row. A kind that is not known here has the row's example. */
static const char *text_for(generator *maker, const mote_field *field) {
  static const char *const words[] = {"\"p\"", "\"sparks\"", "\"flash\"", "\"comet\"",
                                      "\"camera\""};
  static const char *const colors[] = {"\"#f83\"", "[\"#ff000080\", \"#00f\"]", "[0.2, 0.9, 0.4]"};
  static const char *const solids[] = {"\"builtin:cube\"", "\"builtin:torus\"",
                                       "\"builtin:plane\""};
  if (strcmp(field->key, "play") == 0 && !one_in(maker, 4)) {
    return "\"comet\""; /* the one that ends */
  }
  if (field->example && one_in(maker, 4)) {
    return field->example;
  }
  switch (field->kind) {
  case MOTE_FIELD_NUMBER:
  case MOTE_FIELD_RANGE:
  case MOTE_FIELD_CURVE: return value_for(maker, field);
  case MOTE_FIELD_VECTOR:
  case MOTE_FIELD_UV:
  case MOTE_FIELD_VECTOR_CURVE: return vector_for(maker, field);
  case MOTE_FIELD_CONSTANT:
  case MOTE_FIELD_INTEGER: return test_format("%g", number_for(maker, field));
  case MOTE_FIELD_SWITCH: return "\"fract(2 * time) < 0.7\"";
  case MOTE_FIELD_BOOL: return one_in(maker, 4) ? "false" : "true";
  case MOTE_FIELD_ENUM: return test_format("\"%s\"", field->choices[0].name);
  case MOTE_FIELD_BACKDROP:
  case MOTE_FIELD_COLOR:
  case MOTE_FIELD_GRADIENT: return ANY_OF(maker, colors);
  case MOTE_FIELD_TEXT: return ANY_OF(maker, words);
  case MOTE_FIELD_MESH: return ANY_OF(maker, solids);
  case MOTE_FIELD_TEXTURE:
  case MOTE_FIELD_IMAGE:
  case MOTE_FIELD_SOUND: return "\"file\"";
  case MOTE_FIELD_LIST: return field->example ? field->example : "[]";
  default: return field->example ? field->example : "{}";
  }
}

static cJSON *put(cJSON *object, const char *key, const char *text) {
  cJSON *value = cJSON_Parse(text);
  require(value);
  cJSON_DeleteItemFromObjectCaseSensitive(object, key);
  cJSON_AddItemToObject(object, key, value);
  return value;
}

/* The type that an object has, if that has the row; or else any type that does. */
static int type_for(generator *maker, const cJSON *object, const mote_field_path *row,
                    const char *word) {
  const mote_field *first = row->table->fields;
  if (!row->table->typed) {
    return -1;
  }
  const char *name =
      row->field == first && word
          ? word
          : cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, first->key));
  int type = name ? mote_choice_find(first->choices, name) : -1;
  uint32_t count = 0;
  while (first->choices[count].name) {
    count++;
  }
  while (type < 0 || !mote_field_applies(row->table, row->field, type)) {
    type = (int)test_random(&maker->seed, count);
  }
  return type;
}

/* Makes an object fit to hold the row: of a type that has it, and with the keys that it needs. */
static void prepare(generator *maker, cJSON *object, const mote_field_path *row, const char *word) {
  int type = type_for(maker, object, row, word);
  if (type >= 0) {
    for (cJSON *member = object->child, *next; member; member = next) {
      next = member->next;
      if (!mote_table_find(row->table, member->string, type)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
      }
    }
    put(object, row->table->fields->key,
        test_format("\"%s\"", row->table->fields->choices[type].name));
  }
  for (mote_rows rows = mote_rows_of(row->table, type); mote_rows_next(&rows);) {
    const char *instead = rows.field->instead;
    if (instead && (!strcmp(instead, row->field->key) || row->field == rows.field)) {
      cJSON_DeleteItemFromObjectCaseSensitive(object,
                                              row->field == rows.field ? instead : rows.field->key);
    } else if (rows.field->flags & MOTE_FIELD_REQUIRED &&
               !(instead && cJSON_GetObjectItemCaseSensitive(object, instead)) &&
               !cJSON_GetObjectItemCaseSensitive(object, rows.field->key)) {
      put(object, rows.field->key, text_for(maker, rows.field));
    }
  }
}

/* The object under a row that has a table. A new one starts from nothing, or from the example. */
static cJSON *enter(generator *maker, cJSON *object, const mote_field *field) {
  bool list = field->kind == MOTE_FIELD_LIST;
  bool map = field->kind == MOTE_FIELD_MAP || field->kind == MOTE_FIELD_PARAMS;
  cJSON *inner = cJSON_GetObjectItemCaseSensitive(object, field->key);
  if (!inner && field->example && one_in(maker, 2)) {
    inner = put(object, field->key, field->example);
  }
  if (list ? !cJSON_IsArray(inner) : !cJSON_IsObject(inner)) {
    inner = put(object, field->key, list ? "[]" : "{}");
  }
  if (!list && !map) {
    return inner;
  }
  if (cJSON_IsObject(inner->child) && one_in(maker, 2)) {
    return inner->child;
  }
  if (map) {
    return put(inner, "q", "{}");
  }
  cJSON *entry = cJSON_CreateObject();
  cJSON_InsertItemInArray(inner, 0, entry);
  return entry;
}

static void set_row(generator *maker, cJSON *json, const goal *aim) {
  const mote_table *top = aim->path[0].table;
  cJSON *object = json;
  if (top == &mote_emitter_table || (top == &mote_node_table && !one_in(maker, 4))) {
    object = cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(json, "emitters"),
                                              one_in(maker, 3) ? "main" : ANY_OF(maker, emitters));
  }
  for (int i = 1; i < aim->depth; i++) {
    object = enter(maker, object, aim->path[i - 1].field);
    prepare(maker, object, &aim->path[i], i + 1 == aim->depth ? aim->word : NULL);
  }
  const mote_field_path *row = &aim->path[aim->depth - 1];
  bool is_there = row->field->kind == MOTE_FIELD_EMITTERS ||
                  row->field->kind == MOTE_FIELD_PARAMS ||
                  (row->table->typed && row->field == row->table->fields);
  if (!is_there) {
    put(object, row->field->key,
        aim->word ? test_format("\"%s\"", aim->word) : text_for(maker, row->field));
  }
}

/* A row that several tables lead to, such as a material's, need only be reached by one way. */
static bool is_same(const goal *a, const goal *b) {
  return a->path[a->depth - 1].field == b->path[b->depth - 1].field && a->word == b->word;
}

static bool leads_to(const goal *outer, const goal *inner) {
  return !outer->word && outer->depth < inner->depth &&
         outer->path[outer->depth - 1].field == inner->path[outer->depth - 1].field;
}

static void pursue(generator *maker, cJSON **json, const goal *aim) {
  for (int attempt = 0; attempt < (aim->reached ? 1 : TRIES); attempt++) {
    cJSON *changed = cJSON_Duplicate(*json, true);
    set_row(maker, changed, aim);
    mote_effect *effect = generator_load(maker, changed);
    cJSON_Delete(effect ? *json : changed);
    if (effect) {
      *json = changed;
      mote_effect_release(effect);
      for (size_t i = 0; i < maker->goal_count; i++) {
        maker->goals[i].reached |=
            is_same(&maker->goals[i], aim) || leads_to(&maker->goals[i], aim);
      }
      return;
    }
  }
}

/* Most rows are deep in materials or on the stage, so a plain draw would seldom move anything. */
static const goal *any_goal(generator *maker) {
  for (;;) {
    const goal *aim = &maker->goals[test_random(&maker->seed, (uint32_t)maker->goal_count)];
    bool moves = aim->path[0].table != &mote_root_table &&
                 strcmp(mote_field_section(aim->path[0].table, aim->path[0].field), "Look") != 0;
    if (moves || one_in(maker, 12)) {
      return aim;
    }
  }
}

cJSON *generator_next(generator *maker) {
  cJSON *json = cJSON_Parse(skeleton);
  require(json);
  size_t looked = 0;
  for (int row = 0; row < ROWS_IN_AN_EFFECT; row++) {
    /* Every other row is one that no effect has had yet, while there are any. */
    const goal *aim = NULL;
    for (; row % 2 && !aim && looked < maker->goal_count; looked++) {
      maker->next = (maker->next + 1) % maker->goal_count;
      aim = maker->goals[maker->next].reached ? NULL : &maker->goals[maker->next];
    }
    pursue(maker, &json, aim ? aim : any_goal(maker));
  }
  return json;
}

static void add_goals(void *user, const mote_field_path *path) {
  generator *maker = user;
  require(path);
  goal aim = {0};
  for (const mote_field_path *up = path; up; up = up->parent) {
    aim.depth++;
  }
  require(aim.depth <= DEEPEST_ROW);
  int at = aim.depth;
  for (const mote_field_path *up = path; up; up = up->parent) {
    aim.path[--at] = (mote_field_path){NULL, up->table, up->field};
  }
  const mote_choice *choice = path->field->choices;
  do {
    require(maker->goal_count < MOST_GOALS);
    maker->goals[maker->goal_count++] = aim;
    aim.word = choice ? choice++->name : NULL;
  } while (aim.word);
}

generator *generator_create(uint32_t seed) {
  generator *maker = calloc(1, sizeof *maker);
  require(maker);
  maker->seed = seed;
  maker->cache = mote_asset_cache_create(1 << 24);
  mote_fields_visit(add_goals, maker);
  for (size_t i = maker->goal_count; i > 1; i--) {
    goal *other = &maker->goals[test_random(&maker->seed, (uint32_t)i)];
    goal swapped = *other;
    *other = maker->goals[i - 1];
    maker->goals[i - 1] = swapped;
  }
  return maker;
}

void generator_destroy(generator *maker) {
  mote_asset_cache_destroy(maker->cache);
  free(maker);
}

size_t generator_report(const generator *maker) {
  size_t all[2] = {0, 0};
  size_t missed[2] = {0, 0};
  for (const goal *aim = maker->goals; aim < maker->goals + maker->goal_count; aim++) {
    const goal *first = maker->goals;
    while (!is_same(first, aim)) {
      first++;
    }
    all[aim->word != NULL] += first == aim;
    if (first == aim && !aim->reached) {
      const mote_field_path *row = &aim->path[aim->depth - 1];
      missed[aim->word != NULL]++;
      print_message("never generated: %s, \"%s\" %s\n", row->table->name, row->field->key,
                    aim->word ? aim->word : "");
    }
  }
  print_message("reached %zu of %zu rows, and %zu of their %zu words\n", all[0] - missed[0], all[0],
                all[1] - missed[1], all[1]);
  return missed[0] + missed[1];
}
