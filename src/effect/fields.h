/* The field table: one row for each key of the format. The loader, the schema, the reference page,
 * `mote explain` and the inspector all walk it. */
#ifndef MOTE_EFFECT_FIELDS_H
#define MOTE_EFFECT_FIELDS_H

#include "effect/effect.h"

#include <math.h>

/* The largest magnitude of any number, which keeps products of a few of them finite as floats. */
#define MOTE_HUGE 1e9

/* A colour, or an image when `image.path` is set. */
typedef struct mote_backdrop {
  mote_value4 color;
  mote_image_ref image;
} mote_backdrop;

/* Each kind, with the type of the member that it fills. */
typedef enum mote_field_kind {
  MOTE_FIELD_NUMBER,       /* mote_value */
  MOTE_FIELD_RANGE,        /* mote_value; read through life, it may also be a curve of pairs */
  MOTE_FIELD_CURVE,        /* mote_value */
  MOTE_FIELD_SWITCH,       /* mote_value: true, false or an expression */
  MOTE_FIELD_VECTOR,       /* mote_value3; its parts may be ranges unless it is read each step */
  MOTE_FIELD_UV,           /* never stored: a pair of ranges, or a curve for each of u and v */
  MOTE_FIELD_VECTOR_CURVE, /* mote_value3 */
  MOTE_FIELD_COLOR,        /* mote_value4 */
  MOTE_FIELD_GRADIENT,     /* mote_value4 */
  MOTE_FIELD_CONSTANT,     /* double: no expression */
  MOTE_FIELD_INTEGER,      /* int: no expression */
  MOTE_FIELD_BOOL,         /* bool */
  MOTE_FIELD_ENUM,         /* an enum whose values number `choices` from 0 */
  MOTE_FIELD_TEXT,         /* const char *; `default_text` when absent */
  MOTE_FIELD_TEXTURE,      /* const mote_texture *; `default_text` when absent, or NULL */
  MOTE_FIELD_IMAGE,        /* mote_image_ref */
  MOTE_FIELD_MESH,         /* mote_mesh_ref; with a `table`, also an object of that */
  MOTE_FIELD_VECTOR_FIELD, /* const mote_vector_field *, or NULL */
  MOTE_FIELD_SOUND,        /* mote_sound_ref */
  MOTE_FIELD_BACKDROP,     /* mote_backdrop */
  MOTE_FIELD_OBJECT,       /* the struct of `table`, in place */
  MOTE_FIELD_OPTIONAL,     /* a pointer to one, NULL when absent; `true` stands for {} */
  MOTE_FIELD_LIST,         /* a pointer to an array of them, and an int at `count_offset` */
  MOTE_FIELD_MAP,          /* as a list, from named entries; each starts with `const char *name` */
  /* Read by the `finish` of the table that holds them, or before the walk. */
  MOTE_FIELD_POINTS,   /* a list of vectors */
  MOTE_FIELD_AXES,     /* letters out of "xyz" */
  MOTE_FIELD_GRID,     /* two whole numbers */
  MOTE_FIELD_PATH,     /* a file */
  MOTE_FIELD_PATHS,    /* a list of files */
  MOTE_FIELD_ANY,      /* a number, vector or colour */
  MOTE_FIELD_VARS,     /* names for ranges */
  MOTE_FIELD_PARAMS,   /* names for objects of `table` */
  MOTE_FIELD_BINDINGS, /* names for numbers, vectors or colours */
  MOTE_FIELD_EMITTERS  /* names for emitters and groups */
} mote_field_kind;

/* When a key is read, which decides what its expressions may name. */
typedef enum mote_when {
  MOTE_WHEN_STEP,
  MOTE_WHEN_DRAW, /* once for each burst or event: as each step, with random draws */
  MOTE_WHEN_BIRTH,
  MOTE_WHEN_LIFE,
  MOTE_WHEN_LENGTH, /* along a trail */
  MOTE_WHEN_VERTEX, /* as through life, and for each point of a generated mesh */
  MOTE_WHEN_PIXEL   /* as through life, and for each point of a surface */
} mote_when;

enum {
  MOTE_FIELD_REQUIRED = 1 << 0,
  MOTE_FIELD_WHOLE = 1 << 1,      /* a literal must be a whole number, unless it is a range */
  MOTE_FIELD_LONE = 1 << 2,       /* one number serves for every part of a vector */
  MOTE_FIELD_PAIR = 1 << 3,       /* a vector that normally has two parts; an enum that may */
  MOTE_FIELD_LOG = 1 << 4,        /* a slider should be logarithmic */
  MOTE_FIELD_NONZERO = 1 << 5,    /* a literal vector needs a direction */
  MOTE_FIELD_UNSTORED = 1 << 6,   /* checked, but it fills no member */
  MOTE_FIELD_NO_DEFAULT = 1 << 7, /* leaving it out is unlike any value: see `default_note` */
  MOTE_FIELD_FACTOR = 1 << 8,     /* a vector of two parts has z = 1 */
  /* On an OPTIONAL row: any value but an object of its keys stands for the first of them. On a MAP
   * row: the entries are textures, so that a path stands for one. */
  MOTE_FIELD_SHORTHAND = 1 << 9,
  MOTE_FIELD_LATE_DEFAULT = 1 << 10 /* a texture whose default is left to `finish` */
};

