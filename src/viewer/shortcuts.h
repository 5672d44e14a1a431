/* The keyboard. One table both acts and fills the help. */
#ifndef MOTE_VIEWER_SHORTCUTS_H
#define MOTE_VIEWER_SHORTCUTS_H

#include "viewer/app.h"

typedef struct mote_shortcut {
  const char *keys; /* as the help shows them; NULL leaves the row out of it */
  const char *help;
  const char *name; /* a mote_keypress name, after "^" for Control; NULL for the mouse */
  void (*run)(mote_app *app);
  bool repeats;
} mote_shortcut;

/* These go by their places, so the help shows them as the layout labels them. */
#define MOTE_WALKING_KEYS "WASD  Q E"

/* A row with only `help` is a heading. */
extern const mote_shortcut mote_shortcuts[];
extern const size_t mote_shortcut_count;

/* Does what the key called `name` does, as a toolbar button would. */
void mote_shortcut_run(mote_app *app, const char *name);
/* NULL if the key does nothing. */
const mote_shortcut *mote_shortcut_of(const mote_keypress *pressed);
/* A stage's own keys come before the viewer's. */
void mote_shortcut_press(mote_app *app, const mote_keypress *pressed);
/* Walks while keys are held, and returns whether any is. */
bool mote_shortcut_walk(mote_app *app, double elapsed);

#endif
