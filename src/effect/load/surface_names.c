/* What the names in a surface's expressions mean: its layers and vars, and the point itself. */
#include "effect/load/surface.h"

#include "base/hash.h"

#include <string.h>

static const char *const point_names[] = {"u", "v", "fresnel", "px", "py", "pz", "gap", "base"};
enum { NAME_U, NAME_V, NAME_FRESNEL, NAME_PX, NAME_GAP = NAME_PX + 3, NAME_BASE };

static int point_name(const char *name) {
  for (size_t i = 0; i < MOTE_COUNT_OF(point_names); i++) {
    if (strcmp(point_names[i], name) == 0) {
      return (int)i;
    }
  }
  return -1;
}

static int list_members(const mote_surface_keys *material, const char *key, int limit,
                        mote_surface_name *names) {
  mote_loader *loader = material->s->loader;
  const mote_item *map = mote_item_get(material->item, key);
  if (!mote_expect_object(loader, mote_table_find(material->table, key, -1), map)) {
    return 0;
  }
  int count = 0;
  for (int i = 0; i < map->count; i++) {
    const mote_item *member = map->children[i];
    if (member->kind == MOTE_ITEM_NULL) {
      continue;
    }
    if (count == limit) {
      mote_load_key_error(loader, member, MOTE_CODE_LIMIT,
                          "the material is past the limit of %d %s", limit, key);
      loader->halted = true;
      break;
    }
    mote_load_check_name(loader, member);
    names[count++].item = member;
  }
  return count;
}

void mote_surface_list_names(mote_surface_builder *s, const mote_surface_keys *material) {
  s->texture_count = 1 + list_members(material, "layers", MOTE_MAX_LAYERS, s->textures + 1);
  s->var_count = list_members(material, "vars", MOTE_MAX_VARS, s->vars);
  for (int i = 0; i < s->var_count; i++) {
    const mote_item *var = s->vars[i].item;
    if (mote_item_get(mote_item_get(material->item, "layers"), var->key)) {
      mote_load_key_error(s->loader, var, MOTE_CODE_CONFLICTING_KEYS,
                          "\"%s\" names both a layer and a var", var->key);
      mote_load_help(s->loader, "rename one of them");
    }
  }
}

bool mote_surface_need_texture(mote_surface_builder *s, int index) {
  mote_surface_name *name = &s->textures[index];
  if (name->state == MOTE_NAME_WAITING) {
    name->state = MOTE_NAME_BUILDING;
    mote_surface_read_texture(s, index);
    name->state = MOTE_NAME_BUILT;
  }
  return name->state == MOTE_NAME_BUILT;
}

bool mote_surface_need_var(mote_surface_builder *s, int index) {
  mote_surface_name *name = &s->vars[index];
  if (name->state == MOTE_NAME_WAITING) {
    mote_field field = *mote_table_find(&mote_material_table, "vars", -1);
    field.kind = MOTE_FIELD_RANGE;
    field.key = name->item->key;
    field.example = "\"1 - v\"";
    name->state = MOTE_NAME_BUILDING;
    name->value = mote_read_surface_key(s->loader, &field, name->item,
                                        mote_hash_text(s->salt, "material/vars/"), NULL);
    name->state = MOTE_NAME_BUILT;
  }
  return name->state == MOTE_NAME_BUILT;
}

/* A sprite that turns to the camera stands for a ball, and a strip for a tube. */
const mote_expr *mote_surface_fresnel(mote_surface_builder *s) {
  const mote_material *material = &s->surface->material;
  const mote_expr *u = s->u, *v = s->v;
  if (material->kind == MOTE_BATCH_STRIP) {
    return MOTE_FORMULA(s, "1 - sqrt(max(1 - (2 * u - 1) ^ 2, 0))", u);
  }
  if (material->facing != MOTE_FACING_GROUND && material->facing != MOTE_FACING_ORIENTED) {
    return MOTE_FORMULA(s, "1 - sqrt(max(1 - (2 * u - 1) ^ 2 - (2 * v - 1) ^ 2, 0))", u, v);
  }
  return mote_expr_surface(s->builder, MOTE_SURFACE_FRESNEL);
}

static const mote_expr *place_in_emitter(mote_surface_builder *s, uint32_t axis) {
  mote_expr_builder *builder = s->builder;
  const mote_expr *sum = mote_expr_leaf(builder, MOTE_OP_FRAME, 4 * axis + 3, MOTE_READS_SURFACE);
  for (uint32_t i = 0; i < 3; i++) {
    const mote_expr *factor =
        mote_expr_leaf(builder, MOTE_OP_FRAME, 4 * axis + i, MOTE_READS_SURFACE);
    const mote_expr *world = mote_expr_surface(builder, MOTE_SURFACE_WORLD_X + i);
    sum = mote_expr_add(builder, sum, mote_expr_mul(builder, factor, world));
  }
  return sum;
}

