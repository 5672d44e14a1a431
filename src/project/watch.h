/* Notices when files are saved, by looking at their paths again and again. So it does not matter
 * how an editor replaces a file, nor whether the file exists yet. For one thread at a time:
 *
 *   mote_watch_begin(watch);
 *   effect = mote_effect_load(path, &options, &report);
 *   mote_watch_add_report(watch, report);
 *   mote_watch_end(watch);
 *   while (mote_watch_poll(watch, mote_clock_seconds()) == MOTE_WATCH_QUIET) {
 *     mote_clock_sleep(MOTE_WATCH_INTERVAL);
 *   }
 */
#ifndef MOTE_PROJECT_WATCH_H
#define MOTE_PROJECT_WATCH_H

#include "mote/mote.h"

#define MOTE_WATCH_INTERVAL 0.015 /* seconds between polls that feels immediate */
#define MOTE_WATCH_PATIENCE 0.4   /* seconds without a change after which a save is over */

typedef struct mote_watch mote_watch;

mote_watch *mote_watch_create(void);
void mote_watch_destroy(mote_watch *watch); /* accepts NULL */

/* Replaces the watched paths with those added between the two calls. Begin before reading the
 * files, so that one which is saved meanwhile counts as changed. A folder changes when its list of
 * names does. */
void mote_watch_begin(mote_watch *watch);
void mote_watch_add(mote_watch *watch, const char *path);
void mote_watch_add_report(mote_watch *watch, const mote_report *report);
void mote_watch_end(mote_watch *watch);

typedef enum mote_watch_event {
  MOTE_WATCH_QUIET,
  /* Something differs from the last poll. The save may not be over: a load that succeeds now is
   * worth showing, but one that fails is not. */
  MOTE_WATCH_CHANGED,
  /* Given once, MOTE_WATCH_PATIENCE after the last change. What is wrong now is an error. */
  MOTE_WATCH_SETTLED
} mote_watch_event;

/* `now` is seconds on any steady clock. */
mote_watch_event mote_watch_poll(mote_watch *watch, double now);

#endif
