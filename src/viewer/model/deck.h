/* What is on show: the scene, its clock and its camera, kept in step with the worker. No GL. */
#ifndef MOTE_VIEWER_MODEL_DECK_H
#define MOTE_VIEWER_MODEL_DECK_H

#include "viewer/model/transport.h"
#include "viewer/model/worker.h"

typedef struct mote_deck {
  mote_worker *worker;
  char *path; /* NULL until a file is opened */
  mote_status status;
  unsigned orders_given, opening_order, opening_jump;
  mote_scene *scene; /* never NULL, but it has no effect until one has loaded */
  unsigned scene_jump;
  unsigned scenes; /* received so far */
  mote_cue cue;
  mote_transport transport;
  bool seed_locked; /* else each replay draws anew */
  bool swinging;
  float swing_radius; /* metres */
  mote_vec3 anchor;   /* where the instance has been dragged to */
  mote_strings muted; /* paths of emitters and groups */
  mote_strings soloed;
  bool changed;          /* the picture needs drawing; whoever draws it clears this */
  double update_seconds; /* that the last advance spent simulating */
} mote_deck;

void mote_deck_start(mote_deck *deck, const mote_load_options *options, const mote_play *play,
                     void (*wake)(void));
void mote_deck_stop(mote_deck *deck);
void mote_deck_open(mote_deck *deck, const char *path, double time);
void mote_deck_order(mote_deck *deck, mote_order_kind kind, const mote_change *change);

/* Takes what the worker has finished. Returns whether there was anything. */
bool mote_deck_collect(mote_deck *deck);
void mote_deck_advance(mote_deck *deck, double elapsed);
/* Tells the scene and the worker of changes to `cue`. */
void mote_deck_sync(mote_deck *deck);

const mote_effect *mote_deck_effect(const mote_deck *deck);     /* of the scene, or NULL */
const mote_document *mote_deck_document(const mote_deck *deck); /* the newest, or NULL */
bool mote_deck_is_running(const mote_deck *deck);
/* The worker has yet to catch up with an order or a jump. */
bool mote_deck_is_waiting(const mote_deck *deck);

/* The picture at a time is always the same, however it was reached. */
void mote_deck_seek(mote_deck *deck, double time);
void mote_deck_step(mote_deck *deck, int steps);
void mote_deck_set_seed(mote_deck *deck, uint32_t seed);
void mote_deck_reroll(mote_deck *deck);
void mote_deck_set_param(mote_deck *deck, const mote_param *param, const float values[4]);
/* The row of `stage.keys` for a key, or NULL. */
const mote_stage_key *mote_deck_binding(const mote_deck *deck, const char *key);
/* Acts on it, and returns the param that it nudged, or NULL. */
const mote_param *mote_deck_press(mote_deck *deck, const char *key);

void mote_deck_set_view(mote_deck *deck, const mote_view *view);
void mote_deck_frame(mote_deck *deck);
void mote_deck_place(mote_deck *deck, mote_vec3 anchor);
void mote_deck_toggle_swing(mote_deck *deck);

/* `list` is `muted` or `soloed`. */
void mote_deck_toggle(mote_deck *deck, mote_strings *list, const char *path);
bool mote_deck_lists(const mote_strings *list, const char *path);
bool mote_deck_shows(const mote_deck *deck, const mote_effect *effect, int node);

#endif