/* What could not be built has been reported, so naming it is no further mistake. */
static const mote_expr *or_zero(const mote_surface_builder *s, const mote_expr *node) {
  return node || !mote_report_error_count(s->loader->report) ? node
                                                             : mote_expr_literal(s->builder, 0);
}

static bool resolve_texture(mote_surface_builder *s, int index, const char *name,
                            mote_expr_symbol *symbol) {
  if (!mote_surface_need_texture(s, index)) {
    s->circular = index ? s->textures[index].item->key : name;
    return false;
  }
  *symbol = (mote_expr_symbol){.part_count = 4};
  for (int c = 0; c < 4; c++) {
    symbol->part[c] = or_zero(s, s->textures[index].value.part[c]);
  }
  symbol->alone = symbol->part[3];
  return true;
}

static bool is_named(const mote_surface_name *name, const mote_item *reader, const char *text) {
  return strcmp(name->item->key, text) == 0 && mote_scope_sees(reader->scope, name->item);
}

bool mote_surface_resolve_own(mote_surface_builder *s, const mote_item *reader, const char *name,
                              mote_expr_symbol *symbol) {
  for (int i = 1; !s->in_shape && i < s->texture_count; i++) {
    if (is_named(&s->textures[i], reader, name)) {
      return resolve_texture(s, i, name, symbol);
    }
  }
  for (int i = 0; !s->in_shape && i < s->var_count; i++) {
    if (is_named(&s->vars[i], reader, name)) {
      if (!mote_surface_need_var(s, i)) {
        s->circular = s->vars[i].item->key;
        return false;
      }
      s->surface->vars_named |= 1u << i;
      *symbol = (mote_expr_symbol){.part = {or_zero(s, s->vars[i].value.part[0])}, .part_count = 1};
      return true;
    }
  }
  return false;
}

bool mote_surface_resolve_point(mote_surface_builder *s, const char *name,
                                mote_expr_symbol *symbol) {
  int which = point_name(name);
  if (which < 0 || (s->in_shape && which > NAME_V)) {
    return false;
  }
  if (which == NAME_BASE) {
    return resolve_texture(s, 0, point_names[which], symbol);
  }
  symbol->part[0] = which == NAME_U         ? s->u
                    : which == NAME_V       ? s->v
                    : which == NAME_GAP     ? mote_expr_surface(s->builder, MOTE_SURFACE_GAP)
                    : which == NAME_FRESNEL ? mote_surface_fresnel(s)
                                            : place_in_emitter(s, (uint32_t)(which - NAME_PX));
  return true;
}

const char *mote_surface_name_at(const mote_surface_builder *s, int *index) {
  int points = s->in_shape ? NAME_V + 1 : (int)MOTE_COUNT_OF(point_names);
  int layers = s->in_shape ? 0 : s->texture_count - 1, vars = s->in_shape ? 0 : s->var_count;
  int at = *index;
  *index -= points + layers + vars;
  return at < points            ? point_names[at]
         : at < points + layers ? s->textures[1 + at - points].item->key
         : *index < 0           ? s->vars[at - points - layers].item->key
                                : NULL;
}

bool mote_surface_explain_name(mote_loader *loader, const mote_item *item, mote_span span,
                               const char *name) {
  const mote_surface_builder *s = loader->surface;
  if (s && s->circular && strcmp(s->circular, name) == 0) {
    mote_load_error_at(loader, item, span, MOTE_CODE_CYCLE, "`%s` depends on itself", name);
    mote_load_help(loader, "a layer or a var may name others, but not in a circle");
    return true;
  }
  if (s && strcmp(name, "uv") == 0) {
    mote_load_error_at(loader, item, span, MOTE_CODE_UNKNOWN_NAME, "unknown name `uv`");
    mote_load_help(loader, "expressions have no vectors: write `u` or `v`");
    return true;
  }
  if (point_name(name) < 0) {
    return false;
  }
  bool in_shape = s && s->in_shape;
  mote_load_error_at(loader, item, span, MOTE_CODE_UNKNOWN_NAME, "`%s` is not known in this key",
                     name);
  mote_load_help(loader, "%s",
                 in_shape
                     ? "the keys of a mesh may name `u` and `v`; for more, use the material's "
                       "\"displace\""
                     : "it belongs to a point of a surface: use it in \"material\", or declare "
                       "a param of that name");
  return true;
}
