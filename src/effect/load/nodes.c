/* Lists the groups and emitters of the merged tree, and reads each. */
#include "effect/load/read.h"

#include "effect/seeds.h"

#include <string.h>

static const char MAIN[] = "main";

static const mote_item *emitters_of(const mote_item *node) {
  return mote_item_get(node, "emitters");
}

static int member_count(const mote_item *node) {
  const mote_item *emitters = emitters_of(node);
  return mote_item_is(emitters, MOTE_ITEM_OBJECT) ? emitters->count : 0;
}

static void check_member(mote_loader *loader, const mote_item *member) {
  if (member->kind == MOTE_ITEM_NULL) {
    if (!member->replaced && !mote_item_lost_base(member)) {
      mote_load_key_error(loader, member, MOTE_CODE_NOTHING_TO_REMOVE,
                          "there is no emitter \"%s\" to remove", member->key);
      mote_load_suggest_member(loader, member->key, member->parent);
    }
  } else if (member->kind != MOTE_ITEM_OBJECT) {
    mote_load_error(loader, member, MOTE_CODE_WRONG_TYPE, "an emitter is an object, not %s",
                    mote_json_kind_name(member->json));
    mote_load_help(loader, "%s",
                   member->text ? "to use a file, write {\"extends\": \"FILE\"}"
                                : "the smallest emitter is {}");
  }
  if (!member->key[0] || strchr(member->key, '/')) {
    mote_load_key_error(loader, member, MOTE_CODE_BAD_NAME, "an emitter's name %s",
                        member->key[0] ? "cannot have a slash" : "cannot be empty");
    mote_load_help(loader, "a slash joins the names of groups; to patch one further in, nest "
                           "\"emitters\"");
  }
}

static int count_nodes(mote_loader *loader, const mote_item *node) {
  const mote_item *emitters = emitters_of(node);
  mote_expect_object(loader, mote_node_field("emitters", true), emitters);
  int count = 1;
  for (int i = 0; i < member_count(node); i++) {
    const mote_item *member = emitters->children[i];
    check_member(loader, member);
    count += member->kind == MOTE_ITEM_OBJECT ? count_nodes(loader, member) : 0;
  }
  return count;
}

/* A file's only emitter draws as it would under the name "main" in a group. */
static uint32_t seed_of(const mote_item *item, const char *name, uint32_t parent_seed) {
  double seed = 0;
  if (mote_item_number(mote_item_get(item, "seed"), &seed) && seed >= 0 && seed <= UINT32_MAX) {
    return mote_seed_by_number((uint32_t)seed);
  }
  return name[0] ? mote_seed_by_name(parent_seed, name) : 0;
}

static void add_node(mote_loader *loader, const mote_item *item, int parent) {
  mote_effect *effect = loader->effect;
  int index = effect->node_count++;
  mote_node *node = &loader->nodes[index];
  const char *folder = parent < 0 ? "" : loader->nodes[parent].path;
  const char *root_name = emitters_of(item) ? "" : MAIN;
  const char *name = parent < 0 ? root_name : item->key;
  if (!mote_load_spend(loader, item, 32 + (strlen(folder) + strlen(name)) / 32)) {
    return;
  }
  node->path = mote_arena_printf(&effect->arena, "%s%s%s", folder, *folder ? "/" : "", name);
  if (!node->path) {
    return;
  }
  node->name = node->path + strlen(node->path) - strlen(name);
  node->parent = parent;
  node->target = -1;
  node->seed = seed_of(item, name, parent < 0 ? 0 : loader->nodes[parent].seed);
  node->emitter = emitters_of(item) ? -1 : effect->emitter_count++;
  loader->node_items[index] = item;
  for (int i = 0; i < member_count(item) && !mote_load_stopped(loader); i++) {
    const mote_item *member = emitters_of(item)->children[i];
    if (member->kind == MOTE_ITEM_OBJECT) {
      add_node(loader, member, index);
    }
  }
  node->end = effect->node_count;
}

