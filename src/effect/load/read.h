/* The stages of a load: merge the files, bind the params, then walk the tables over the tree. */
#ifndef MOTE_EFFECT_LOAD_READ_H
#define MOTE_EFFECT_LOAD_READ_H

#include "effect/load/loader.h"

/* ---- Files and the merge ---- */

/* Reads a file through the hook. The caller releases it. */
bool mote_load_read_file(mote_loader *loader, const char *path, mote_file *file,
                         mote_asset_error *error);
/* Whether the text is an object of this format's version. Reports it if not. */
bool mote_load_recognise(mote_loader *loader, const mote_json *json);
/* The file that an `extends` names, parsed once; or NULL after reporting why not. */
const mote_json *mote_load_extended_file(mote_loader *loader, const mote_item *extends);
/* The tree of the root file. NULL once the load has stopped. */
mote_item *mote_load_merge(mote_loader *loader, const mote_json *json);

/* ---- Names ---- */

void mote_load_bind_params(mote_loader *loader);
void mote_report_set_without_base(mote_loader *loader, const mote_item *set);
/* What a param means in the file that wrote `item`, or NULL. */
const mote_binding *mote_load_binding(mote_loader *loader, const mote_item *item, const char *name);
/* Notes that the param is used, and returns its meaning. */
const mote_expr_symbol *mote_load_use(mote_loader *loader, const mote_binding *binding);
/* A file sees the names that it declares or inherits, but not those that a later patch adds. */
bool mote_scope_sees(const mote_scope *reader, const mote_item *declared);
/* Reports a key that expressions could not name. */
void mote_load_check_name(mote_loader *loader, const mote_item *item);

/* ---- Values. Each gives NULL or false after a mistake, which it has reported ---- */

typedef struct mote_reading {
  mote_loader *loader;
  const mote_field *field;
  double min, max;
  bool constant;          /* expressions may name nothing that changes */
  const mote_expr *along; /* what a curve runs along; NULL for life */
} mote_reading;

typedef struct mote_parts {
  const mote_expr *part[4];
} mote_parts;

typedef bool mote_parts_reader(const mote_reading *reading, const mote_item *item, uint32_t salt,
                               mote_parts *parts);

mote_reading mote_reading_of(mote_loader *loader, const mote_field *field);
/* Whether the key may be random. Reports it if not. */
bool mote_reading_may_draw(const mote_reading *reading, const mote_item *item, const char *what);
/* The salt of the nth thing inside a value. */
uint32_t mote_salt_of_part(uint32_t salt, int index);

bool mote_read_literal(const mote_reading *reading, const mote_item *item, double *value);
const mote_expr *mote_read_expression(const mote_reading *reading, const mote_item *item,
                                      uint32_t salt);
const mote_expr *mote_read_number(const mote_reading *reading, const mote_item *item,
                                  uint32_t salt);
const mote_expr *mote_read_range(const mote_reading *reading, const mote_item *item, uint32_t salt);
/* A param of `count` parts, by name. */
bool mote_read_param_name(const mote_reading *reading, const mote_item *item, int count,
                          mote_parts *parts);

mote_parts_reader mote_read_xyz, mote_read_vector_curve, mote_read_color, mote_read_gradient;
mote_parts_reader mote_read_curve, mote_read_uv;
/* Any of those, by the kind of the row. It may narrow the reading's range. */
bool mote_read_parts(mote_reading *reading, const mote_item *item, uint32_t salt,
                     mote_parts *parts);
/* These two give the row's default, or leave it, after a mistake. */
unsigned mote_read_word(mote_loader *loader, const mote_field *field, const mote_item *item);
bool mote_read_grid(mote_loader *loader, const mote_field *field, const mote_item *item,
                    int grid[2]);
/* A list of keys or a {"keys", "ease", "by"} object, whose values have `count` parts. */
bool mote_read_keys(const mote_reading *reading, const mote_item *item, uint32_t salt,
                    mote_parts_reader *read_value, int count, mote_parts *parts);
bool mote_read_ease(mote_loader *loader, const mote_item *item, mote_expr_ease *ease);
/* Whether text is meant as a colour, even if it is not a valid one. */
bool mote_looks_like_color(mote_loader *loader, const mote_item *item);

/* Reports a builder that has run into a limit. */
void mote_compile_value(const mote_reading *reading, const mote_item *item, const mote_expr *node,
                        mote_value *value);

/* ---- Near misses ---- */

/* Reports a value of the wrong form, with the cure where one is known. */
void mote_report_wrong_type(const mote_reading *reading, const mote_item *item,
                            const char *expected);
/* Cures an object such as {"min": 1, "max": 2} whose keys are just these, in a list's order. */
bool mote_cure_as_list(mote_loader *loader, const mote_item *item, const char *const *keys,
                       int count);
void mote_report_unknown_word(mote_loader *loader, const mote_item *item,
                              const mote_choice *choices, const char *key);
void mote_suggest_choice(mote_loader *loader, const mote_item *item, const char *word,
                         const mote_choice *choices);
