/* Builds the expression graph of one surface: an emitter's sprites, meshes or strips, or its trail.
 *
 * The keys of a surface fill no struct. Each is read as nodes, the stock formulas join those into
 * one graph, and effect/expr/shader.h splits that between the CPU and the shader. */
#ifndef MOTE_EFFECT_LOAD_SURFACE_H
#define MOTE_EFFECT_LOAD_SURFACE_H

#include "effect/expr/shader.h"
#include "effect/load/read.h"
#include "effect/tables/tables.h"

/* A name that the file gives: a layer or a var. Each is built when it is first needed. */
typedef struct mote_surface_name {
  const mote_item *item;
  enum { MOTE_NAME_WAITING, MOTE_NAME_BUILDING, MOTE_NAME_BUILT } state;
  mote_parts value;         /* a texel, or a var in part 0 */
  const mote_expr *warp[2]; /* how far a "warp" layer shifts what is read */
} mote_surface_name;

typedef struct mote_surface_builder {
  mote_loader *loader;
  mote_expr_builder *builder;
  const mote_emitter *emitter;
  mote_surface *surface;
  uint32_t salt;
  const mote_expr *u, *v;    /* from 0 to 1, as the keys that are being read see them */
  const mote_expr *flips[2]; /* not 0 for a particle that `flip` mirrors */
  bool is_generated;         /* its mesh is */
  bool in_shape;             /* the mesh is being read, so nothing that depends on it is known */
  const char *circular;      /* the latest name that was asked for while it was being built */

  /* Number 0 is the surface's own texture, and the rest are its layers. */
  mote_surface_name textures[1 + MOTE_MAX_LAYERS];
  mote_layer *layers; /* what the effect keeps of the same */
  int texture_count;
  mote_surface_name vars[MOTE_MAX_VARS];
  int var_count;
} mote_surface_builder;

/* A stock formula, in the language of expressions. It names the variables that follow it:
 *   MOTE_FORMULA(s, "inner + (outer - inner) * v", inner, outer, v) */
#define MOTE_FORMULA(s, text, ...)                                                                 \
  mote_formula((s)->builder, text, #__VA_ARGS__, (const mote_expr *const[]){__VA_ARGS__})
const mote_expr *mote_formula(mote_expr_builder *builder, const char *text, const char *names,
                              const mote_expr *const *nodes);

/* An object of a surface's keys, with the table that says what they are. */
typedef struct mote_surface_keys {
  mote_surface_builder *s;
  const mote_table *table;
  const mote_item *item; /* NULL if it is absent or no object */
  int type;
  uint32_t salt;
} mote_surface_keys;

/* surface_keys.c. A key that is absent gives its default. */
mote_parts mote_read_surface_key(mote_loader *loader, const mote_field *field,
                                 const mote_item *item, uint32_t salt, const mote_expr *along);
/* The object under a key, once its own keys have been checked. */
mote_surface_keys mote_keys_inside(const mote_surface_keys *outer, const char *key);
/* A curve runs along `along`, or through life if that is NULL. */
mote_parts mote_keys_parts(const mote_surface_keys *keys, const char *key, const mote_expr *along);
const mote_expr *mote_keys_number(const mote_surface_keys *keys, const char *key);
unsigned mote_keys_word(const mote_surface_keys *keys, const char *key);

/* surface_names.c */
void mote_surface_list_names(mote_surface_builder *s, const mote_surface_keys *material);
/* These build a texture's texel, or a var, if that has not been done. False for a circle. */
bool mote_surface_need_texture(mote_surface_builder *s, int index);
bool mote_surface_need_var(mote_surface_builder *s, int index);
const mote_expr *mote_surface_fresnel(mote_surface_builder *s);

/* surface_textures.c */
mote_surface_keys mote_surface_texture_keys(mote_surface_builder *s, int index);
void mote_surface_read_texture(mote_surface_builder *s, int index);
/* Whether a texture object has any key that needs a shader. It may be NULL. */
bool mote_texture_is_placed(const mote_item *texture);

/* surface_material.c: the premultiplied colour of a pixel. `fade` is the mesh's. */
mote_parts mote_surface_pixel(mote_surface_builder *s, const mote_surface_keys *material,
                              const mote_expr *fade);

/* surface_meshes.c */
mote_parts mote_surface_shape(const mote_surface_keys *mesh);
const mote_expr *mote_surface_fade(const mote_surface_keys *mesh);
/* The mesh as it is for a middling particle, for renderers that run no shader. */
mote_mesh_ref mote_surface_plain_mesh(const mote_surface_keys *keys, mote_parts shape,
                                      const mote_expr *fade);

#endif
