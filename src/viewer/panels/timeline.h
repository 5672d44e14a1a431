/* The parts of the timeline. Each frame it draws the tracks, which list their grips, then lets the
 * pointer act on those, and draws the ruler last, with the readout of any drag. */
#ifndef MOTE_VIEWER_PANELS_TIMELINE_H
#define MOTE_VIEWER_PANELS_TIMELINE_H

#include "edit/retime.h"
#include "viewer/model/recorder.h"
#include "viewer/panels/panels.h"

/* Seconds. A lifetime or an end that the keys cannot bound below this is found by a run. */
#define MOTE_UNBOUNDED 600.0

/* Where times are on the screen. */
typedef struct mote_ruler {
  float x, width;
  double begin, length; /* seconds */
} mote_ruler;

/* These keep to the ruler's ends. */
float mote_ruler_x(const mote_ruler *ruler, double time);
double mote_ruler_time(const mote_ruler *ruler, float x);
bool mote_ruler_shows(const mote_ruler *ruler, double time);
/* A round number of seconds that takes at least this many points. */
double mote_ruler_step(const mote_ruler *ruler, float points);
/* Pauses at the step that is nearest to `x`. */
void mote_timeline_seek(mote_app *app, const mote_ruler *ruler, float x);

/* A place where a mark can be taken hold of. One that repeats has several. */
typedef struct mote_mark_grip {
  mote_mark mark;
  mote_rect rect;
  double time;
  const char *title; /* or NULL for its node's name */
} mote_mark_grip;

/* A selected bar, burst or cue, by the path of its node, which outlasts a reload. */
typedef struct mote_pick {
  mote_mark_kind kind;
  int index;
  char *path;
} mote_pick;

typedef enum mote_track_gesture {
  MOTE_TRACKS_IDLE,
  MOTE_TRACKS_PRESSED, /* on a grip, and not moved yet */
  MOTE_TRACKS_MOVING,
  MOTE_TRACKS_BOXING,
  MOTE_TRACKS_SPENT /* refused or cancelled, until the button is let go */
} mote_track_gesture;

/* What the timeline keeps from one frame to the next. */
typedef struct mote_timeline {
  mote_recorder *recorder; /* NULL until an effect needs a run */
  mote_pick *picks;
  size_t pick_count;
  unsigned selection_seen, selection_shown; /* see mote_outliner */

  double fitted_length; /* of the ruler, as chosen to suit the effect */
  unsigned fitted_to;   /* the opening of the file that it was chosen for */
  double recorded_end;  /* when the last particle died, if a run came to an end; or else 0 */

  mote_track_gesture gesture;
  mote_ruler ruler; /* it holds still during a gesture */
  mote_point from;
  mote_mark_grip grabbed;
  char *grabbed_path;
  bool was_picked; /* before the press */
  /* While moving. The marks are those of `origin`, the document that the drag began with. */
  mote_loaded *origin;
  mote_mark *marks;
  size_t mark_count;
  double *magnets; /* times that the grabbed mark snaps to */
  size_t magnet_count;
} mote_timeline;

/* The tracks as they are drawn in this frame. */
typedef struct mote_tracks {
  mote_app *app;
  mote_ruler ruler;
  mote_rect rect;
  const mote_effect *effect;
  mote_mark_grip *grips; /* of the rows that show; where two overlap, the later is on top */
  size_t grip_count, grip_capacity;
  const char *readout; /* or NULL */
  double readout_time;
} mote_tracks;

mote_timeline *mote_timeline_create(void);
void mote_timeline_destroy(mote_timeline *timeline);

void mote_tracks_draw(mote_tracks *tracks);
/* Before they are drawn: picks the bars of the nodes that another panel has selected. */
void mote_tracks_follow_selection(mote_tracks *tracks);
bool mote_tracks_is_picked(const mote_tracks *tracks, mote_mark mark);
/* After they are drawn. */
void mote_tracks_handle(mote_tracks *tracks);

/* Removes the picked bursts and cues. False if there are none, or a bar is picked too. */
bool mote_timeline_remove_picked(mote_app *app, const mote_document *document);

#endif
