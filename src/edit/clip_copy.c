#include "edit/clip.h"

#include "base/path.h"
#include "edit/group.h"
#include "edit/names.h"
#include "edit/rebind.h"
#include "edit/values.h"
#include "project/paths.h"

#include <stdlib.h>
#include <string.h>

typedef struct copier {
  const mote_document *document;
  mote_arena arena;
  const char *file; /* the real path of the document's */
  mote_text clip;
  bool *wanted;       /* for each node: it is chosen, or something in the clip starts it */
  const char **names; /* for each node: its name at the top of the clip, or NULL */
  mote_json json;     /* of the clip, once it has its emitters */
  const mote_item *params;
  bool *read; /* for each of those */
} copier;

/* A clip that passes the limits of a file is left short, and is refused when it is pasted. */
static void edit_clip(copier *c, mote_change_kind kind, const char *pointer, const char *value) {
  mote_change_apply(&(mote_change){kind, pointer, value}, &c->clip);
}

static const char *member_text(copier *c, const mote_json *json, const cJSON *member,
                               const char *name) {
  mote_text text = {0};
  mote_json_member_text(json, member, name, &text);
  return mote_keep(&c->arena, &text);
}

/* A node, or its `emitters`, with every `extends` applied. */
static void spell_out(copier *c, const mote_item *item, bool is_node, size_t depth,
                      mote_text *out) {
  const char *separator = "\n";
  mote_text_add(out, "{");
  for (int i = 0; i < item->count; i++) {
    const mote_item *child = item->children[i];
    if (child->kind == MOTE_ITEM_NULL ||
        (is_node && (!strcmp(child->key, "extends") || !strcmp(child->key, "set")))) {
      continue;
    }
    mote_text_add(out, separator);
    separator = ",\n";
    mote_text_repeat(out, '\t', depth + 1);
    mote_text_printf(out, "%s: ", mote_quoted(&c->arena, child->key));
    if (!is_node || strcmp(child->key, "emitters") == 0) {
      spell_out(c, child, !is_node, depth + 1, out);
    } else {
      mote_text_add(out, mote_rebind_item(&c->arena, c->document, child));
    }
  }
  if (*separator == ',') {
    mote_text_add(out, "\n");
    mote_text_repeat(out, '\t', depth);
  }
  mote_text_add(out, "}");
}

static const char *text_of(copier *c, int node) {
  const mote_document *document = c->document;
  mote_text text = {0};
  if (node == 0) {
    mote_group_wrap(&document->json, &text);
    mote_json json = mote_json_parse(&c->arena, "", mote_text_string(&text), text.length, NULL);
    mote_text_destroy(&text);
    return json.valid
               ? member_text(c, &json, mote_json_find(json.root, "/emitters/main"), c->names[0])
               : "";
  }
  if (mote_node_is_own(document, node)) {
    return member_text(c, &document->json, document->node_items[node]->json, c->names[node]);
  }
  mote_text_printf(&text, "%s: ", mote_quoted(&c->arena, c->names[node]));
  spell_out(c, document->node_items[node], true, 0, &text);
  return mote_keep(&c->arena, &text);
}

static bool has_name(const copier *c, int before, const char *name) {
  for (int node = 0; node < before; node++) {
    if (c->names[node] && strcmp(c->names[node], name) == 0) {
      return true;
    }
  }
  return false;
}

static void add_nodes(copier *c, const bool *chosen) {
  const mote_effect *effect = c->document->effect;
  for (int node = 0; node < effect->node_count; node++) {
    if (c->wanted[0] ? node > 0 : !mote_tree_leads(effect, c->wanted, node)) {
      continue;
    }
    const mote_node *own = &effect->nodes[node];
    const char *name = node ? own->name : mote_path_stem(&c->arena, c->file);
    name = name && *name ? name : own->name;
    while (has_name(c, node, name)) {
      name = mote_tree_next_name(&c->arena, name);
    }
    c->names[node] = name;
    edit_clip(c, MOTE_CHANGE_PUT_LAST, "/emitters", text_of(c, node));
    if (!memchr(chosen + node, true, (size_t)(own->end - node))) {
      edit_clip(c, MOTE_CHANGE_SET, mote_pointer_child(&c->arena, "/needed", name),
                mote_quoted(&c->arena, own->path));
    }
  }
}