/* The type of a member that only the tools read. Where size matters and effects are only played,
 * it keeps nothing of what it is given, so the text or function is left out of the program. */
#ifdef MOTE_PLAYS_ONLY
#define MOTE_FOR_TOOLS(type) bool
#else
#define MOTE_FOR_TOOLS(type) type
#endif

/* A list of these ends with a NULL name. */
typedef struct mote_choice {
  const char *name;
  MOTE_FOR_TOOLS(const char *) help;
} mote_choice;

typedef struct mote_table mote_table;

typedef struct mote_field {
  const char *key;
  mote_field_kind kind;
  mote_when when;
  size_t offset, count_offset;
  unsigned flags;
  unsigned types;           /* in a typed table, a bit for each type that has the key; 0 is all */
  double initial[4];        /* the default of a number, bool or enum, or of each part */
  const char *default_text; /* the default of a text or texture */
  const char *default_note; /* the default in words, where it is no plain value */
  double min, max;          /* hard range; both 0 is plus or minus MOTE_HUGE */
  double slider_min, slider_max;
  const char *unit;                  /* or NULL */
  const char *section;               /* starts a section, which lasts until the next one */
  MOTE_FOR_TOOLS(const char *) help; /* whole sentences, with `code` in backticks */
  const char *example;               /* a value in JSON, or NULL */
  const char
      *instead; /* on a required row: a key that may be given in its place, but not as well */
  /* An enum's values. On other kinds, words that may stand for a value, for `finish` to act on. */
  const mote_choice *choices;
  const mote_table *table;
} mote_field;

typedef struct mote_loader mote_loader;
typedef struct mote_item mote_item;

/* The rows that one type adds to a typed table, from the descriptor of a force, collider or shape.
 */
typedef struct mote_type_keys {
  const mote_field *fields;
  size_t field_count;
  /* Or NULL. Runs after the table's own. */
  void (*finish)(mote_loader *loader, const mote_item *item, void *object);
} mote_type_keys;

struct mote_table {
  const char *name; /* such as "force" */
  const mote_field *fields;
  size_t field_count;
  size_t size; /* of the struct */
  /* The first row is the enum `type`, and rows may repeat a key for different `types`. */
  bool typed;
  /* Or NULL. The further rows of each type, ending with NULL. Those are not in `fields`, so go
   * through a table that may be typed with mote_rows_of. */
  const mote_type_keys *const *type_keys;
  /* Or NULL. Runs once the rows are read, even after errors; see effect/load/loader.h. `item` is
   * NULL for an absent MOTE_FIELD_OBJECT. */
  void (*finish)(mote_loader *loader, const mote_item *item, void *object);
};

#define MOTE_TYPE_BIT(type) (1u << (unsigned)(type))
#define MOTE_OWN_ROW (~0u) /* the `types` of a row in a mote_type_keys */
#define MOTE_TABLE_ROWS(rows) .fields = (rows), .field_count = MOTE_COUNT_OF(rows)

/* The member type of each kind, so that a row which names the wrong member does not compile. */
#define MOTE_MEMBER_NUMBER mote_value
#define MOTE_MEMBER_RANGE mote_value
#define MOTE_MEMBER_CURVE mote_value
#define MOTE_MEMBER_SWITCH mote_value
#define MOTE_MEMBER_VECTOR mote_value3
#define MOTE_MEMBER_VECTOR_CURVE mote_value3
#define MOTE_MEMBER_COLOR mote_value4
#define MOTE_MEMBER_GRADIENT mote_value4
#define MOTE_MEMBER_CONSTANT double
#define MOTE_MEMBER_INTEGER int
#define MOTE_MEMBER_BOOL bool
#define MOTE_MEMBER_ENUM MOTE_GENERIC_ENUM
#define MOTE_MEMBER_TEXT const char *
#define MOTE_MEMBER_TEXTURE const mote_texture *
#define MOTE_MEMBER_IMAGE mote_image_ref
#define MOTE_MEMBER_MESH mote_mesh_ref
#define MOTE_MEMBER_VECTOR_FIELD const struct mote_vector_field *
#define MOTE_MEMBER_SOUND mote_sound_ref
#define MOTE_MEMBER_BACKDROP mote_backdrop