/* Reports text that is no colour. */
void mote_report_color_text(mote_loader *loader, const mote_item *item);
/* Reports a list of numbers that has a part above 1, and says whether it did. */
bool mote_report_color_bytes(mote_loader *loader, const mote_item *item);
const char *mote_color_by_name(const char *name); /* its hex form, or NULL */

/* Reports each member that no table has. `type` is -1 where none is known. */
void mote_check_keys(mote_loader *loader, const mote_item *object, const mote_table *const *tables,
                     size_t count, int type);
/* The same for the objects inside values. */
bool mote_check_key_names(mote_loader *loader, const mote_item *object, const char *const *keys,
                          size_t count);

/* Another tool's word for one of ours. */
typedef struct mote_synonym {
  const char *word, *ours;
  bool certain; /* its value means the same */
} mote_synonym;

/* The next synonym after `previous` for this word, ignoring case and underscores; or NULL. */
const mote_synonym *mote_synonym_next(const char *word, const mote_synonym *previous);

/* Whether typed text is this lower-case word, compared in the same way. */
bool mote_spells(const char *typed, const char *word, size_t length);
bool mote_begins_word(const char *typed, const char *word,
                      size_t length); /* or its first four on */

/* As a synonym, but for words that mean this only in certain places. It has `ours` or `help`. */
typedef struct mote_advice {
  const char *places, *words; /* with spaces between them */
  const char *ours;
  bool certain;
  const char *help;
} mote_advice;

/* `place` is a table's name for a key, a key and "=" for its value, or NULL for any. */
const mote_advice *mote_advice_next(const char *place, const char *word,
                                    const mote_advice *previous);

/* ---- Assets ---- */

/* The path that text means, joined to its file's folder; or NULL after reporting it. */
const char *mote_read_path(mote_loader *loader, const mote_item *item, const char *key);
/* `item` is where a failure is reported, and `path` may be NULL. */
mote_image_ref mote_load_image(mote_loader *loader, const mote_item *item, const char *path);
mote_mesh_ref mote_load_mesh(mote_loader *loader, const mote_item *item, const char *path);
mote_sound_ref mote_load_sound(mote_loader *loader, const mote_item *item, const char *path);
/* The .fga file that `item` names, read once; or NULL after reporting why not. */
const struct mote_vector_field *mote_load_vector_field(mote_loader *loader, const mote_item *item,
                                                       const char *key);
void mote_report_unreadable(mote_loader *loader, const mote_item *item, const char *path,
                            const mote_asset_error *error, mote_code code);
void mote_release_assets(mote_effect *effect);

const mote_texture *mote_read_texture(mote_loader *loader, const mote_field *field,
                                      const mote_item *item);
const mote_texture *mote_default_texture(mote_loader *loader, const mote_field *field);

/* ---- Surfaces ---- */

/* Works out how an emitter and its trail are drawn, once its other keys are read. */
void mote_load_surfaces(mote_loader *loader, const mote_item *item, mote_emitter *emitter);

/* The names that only a surface's expressions have. A material's own hide the emitter's vars and
 * the params, which hide those of the point. */
bool mote_surface_resolve_own(struct mote_surface_builder *s, const mote_item *reader,
                              const char *name, mote_expr_symbol *symbol);
bool mote_surface_resolve_point(struct mote_surface_builder *s, const char *name,
                                mote_expr_symbol *symbol);
/* One of those names; or NULL, with their number taken from the index. */
const char *mote_surface_name_at(const struct mote_surface_builder *s, int *index);
/* Reports an unknown name that has to do with surfaces, and says whether it did. */
bool mote_surface_explain_name(mote_loader *loader, const mote_item *item, mote_span span,
                               const char *name);

/* ---- The walk ---- */

/* Fills a struct from the rows, without checking for other keys. `item` may be NULL. */
void mote_read_rows(mote_loader *loader, const mote_table *table, const mote_item *item,
                    void *object, uint32_t salt);
/* Checks the keys, reads the rows and finishes. `field` holds the table. */
void mote_read_object(mote_loader *loader, const mote_field *field, const mote_item *item,
                      void *object, uint32_t salt);
/* Checks the keys of an object whose rows fill no struct. Returns its type, or -1. */
int mote_check_object(mote_loader *loader, const mote_table *table, const mote_item *item);
/* Whether a present item is an object. Reports it if not. */
bool mote_expect_object(mote_loader *loader, const mote_field *field, const mote_item *item);

/* Fills the one to four values of a numeric row, with its default if `item` is NULL. */
void mote_read_values(mote_loader *loader, const mote_field *field, const mote_item *item,
                      mote_value *values, uint32_t salt);

/* Whether an emitter, or every one in a group, is `flat`. */
bool mote_item_is_flat(const mote_item *node);
void mote_load_list_nodes(mote_loader *loader, const mote_item *root);
void mote_load_read_nodes(mote_loader *loader);
void mote_load_order_events(mote_loader *loader);
/* targets.c: once the events are in order. */
void mote_load_list_targets(mote_loader *loader);

#endif
