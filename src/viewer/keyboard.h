/* Names keys as the user's layout labels them. It needs the window to be open. */
#ifndef MOTE_VIEWER_KEYBOARD_H
#define MOTE_VIEWER_KEYBOARD_H

#include "viewer/ui/im.h"

typedef struct mote_keypress {
  /* What the key is labelled, such as "a", "7" or ","; or "space", "left", "page_up", "f12". */
  char name[12];
  /* The ASCII character that it typed, if any: on AZERTY, "." for Shift and the key ";". */
  char typed[2];
  bool control, shift, repeat;
} mote_keypress;

/* Sets the name from GLFW's code, which for a letter is its capital on a US keyboard. */
void mote_key_identify(int code, mote_keypress *key);
/* Replaces each capital with the label of the key that is in its place on a US keyboard. */
void mote_keys_relabel(char *places);

#endif
