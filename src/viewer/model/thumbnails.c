#include "viewer/model/thumbnails.h"

#include "base/builtins.h"
#include "os/background.h"
#include "os/heap.h"
#include "os/platform.h"
#include "project/file_kind.h"
#include "project/watch.h"
#include "viewer/model/portrait.h"

#include <stdlib.h>
#include <string.h>

#define POLL_INTERVAL 0.5 /* seconds; longer than a save takes to settle */

typedef struct slot {
  char *path;           /* NULL while the slot is free */
  mote_thumbnail shown; /* the window's own */
  mote_thumbnail made;  /* waiting for the window, if `has_news` */
  mote_watch *watch;    /* the thread's own */
  uint64_t turn;        /* when it was last asked for */
  bool has_news, stale;
} slot;

/* Each request takes the next turn, so the slots on show are those whose turn came in the last
 * frame or since, and the least recently used is the one with the lowest. All is under the lock,
 * but the thread may read the path and use the watch of the slot `in_hand` without it. */
struct mote_thumbnails {
  mote_load_options options;
  mote_thumbnail_hooks hooks;
  mote_background background;
  slot slots[MOTE_THUMBNAILS_KEPT];
  const slot *in_hand;
  uint64_t turns, last_frame, this_frame; /* the turns so far, and before each frame */
  uint64_t versions;
};

static bool is_on_show(const mote_thumbnails *thumbnails, const slot *s) {
  return s->turn > thumbnails->last_frame;
}

static void clear(slot *s) {
  free(s->path);
  free(s->shown.pixels);
  free(s->made.pixels);
  mote_watch_destroy(s->watch);
  *s = (slot){0};
}

/* A model is shown as one lit particle, a little turned. */
static mote_effect *load(const char *path, const mote_load_options *options, mote_report **report) {
  if (mote_file_kind_of(path) != MOTE_FILE_MODEL && !mote_starts_with(path, MOTE_BUILTIN_PREFIX)) {
    return mote_effect_load(path, options, report);
  }
  mote_text text = {0};
  mote_text_add(&text, "{\"bursts\": [{\"count\": 1}], \"lifetime\": 0.2, \"size\": 1, \"lit\": 1, "
                       "\"blend\": \"opaque\", \"tilt\": [12, -30, 0], \"stage\": {\"sun\": {}, "
                       "\"background\": \"#565b66\"}, "
                       "\"mesh\": ");
  mote_text_add_json(&text, path);
  mote_text_add(&text, "}");
  mote_effect *effect =
      mote_effect_load_memory(text.data, text.length, "model.json", options, report);
  mote_text_destroy(&text);
  return effect;
}

static mote_thumbnail make(mote_thumbnails *thumbnails, const slot *s) {
  mote_report *report = NULL;
  mote_watch_begin(s->watch);
  mote_watch_add(s->watch, s->path);
  mote_effect *effect = load(s->path, &thumbnails->options, &report);
  mote_watch_add_report(s->watch, report);
  mote_watch_end(s->watch);
  mote_report_destroy(report);
  if (!effect) {
    return (mote_thumbnail){.broken = true};
  }
  mote_stage *stage = mote_portrait_pose(effect, &thumbnails->background.stopping);
  uint8_t *pixels = mote_heap_array((size_t)MOTE_THUMBNAIL_SIDE * MOTE_THUMBNAIL_SIDE, 4);
  if (!stage || !thumbnails->hooks.paint(thumbnails->hooks.user, stage, pixels)) {
    free(pixels);
    pixels = NULL;
  }
  mote_stage_destroy(stage);
  mote_effect_release(effect);
  return (mote_thumbnail){pixels, ++thumbnails->versions, false};
}

/* These three are called, and return, with the lock held. */

static void remake(mote_thumbnails *thumbnails, slot *s) {
  thumbnails->in_hand = s;
  mote_lock_release(&thumbnails->background.lock);
  mote_thumbnail made = make(thumbnails, s);
  mote_lock_acquire(&thumbnails->background.lock);
  thumbnails->in_hand = NULL;
  free(s->made.pixels);
  s->made = made;
  s->has_news = true;
  s->stale = false;
  thumbnails->hooks.wake();
}

/* A file is made again once it has stopped changing, so a run of edits costs one picture. */
static void poll_files(mote_thumbnails *thumbnails) {
  for (slot *s = thumbnails->slots; s < thumbnails->slots + MOTE_THUMBNAILS_KEPT; s++) {
    if (is_on_show(thumbnails, s) && !s->stale) {
      thumbnails->in_hand = s;
      mote_lock_release(&thumbnails->background.lock);
      bool saved = mote_watch_poll(s->watch, mote_clock_seconds()) == MOTE_WATCH_SETTLED;
      mote_lock_acquire(&thumbnails->background.lock);
      thumbnails->in_hand = NULL;
      s->stale = saved;
    }
  }
}