/* Starts a row: {MOTE_ROW("size", RANGE, mote_emitter, size), .initial = {0.25}, .help = "..."} */
#define MOTE_ROW(name, field_kind, owner, member)                                                  \
  .key = (name), .kind = MOTE_FIELD_##field_kind,                                                  \
  .offset = _Generic(((owner *)0)->member, MOTE_MEMBER_##field_kind                                \
                     : offsetof(owner, member))

/* Starts an OBJECT or OPTIONAL row. */
#define MOTE_ROW_NESTED(name, field_kind, owner, member, nested)                                   \
  .key = (name), .kind = MOTE_FIELD_##field_kind, .offset = offsetof(owner, member),               \
  .table = &(nested)

/* Starts a LIST or MAP row. */
#define MOTE_ROW_MANY(name, field_kind, owner, member, count, nested)                              \
  MOTE_ROW_NESTED(name, field_kind, owner, member, nested), .count_offset = offsetof(owner, count)

#define MOTE_LIMITS(low, high) .min = (low), .max = (high)
#define MOTE_AT_LEAST(low) MOTE_LIMITS(low, MOTE_HUGE)
#define MOTE_SLIDER(low, high) .slider_min = (low), .slider_max = (high)

/* An emitter takes the node and emitter keys, and a group the node and group keys. The object at
 * the top of a file is one of those, with the root keys as well. */
extern const mote_table mote_root_table, mote_node_table, mote_group_table, mote_emitter_table;
extern const mote_table mote_texture_table; /* the object form of a texture */
extern const mote_table mote_stage_table;   /* fills a mote_stage_def */
extern const mote_table mote_budget_table;  /* a row for each mote_measure, and then `speed` */
extern const mote_choice mote_eases[];      /* of a curve and its keys */

/* The row for `key`, or NULL. `type` is ignored unless the table is typed; -1 matches any. */
const mote_field *mote_table_find(const mote_table *table, const char *key, int type);
/* Whether a type has this row, or one with the same key and meaning. True for type -1. */
bool mote_field_applies(const mote_table *table, const mote_field *field, int type);

/* Goes through the rows of one type, or with -1 through all the different rows:
 *   for (mote_rows rows = mote_rows_of(table, type); mote_rows_next(&rows);) ... rows.field ... */
typedef struct mote_rows {
  const mote_field *field;
  const mote_table *table;
  int type, owner; /* the type that is wanted, and the one whose rows are being gone through */
  size_t next, next_own; /* in the table's rows, and in the owner's */
} mote_rows;

static inline mote_rows mote_rows_of(const mote_table *table, int type) {
  return (mote_rows){.table = table, .type = type};
}

bool mote_rows_next(mote_rows *rows);

/* These read a struct that `table` has filled. Its type is -1 if the table is not typed. */
int mote_object_type(const mote_table *table, const void *object);
/* The mote_field_part_count values of a row, or NULL if it holds something else. */
const mote_value *mote_field_values(const mote_field *field, const void *object);
/* The same by key; NULL also if the object's type has no such key. */
const mote_value *mote_object_values(const mote_table *table, const void *object, const char *key);
/* The MOTE_READS bits of all its values, those of nested objects aside. */
uint32_t mote_object_reads(const mote_table *table, const void *object);

/* Whether a RANGE row also takes a curve of pairs. */
static inline bool mote_field_takes_curves(const mote_field *field) {
  return field->when == MOTE_WHEN_LIFE || field->when >= MOTE_WHEN_VERTEX;
}
/* How many mote_values a row holds, for the kinds up to MOTE_FIELD_GRADIENT. */
int mote_field_part_count(const mote_field *field);
/* The index of a word in a list of choices, or -1. `choices` may be NULL. */
int mote_choice_find(const mote_choice *choices, const char *name);
void mote_field_limits(const mote_field *field, double *min, double *max);
/* The section that a row is in, or "". */
const char *mote_field_section(const mote_table *table, const mote_field *field);
/* Writes the default as JSON. False, with an empty buffer, if it is no plain value. */
bool mote_field_default_json(const mote_field *field, char *buffer, size_t size);

/* The row for a key of an emitter or group, in whichever of the four tables has it; or NULL. */
const mote_field *mote_node_field(const char *key, bool is_group);
const mote_table *mote_node_table_of(const char *key, bool is_group); /* that table, or NULL */

/* Visits every row of the format, each before the rows nested in it. */
typedef struct mote_field_path {
  const struct mote_field_path *parent; /* NULL for a key of an emitter, group or file */
  const mote_table *table;
  const mote_field *field;
} mote_field_path;

void mote_fields_visit(void (*visit)(void *user, const mote_field_path *path), void *user);

#endif
