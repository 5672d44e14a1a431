/* Plays the effect on a thread of its own, with no drawing, to find when its events happen. Only a
 * run can tell: a hit, say, depends on where each particle flies. */
#ifndef MOTE_VIEWER_MODEL_RECORDER_H
#define MOTE_VIEWER_MODEL_RECORDER_H

#include "viewer/model/stage_settings.h"

typedef struct mote_stretch {
  double from, to; /* seconds */
} mote_stretch;

typedef struct mote_stretches {
  mote_stretch *items; /* in order */
  size_t count;
} mote_stretches;

/* Times are those of the ends of steps. */
typedef struct mote_node_record {
  mote_stretches births; /* of an emitter: the runs of steps in which it had any */
  mote_stretches starts; /* of a target of `play` or `carry`: each step in which a copy began */
  double last_alive;     /* of an emitter: the last step that left it any particles */
  double delay;          /* the node's own, in this run */
} mote_node_record;

typedef struct mote_record {
  mote_effect *effect; /* holds a reference */
  double until;        /* seconds that were played; infinite if the effect had finished */
  mote_node_record *nodes;
} mote_record;

typedef struct mote_recorder mote_recorder;

/* `wake` is called, on the recorder's thread, when a record is ready. */
mote_recorder *mote_recorder_start(void (*wake)(void));
void mote_recorder_stop(mote_recorder *recorder);

/* Asks for a run as far as `until` seconds, unless the last one asked for will do. Returns the
 * latest record, or NULL; it may be of an earlier effect, and lasts until the next call. A run that
 * is slow stops short. */
const mote_record *mote_recorder_ask(mote_recorder *recorder, mote_effect *effect,
                                     const mote_stage_settings *settings, double until);

#endif