/* The first on show that needs making, or NULL. */
static slot *next_due(mote_thumbnails *thumbnails, bool *any_on_show) {
  slot *next = NULL;
  for (slot *s = thumbnails->slots; s < thumbnails->slots + MOTE_THUMBNAILS_KEPT; s++) {
    *any_on_show |= is_on_show(thumbnails, s);
    if (is_on_show(thumbnails, s) && s->stale && (!next || s->turn < next->turn)) {
      next = s;
    }
  }
  return next;
}

static void run(void *context) {
  mote_thumbnails *thumbnails = context;
  mote_lock *lock = &thumbnails->background.lock;
  double poll_at = 0;
  mote_lock_acquire(lock);
  while (!thumbnails->background.stopping) {
    bool any_on_show = false;
    slot *next = next_due(thumbnails, &any_on_show);
    double wait = poll_at - mote_clock_seconds();
    if (next) {
      remake(thumbnails, next);
    } else if (!any_on_show) {
      mote_lock_wait(lock);
    } else if (wait > 0) {
      mote_lock_wait_for(lock, wait);
    } else {
      poll_files(thumbnails);
      poll_at = mote_clock_seconds() + POLL_INTERVAL;
    }
  }
  mote_lock_release(lock);
}

mote_thumbnails *mote_thumbnails_start(const mote_load_options *options,
                                       mote_thumbnail_hooks hooks) {
  mote_thumbnails *thumbnails = mote_heap_array(1, sizeof *thumbnails);
  thumbnails->options = *options;
  thumbnails->hooks = hooks;
  mote_background_init(&thumbnails->background);
  if (!mote_background_start(&thumbnails->background, run, thumbnails)) {
    mote_heap_exhausted();
  }
  return thumbnails;
}

void mote_thumbnails_stop(mote_thumbnails *thumbnails) {
  if (thumbnails) {
    mote_background_stop(&thumbnails->background);
    for (int i = 0; i < MOTE_THUMBNAILS_KEPT; i++) {
      clear(&thumbnails->slots[i]);
    }
    free(thumbnails);
  }
}

/* NULL if every slot is on show. */
static slot *slot_for(mote_thumbnails *thumbnails, const char *path) {
  slot *oldest = NULL;
  for (slot *s = thumbnails->slots; s < thumbnails->slots + MOTE_THUMBNAILS_KEPT; s++) {
    if (s->path && strcmp(s->path, path) == 0) {
      return s;
    }
    if (s != thumbnails->in_hand && !is_on_show(thumbnails, s) &&
        (!oldest || s->turn < oldest->turn)) {
      oldest = s;
    }
  }
  if (oldest) {
    clear(oldest);
    *oldest =
        (slot){.path = mote_heap_format("%s", path), .watch = mote_watch_create(), .stale = true};
  }
  return oldest;
}

static void take_news(slot *s) {
  s->shown.broken = s->made.broken;
  if (s->made.pixels) {
    free(s->shown.pixels);
    s->shown = s->made;
  }
  s->made = (mote_thumbnail){0};
  s->has_news = false;
}

mote_thumbnail mote_thumbnails_get(mote_thumbnails *thumbnails, const char *path) {
  mote_lock_acquire(&thumbnails->background.lock);
  slot *s = slot_for(thumbnails, path);
  if (s && !is_on_show(thumbnails, s)) {
    mote_lock_wake_all(&thumbnails->background.lock);
  }
  if (s && s->turn <= thumbnails->this_frame) {
    s->turn = ++thumbnails->turns;
    if (s->has_news) {
      take_news(s);
    }
  }
  mote_thumbnail shown = s ? s->shown : (mote_thumbnail){0};
  mote_lock_release(&thumbnails->background.lock);
  return shown;
}

int mote_thumbnails_end_frame(mote_thumbnails *thumbnails) {
  int due = 0;
  mote_lock_acquire(&thumbnails->background.lock);
  thumbnails->last_frame = thumbnails->this_frame;
  thumbnails->this_frame = thumbnails->turns;
  for (const slot *s = thumbnails->slots; s < thumbnails->slots + MOTE_THUMBNAILS_KEPT; s++) {
    due += is_on_show(thumbnails, s) && (s->stale || s->has_news);
  }
  mote_lock_release(&thumbnails->background.lock);
  return due;
}
