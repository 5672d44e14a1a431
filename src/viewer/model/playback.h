/* What is on show: the stage, its clock and its camera, kept in step with the worker. No GL. */
#ifndef MOTE_VIEWER_MODEL_PLAYBACK_H
#define MOTE_VIEWER_MODEL_PLAYBACK_H

#include "viewer/model/transport.h"
#include "viewer/model/worker.h"

/* The window's side of the open effect. It owns the stage on show and advances it frame by frame.
 * Whatever takes longer, such as a load or a seek, is asked of the worker, and the old stage stays
 * on show until the new one arrives. Orders and jumps are numbered, so that an answer to an earlier
 * request can be told from the answer to the latest. */
typedef struct mote_playback {
  mote_worker *worker;
  char *path; /* NULL until a file is opened */
  mote_status status;
  unsigned orders_given;
  unsigned opening_order, opening_jump; /* anything older belongs to the previous file */
  mote_stage *stage;                    /* never NULL, but it has no effect until one has loaded */
  unsigned stage_jump;                  /* the `settings.jump` that it was built for */
  unsigned stages;                      /* received so far */
  mote_stage_settings settings;
  mote_transport transport;
  bool seed_locked;   /* else each replay has a new seed */
  bool swinging;      /* the instance circles `anchor`, to show how it looks in motion */
  float swing_radius; /* metres */
  mote_vec3 anchor;   /* where the instance has been dragged to */
  mote_strings muted; /* paths of emitters and groups */
  mote_strings soloed;
  char *alone;           /* or NULL: the path of the layer that is shown by itself */
  bool changed;          /* the picture needs drawing; whoever draws it clears this */
  double update_seconds; /* how long the last advance spent simulating */
} mote_playback;

void mote_playback_start(mote_playback *playback, const mote_load_options *options,
                         const mote_play *play, void (*wake)(void));
void mote_playback_stop(mote_playback *playback);
void mote_playback_open(mote_playback *playback, const char *path, double time);
void mote_playback_order(mote_playback *playback, mote_order_kind kind, const mote_change *change);

/* Takes what the worker has finished. Returns whether there was anything. */
bool mote_playback_collect(mote_playback *playback);
void mote_playback_advance(mote_playback *playback, double elapsed);
/* Tells the stage and the worker of changes to `settings`. */
void mote_playback_sync(mote_playback *playback);

/* The effect on show, and the newest good document, which may be ahead of it. Both may be NULL. */
const mote_effect *mote_playback_effect(const mote_playback *playback);
const mote_document *mote_playback_document(const mote_playback *playback);
bool mote_playback_is_running(const mote_playback *playback);
/* The worker has yet to catch up with an order or a jump. */
bool mote_playback_is_waiting(const mote_playback *playback);

/* The picture at a time is always the same, however it was reached. */
void mote_playback_seek(mote_playback *playback, double time);
void mote_playback_step(mote_playback *playback, int steps);
/* Allows a thinned effect more work. */
void mote_playback_show_more(mote_playback *playback);
void mote_playback_set_seed(mote_playback *playback, uint32_t seed);
void mote_playback_reroll(mote_playback *playback);
void mote_playback_set_param(mote_playback *playback, const mote_param *param,
                             const float values[4]);
/* The row of `stage.keys` for a key, or NULL. */
const mote_stage_key *mote_playback_binding(const mote_playback *playback, const char *key);
/* Does what that row says, and returns the param that it changed, or NULL. */
const mote_param *mote_playback_press(mote_playback *playback, const char *key);

void mote_playback_set_view(mote_playback *playback, const mote_view *view);
void mote_playback_frame(mote_playback *playback);
void mote_playback_place(mote_playback *playback, mote_vec3 anchor);
void mote_playback_toggle_swing(mote_playback *playback);

/* `list` is `muted` or `soloed`. */
void mote_playback_toggle(mote_playback *playback, mote_strings *list, const char *path);
/* Shows one layer or texture, and only its emitter, until it is given NULL or the layer goes. */
void mote_playback_show_alone(mote_playback *playback, const char *path);
bool mote_playback_lists(const mote_strings *list, const char *path);
bool mote_playback_shows(const mote_playback *playback, const mote_effect *effect, int node);

#endif
