/* The effects under the paths that the viewer was given. A thread of its own keeps the list
 * current, and checks each file as `mote check` would. */
#ifndef MOTE_VIEWER_MODEL_LIBRARY_H
#define MOTE_VIEWER_MODEL_LIBRARY_H

#include "edit/editor.h"

typedef struct mote_library mote_library;

typedef struct mote_listed {
  char *path;
  char summary[240]; /* its first error, or else its description */
  size_t errors, warnings;
  bool checked;
} mote_listed;

typedef struct mote_listing {
  mote_listed *items;
  size_t count;
  mote_loaded *linted; /* the file in focus, with every warning; or NULL */
} mote_listing;

/* `wake` is called, on the library's thread, when the listing has changed. */
/* `profile` is the one of each project to check against, or NULL. It is borrowed. */
mote_library *mote_library_start(const mote_load_options *options, const char *profile,
                                 void (*wake)(void));
void mote_library_stop(mote_library *library);
void mote_library_add(mote_library *library, const char *path); /* a file or a folder */
/* Checks this file first, and again now. */
void mote_library_focus(mote_library *library, const char *path);

/* Replaces `listing` if there is a newer one, and returns whether there was. */
bool mote_library_collect(mote_library *library, mote_listing *listing);
void mote_listing_clear(mote_listing *listing);

#endif
