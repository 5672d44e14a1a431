#include "edit/clip.h"

#include "base/path.h"
#include "edit/group.h"
#include "edit/names.h"
#include "edit/values.h"
#include "effect/seeds.h"
#include "project/gather.h"
#include "project/paths.h"
#include "project/shipped.h"

#include <stdlib.h>
#include <string.h>

/* Makes the clip's text fit the file, and then takes its members. Only values are changed in
 * `text`, so the pointers of `json` stay good. */
typedef struct paster {
  mote_tree_edit *edit;
  mote_arena *arena;
  const mote_document *document;
  mote_tree_gap gap;
  mote_json json;
  mote_text text;
  const cJSON *emitters, *params;
  const char *from, *to;    /* the real paths of the two files; `from` may be NULL */
  const char **names;       /* for each of `emitters`: what an event calls it now */
  const char **param_names; /* for each of `params`: its name in the file */
  bool *skipped;            /* for each of `emitters`: the file has it already */
  mote_gathering gathering; /* of shipped files; it has no options if they are to stay */
} paster;

static mote_json parse(paster *p, const char *text) {
  return mote_json_parse(p->arena, "", text, strlen(text), NULL);
}

static bool is_an_emitter(const cJSON *object) {
  for (const cJSON *member = object->child; member; member = member->next) {
    if (!mote_node_field(member->string, false)) {
      return false;
    }
  }
  return true;
}

static bool read_clip(paster *p, const char *text) {
  p->json = parse(p, text);
  if (!p->json.valid) {
    p->json = parse(p, mote_keep_format(p->arena, "{\n  \"emitters\": {\n%s\n  }\n}", text));
  }
  const cJSON *root = p->json.valid ? p->json.root : NULL;
  if (root && cJSON_IsObject(root) && !mote_json_member(root, "emitters") && is_an_emitter(root)) {
    mote_text wrapped = {0};
    mote_group_wrap(&p->json, &wrapped);
    p->json = parse(p, mote_keep(p->arena, &wrapped));
    root = p->json.valid ? p->json.root : NULL;
  }
  p->emitters = mote_json_member(root, "emitters");
  p->params = mote_json_member(root, "params");
  p->params = cJSON_IsObject(p->params) ? p->params : NULL;
  p->from = cJSON_GetStringValue(mote_json_member(root, "copied_from"));
  bool fits = cJSON_IsObject(p->emitters) && p->emitters->child;
  for (const cJSON *member = fits ? p->emitters->child : NULL; member; member = member->next) {
    fits &= cJSON_IsObject(member) && *member->string && !strchr(member->string, '/');
  }
  return fits;
}

static void set(paster *p, const cJSON *item, const char *value) {
  if (mote_value_equal(item, mote_value_parse(p->arena, value))) {
    return;
  }
  mote_text pointer = {0};
  mote_json_pointer(&p->json, item, &pointer);
  const char *failure = mote_change_apply(
      &(mote_change){MOTE_CHANGE_SET, mote_keep(p->arena, &pointer), value}, &p->text);
  if (failure) {
    mote_tree_refuse(p->edit, "Not pasted: %s.", failure);
  }
}

/* What an event starts need not come along to a place from which the original can be reached. */
static void name_emitters(paster *p) {
  const mote_effect *effect = p->document->effect;
  const cJSON *needed = mote_json_member(p->json.root, "needed");
  bool at_home = p->from && strcmp(p->from, p->to) == 0;
  int i = 0;
  for (const cJSON *member = p->emitters->child; member; member = member->next, i++) {
    const char *path = cJSON_GetStringValue(mote_json_member(needed, member->string));
    if (at_home && path && mote_node_find(effect, path) > 0) {
      p->names[i] = mote_node_path_from(mote_tree_group_path(effect, p->gap.group), path);
    }
    p->skipped[i] = p->names[i];
    if (!p->skipped[i]) {
      p->names[i] = mote_tree_claim_name(p->edit, p->document, p->gap.group, member->string, "");
    }
  }
}

static void redirect(paster *p, const cJSON *name) {
  const char *text = cJSON_GetStringValue(name);
  int i = 0;
  for (const cJSON *member = p->emitters->child; text && member; member = member->next, i++) {
    if (strcmp(member->string, text) == 0 || mote_node_path_from(member->string, text)) {
      const char *now = mote_keep_format(p->arena, "%s%s", p->names[i], text + strcspn(text, "/"));
      set(p, name, mote_quoted(p->arena, now));
    }
  }
}