/* Only an emitter at the top of the clip can name something that is not inside the same member. */
static void redirect_events(copier *c, mote_starts starts) {
  const mote_node *nodes = c->document->effect->nodes;
  for (size_t i = 0; i < starts.count; i++) {
    const mote_start *start = &starts.items[i];
    int top = start->to;
    while (top > 0 && !c->names[top]) {
      top = nodes[top].parent;
    }
    if (c->names[start->from]) {
      const char *name = mote_keep_format(&c->arena, "%s%s", c->names[top],
                                          nodes[start->to].path + strlen(nodes[top].path));
      edit_clip(c, MOTE_CHANGE_SET,
                mote_keep_format(&c->arena, "%s/%s/%d/%s",
                                 mote_pointer_child(&c->arena, "/emitters", c->names[start->from]),
                                 start->list, start->index, start->name->key),
                mote_quoted(&c->arena, name));
    }
  }
}

static void note_params(void *user, const cJSON *string, mote_string_kind kind) {
  copier *c = user;
  for (int i = 0; kind == MOTE_STRING_EXPRESSION && i < c->params->count; i++) {
    c->read[i] |= mote_reads_param(&c->arena, &c->json, string, c->params->children[i]->key);
  }
}

static void add_params(copier *c) {
  c->params = mote_item_get(c->document->root, "params");
  c->json = mote_json_parse(&c->arena, "", c->clip.data, c->clip.length, NULL);
  if (!c->params || !c->json.valid) {
    return;
  }
  c->read = mote_heap_array((size_t)c->params->count + 1, sizeof *c->read);
  mote_visit_strings(&c->json, c->json.root, note_params, c);
  for (int i = 0; i < c->params->count; i++) {
    const mote_item *param = c->params->children[i];
    if (!c->read[i] || param->kind == MOTE_ITEM_NULL) {
      continue;
    }
    mote_text text = {0};
    if (param->replaced || mote_item_is_inherited(param)) {
      mote_text_printf(&text, "%s: ", mote_quoted(&c->arena, param->key));
      mote_item_json(param, &text);
    } else {
      mote_json_member_text(&c->document->json, param->json, NULL, &text);
    }
    edit_clip(c, MOTE_CHANGE_PUT_LAST, "/params", mote_keep(&c->arena, &text));
  }
  free(c->read);
}

static void want_targets(copier *c, mote_starts starts) {
  for (bool grew = true; grew;) {
    grew = false;
    for (size_t i = 0; i < starts.count; i++) {
      bool more = c->wanted[starts.items[i].from] && !c->wanted[starts.items[i].to];
      c->wanted[starts.items[i].to] |= more;
      grew |= more;
    }
  }
}

/* Whether the top of the file is a group with no keys of its own, such as `scale`. */
static bool only_holds(const mote_item *root) {
  for (int i = 0; i < root->count; i++) {
    const char *key = root->children[i]->key;
    if (strcmp(key, "emitters") != 0 && !mote_table_find(&mote_root_table, key, -1)) {
      return false;
    }
  }
  return mote_item_get(root, "emitters");
}

char *mote_clip_copy(const mote_document *document, const bool *chosen) {
  size_t count = (size_t)document->effect->node_count;
  bool *asked = mote_heap_array(count, sizeof *asked);
  for (size_t node = only_holds(document->root); node < count; node++) {
    asked[node] = chosen[node] || chosen[0];
  }
  if (!memchr(asked, true, count)) {
    free(asked);
    return NULL;
  }
  copier c = {document, .wanted = mote_heap_array(count, sizeof *c.wanted),
              .names = mote_heap_array(count, sizeof *c.names)};
  memcpy(c.wanted, asked, count);
  c.file = mote_path_real(&c.arena, document->json.source->path);
  mote_text_printf(&c.clip, "{\n  \"copied_from\": %s,\n  \"params\": {},\n  \"emitters\": {}\n}\n",
                   mote_quoted(&c.arena, c.file));
  mote_starts starts = mote_starts_of(&c.arena, document);
  want_targets(&c, starts);
  add_nodes(&c, asked);
  redirect_events(&c, starts);
  add_params(&c);
  char *text = mote_heap_format("%s", mote_text_string(&c.clip));
  mote_text_destroy(&c.clip);
  mote_arena_destroy(&c.arena);
  free(asked);
  free(c.wanted);
  free(c.names);
  return text;
}

void mote_clip_duplicate(mote_tree_edit *edit, const mote_document *document, const bool *chosen) {
  const mote_effect *effect = document->effect;
  bool *members = mote_heap_array((size_t)effect->node_count, sizeof *members);
  for (int group = -1; group < effect->node_count; group++) {
    int last = -1;
    for (int node = 0; node < effect->node_count; node++) {
      members[node] = effect->nodes[node].parent == group && mote_tree_leads(effect, chosen, node);
      last = members[node] ? node : last;
    }
    if (last >= 0) {
      char *text = mote_clip_copy(document, members);
      mote_clip_paste(edit, document, mote_tree_gap_after(effect, last), text, NULL);
      free(text);
    }
  }
  free(members);
}