void mote_load_list_nodes(mote_loader *loader, const mote_item *root) {
  mote_effect *effect = loader->effect;
  size_t count = (size_t)count_nodes(loader, root);
  if (count > (size_t)root->emitter_count + MOTE_MAX_GROUPS) {
    mote_load_key_error(loader, emitters_of(root), MOTE_CODE_LIMIT,
                        "the effect is past the limit of 8,192 groups once expanded");
    loader->halted = true;
    return;
  }
  loader->nodes = MOTE_ARENA_NEW(&effect->arena, mote_node, count);
  loader->emitters = MOTE_ARENA_NEW(&effect->arena, mote_emitter, (size_t)root->emitter_count);
  loader->node_items = mote_arena_array(loader->scratch, count, sizeof(void *));
  effect->nodes = loader->nodes;
  effect->emitters = loader->emitters;
  effect->materials = loader->materials =
      mote_arena_array(&effect->arena, 2 * (size_t)root->emitter_count, sizeof(void *));
  if (!mote_load_stopped(loader)) {
    add_node(loader, root, -1);
  }
}

bool mote_item_is_flat(const mote_item *node) {
  if (!emitters_of(node)) {
    const mote_item *flat = mote_item_get(node, "flat");
    return flat && cJSON_IsTrue(flat->json);
  }
  bool flat = false;
  for (int i = 0; i < member_count(node); i++) {
    const mote_item *member = emitters_of(node)->children[i];
    if (member->kind == MOTE_ITEM_OBJECT) {
      flat = mote_item_is_flat(member);
      if (!flat) {
        break;
      }
    }
  }
  return flat;
}

static void read_vars(mote_loader *loader, const mote_item *item, mote_emitter *emitter) {
  mote_field field = *mote_node_field("vars", false);
  const mote_item *vars = mote_item_get(item, "vars");
  if (!mote_expect_object(loader, &field, vars)) {
    return;
  }
  mote_value *values = MOTE_ARENA_NEW(&loader->effect->arena, mote_value, MOTE_MAX_VARS);
  emitter->vars = values;
  loader->vars = vars;
  field.kind = MOTE_FIELD_RANGE;
  field.example = "[0, 1]";
  for (; values && loader->vars_ready < vars->count; loader->vars_ready++) {
    const mote_item *var = vars->children[loader->vars_ready];
    if (loader->vars_ready == 4 * MOTE_MAX_VARS ||
        (var->kind != MOTE_ITEM_NULL && emitter->var_count == MOTE_MAX_VARS)) {
      mote_load_key_error(loader, var, MOTE_CODE_LIMIT, "the emitter is past the limit of %d vars",
                          MOTE_MAX_VARS);
      loader->halted = true;
      return;
    }
    if (var->kind != MOTE_ITEM_NULL) {
      mote_load_check_name(loader, var);
      field.key = var->key;
      mote_read_values(loader, &field, var, &values[emitter->var_count++],
                       mote_hash_text(0, "vars/"));
    }
  }
}

static void read_node(mote_loader *loader, int index) {
  const mote_item *item = loader->node_items[index];
  mote_node *node = &loader->nodes[index];
  mote_emitter *emitter = node->emitter < 0 ? NULL : &loader->emitters[node->emitter];
  const mote_table *tables[] = {emitter ? &mote_emitter_table : &mote_group_table, &mote_node_table,
                                &mote_root_table};
  loader->node = index;
  loader->flat = mote_item_is_flat(item) || mote_item_lost_base(item);
  mote_check_keys(loader, item, tables, index == 0 ? 3 : 2, -1);
  if (mote_item_get(item, "set") && !item->base) {
    mote_report_set_without_base(loader, mote_item_get(item, "set"));
  }
  if (emitter) {
    emitter->node = index;
    read_vars(loader, item, emitter);
    mote_read_rows(loader, &mote_emitter_table, item, emitter, 0);
    if (!mote_load_stopped(loader)) {
      mote_emitter_table.finish(loader, item, emitter);
    }
  }
  mote_read_rows(loader, &mote_node_table, item, node, 0);
  mote_read_rows(loader, &mote_group_table, emitter ? NULL : item, node, 0);
  loader->effect->sorts_members |= node->sort == MOTE_MEMBERS_BY_DEPTH;
  loader->vars_ready = 0;
}

void mote_load_read_nodes(mote_loader *loader) {
  int param_count = loader->effect->param_count;
  float *defaults = mote_arena_array(loader->scratch, (size_t)param_count, 4 * sizeof(float));
  for (int i = 0; defaults && i < param_count; i++) {
    memcpy(defaults + 4 * i, loader->params[i].default_value, 4 * sizeof(float));
  }
  loader->default_params = defaults;
  for (int i = 0; i < loader->effect->node_count && !mote_load_stopped(loader); i++) {
    read_node(loader, i);
  }
  loader->node = 0;
}