static void redirect_events(paster *p, const cJSON *emitter) {
  for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
    const cJSON *list = mote_json_member(emitter, mote_event_lists[trigger]);
    for (const cJSON *event = list ? list->child : NULL; event; event = event->next) {
      redirect(p, mote_json_member(event, "emit"));
      redirect(p, mote_json_member(event, "play"));
    }
  }
}

static bool has_seed(const mote_effect *effect, uint32_t number) {
  for (int node = 0; node < effect->node_count; node++) {
    if (effect->nodes[node].seed == mote_seed_by_number(number)) {
      return true;
    }
  }
  return false;
}

static const cJSON *seed_of(const cJSON *node) {
  const cJSON *seed = mote_json_member(node, "seed");
  double number = cJSON_GetNumberValue(seed);
  return number >= 0 && number <= UINT32_MAX ? seed : NULL;
}

static bool seeds_clash(const paster *p, const cJSON *members, uint32_t shift) {
  for (const cJSON *member = members ? members->child : NULL; member; member = member->next) {
    const cJSON *seed = seed_of(member);
    if ((seed && has_seed(p->document->effect, (uint32_t)seed->valuedouble + shift)) ||
        seeds_clash(p, mote_json_member(member, "emitters"), shift)) {
      return true;
    }
  }
  return false;
}

static void reseed(paster *p, const cJSON *node, uint32_t shift) {
  const cJSON *seed = seed_of(node), *members = mote_json_member(node, "emitters");
  if (seed) {
    uint32_t number = (uint32_t)seed->valuedouble + shift;
    set(p, seed, mote_keep_format(p->arena, "%lu", (unsigned long)number));
  }
  for (const cJSON *member = members ? members->child : NULL; member; member = member->next) {
    reseed(p, member, shift);
  }
}

typedef struct name_search {
  mote_arena *arena;
  const mote_json *json;
  const char *name;
  bool found;
} name_search;

static void note_name(void *user, const cJSON *string, mote_string_kind kind) {
  name_search *search = user;
  search->found |= kind == MOTE_STRING_EXPRESSION &&
                   mote_reads_param(search->arena, search->json, string, search->name);
}

static bool reads(paster *p, const mote_json *json, const cJSON *node, const char *name) {
  name_search search = {p->arena, json, name, false};
  mote_visit_strings(json, node, note_name, &search);
  return search.found;
}

static const mote_item *own_param(const paster *p, const char *name) {
  return mote_item_get(mote_item_get(p->document->root, "params"), name);
}

/* A new param must not take over a name that the file uses for something else, such as `speed`. */
static bool suits(paster *p, const cJSON *param, const char *name) {
  const mote_item *initial = mote_item_get(own_param(p, name), "default");
  if (strcmp(name, param->string) != 0 && mote_json_member(p->params, name)) {
    return false;
  }
  return initial ? mote_value_equal(initial->json, mote_json_member(param, "default"))
                 : !reads(p, &p->document->json, p->document->json.root, name);
}

static bool is_read(paster *p, const cJSON *param) {
  int i = 0;
  for (const cJSON *member = p->emitters->child; member; member = member->next, i++) {
    if (!p->skipped[i] && reads(p, &p->json, member, param->string)) {
      return true;
    }
  }
  return false;
}

static void add_params(paster *p) {
  mote_changes *changes = &p->edit->changes;
  bool has_params = mote_json_member(p->document->json.root, "params");
  int i = 0;
  for (const cJSON *param = p->params ? p->params->child : NULL; param; param = param->next, i++) {
    const char *name = p->param_names[i] = param->string;
    if (!is_read(p, param) || (p->from && !strcmp(p->from, p->to) && own_param(p, name))) {
      continue;
    }
    while (!suits(p, param, name)) {
      name = mote_tree_next_name(p->arena, name);
    }
    if (name != param->string) {
      p->param_names[i] = name;
      p->edit->message =
          mote_keep_format(p->arena, "This file has a different `%s`, so the pasted one is `%s`.",
                           param->string, name);
    }
    if (own_param(p, name)) {
      continue;
    }
    if (!has_params && mote_json_member(p->document->json.root, "emitters")) {
      mote_changes_add(changes, MOTE_CHANGE_PUT_BEFORE, "emitters", "\"params\": {}");
    }
    has_params = true;
    mote_text text = {0};
    mote_json_member_text(&p->json, param, name, &text);
    mote_changes_add(changes, MOTE_CHANGE_PUT_LAST, "params", mote_keep(p->arena, &text));
  }
}

