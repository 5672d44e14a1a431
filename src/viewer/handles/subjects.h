/* What can be selected in the picture, with its outline and the keys that handles can change. */
#ifndef MOTE_VIEWER_HANDLES_SUBJECTS_H
#define MOTE_VIEWER_HANDLES_SUBJECTS_H

#include "sim/outline.h"
#include "stage/stage.h"

typedef enum mote_subject_kind {
  MOTE_SUBJECT_GROUP,
  MOTE_SUBJECT_EMITTER,
  MOTE_SUBJECT_SHAPE,
  MOTE_SUBJECT_BEAM,
  MOTE_SUBJECT_BOUNDS,
  MOTE_SUBJECT_COLLIDER,
  MOTE_SUBJECT_FORCE,
  MOTE_SUBJECT_PROP, /* a model or billboard, or one of its copies */
  MOTE_SUBJECT_LIGHT
} mote_subject_kind;

/* A grip, joined to its row. */
typedef struct mote_subject_key {
  mote_grip grip;
  const mote_field *field;
  const char *path; /* in the merged tree */
  const char *name;
} mote_subject_key;

typedef struct mote_segment {
  mote_vec3 from, to; /* in the world */
} mote_segment;

/* One object of the file as it stands at this instant. Where it has several places, as a capsule or
 * a beam has, each is also a subject by itself, called a point. */
typedef struct mote_subject {
  mote_subject_kind kind; /* a point has its owner's */
  bool is_point;
  int node;  /* -1 for part of the stage */
  int owner; /* the subject that it is part of, which comes before it; or -1 */
  const char *path, *title;
  mote_frame frame; /* from the space of its keys to the world; it has an inverse */
  mote_vec3 pivot;  /* in that space */
  bool flat;        /* it keeps to that space's XY */
  mote_subject_key *keys;
  mote_segment *lines;
  size_t key_count, line_count;
  const mote_stage_prop *prop; /* or NULL: what a click on it would hit, in `body` */
  mote_frame body;             /* for a billboard, X and Y span its picture from its foot */
} mote_subject;

/* Zeroed is empty. Only `prop` and the grips' `value` point into the effect. */
typedef struct mote_subjects {
  mote_subject *items;
  size_t count;
  mote_arena arena;
} mote_subjects;

mote_subjects mote_subjects_list(mote_stage *stage);
void mote_subjects_clear(mote_subjects *subjects);

/* The innermost subject that has the key or object at `path`, or NULL. */
const mote_subject *mote_subjects_find(const mote_subjects *subjects, const char *path);
/* Whether `path` is `outer`, or lies in it. */
bool mote_path_is_within(const char *path, const char *outer);

static inline bool mote_subject_is_node(const mote_subject *subject) {
  return subject->kind <= MOTE_SUBJECT_EMITTER && !subject->is_point;
}

/* Whose knobs and outline stand for it: an emitter's are those of its shape, which comes next. */
static inline const mote_subject *mote_subject_knobbed(const mote_subject *subject) {
  return subject + (subject->kind == MOTE_SUBJECT_EMITTER);
}

static inline mote_vec3 mote_subject_place(const mote_subject *subject) {
  return mote_frame_point(&subject->frame, subject->pivot);
}

/* Its first key of a kind, or NULL; and how many it has. */
const mote_subject_key *mote_subject_key_of(const mote_subject *subject, mote_grip_kind kind);
int mote_subject_count_keys(const mote_subject *subject, mote_grip_kind kind);
/* The turn that its `rotation` gives, if it has one. */
mote_quat mote_subject_rotation(const mote_subject *subject);
uint32_t mote_subject_ink(const mote_subject *subject); /* 0xRRGGBBAA */

/* The frame with its axes made square and 1 long. A mirror stays one. */
mote_frame mote_frame_squared(const mote_frame *frame);

static inline float mote_v3_part(mote_vec3 v, int axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline mote_vec3 mote_v3_axis(int axis) {
  return mote_v3(axis == 0 ? 1.0f : 0.0f, axis == 1 ? 1.0f : 0.0f, axis == 2 ? 1.0f : 0.0f);
}

#endif