static const char *fit_path(paster *p, const char *path) {
  const char *file = mote_path_beside(p->arena, p->from, path);
  if (!p->gathering.options || !file || strcmp(p->from, p->to) == 0 || !mote_is_shipped(file)) {
    return mote_path_moved(p->arena, path, p->from, p->to);
  }
  const char *copy = mote_gather(&p->gathering, file);
  if (!copy) {
    mote_tree_refuse(p->edit, "Not pasted: %s", p->gathering.error);
  }
  return copy ? copy : path;
}

static void fit_string(void *user, const cJSON *string, mote_string_kind kind) {
  paster *p = user;
  const char *text = string->valuestring;
  if (kind == MOTE_STRING_PATH && p->from) {
    text = fit_path(p, text);
  }
  const cJSON *param = kind == MOTE_STRING_EXPRESSION && p->params ? p->params->child : NULL;
  for (int i = 0; param; param = param->next, i++) {
    if (p->param_names[i] != param->string &&
        mote_reads_param(p->arena, &p->json, string, param->string)) {
      text = mote_rename_in_expression(p->arena, text, param->string, p->param_names[i]);
    }
  }
  if (text != string->valuestring) {
    set(p, string, mote_quoted(p->arena, text));
  }
}

static void add_emitters(paster *p) {
  /* A copy with the seed of its source would hide behind it. All move by one amount, so that copies
   * share a seed only if their sources do. */
  uint32_t shift = 0;
  while (seeds_clash(p, p->emitters, shift)) {
    shift++;
  }
  int i = 0;
  for (const cJSON *member = p->emitters->child; member; member = member->next, i++) {
    if (!p->skipped[i]) {
      redirect_events(p, member);
      reseed(p, member, shift);
      mote_visit_strings(&p->json, member, fit_string, p);
    }
  }
  if (p->edit->refused) {
    return;
  }
  mote_json fitted = parse(p, mote_text_string(&p->text));
  const cJSON *member = mote_json_member(fitted.root, "emitters")->child;
  for (i = 0; member; member = member->next, i++) {
    if (!p->skipped[i]) {
      mote_text text = {0};
      mote_json_member_text(&fitted, member, p->names[i], &text);
      mote_tree_put(p->edit, p->document, p->gap, mote_keep(p->arena, &text));
    }
  }
}

void mote_clip_paste(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                     const char *text, const mote_load_options *options) {
  paster p = {edit, &edit->arena, document, gap, .from = NULL};
  if (edit->refused || !read_clip(&p, text)) {
    mote_tree_refuse(edit, "The clipboard holds no emitter.");
    return;
  }
  size_t count = (size_t)cJSON_GetArraySize(p.emitters);
  size_t param_count = (size_t)cJSON_GetArraySize(p.params);
  if (count > MOTE_TREE_MOST_AT_ONCE || param_count > MOTE_TREE_MOST_AT_ONCE) {
    mote_tree_refuse(edit, "At most %d emitters or params can be pasted at once.",
                     MOTE_TREE_MOST_AT_ONCE);
    return;
  }
  p.to = mote_path_real(p.arena, document->json.source->path);
  p.gathering =
      (mote_gathering){.folder = mote_path_folder(p.arena, p.to), .reserved = mote_path_name(p.to)};
  p.gathering.options = p.gathering.folder && !mote_is_shipped(p.to) ? options : NULL;
  p.names = mote_heap_array(count, sizeof *p.names);
  p.skipped = mote_heap_array(count, sizeof *p.skipped);
  p.param_names = mote_heap_array(param_count + 1, sizeof *p.param_names);
  mote_text_add(&p.text, p.json.source->text);
  name_emitters(&p);
  mote_tree_make_group(edit, document); /* first, since it may rewrite the file's params */
  add_params(&p);
  add_emitters(&p);
  mote_gathering_clear(&p.gathering);
  mote_text_destroy(&p.text);
  free(p.names);
  free(p.skipped);
  free(p.param_names);
}
