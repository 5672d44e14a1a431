#include "viewer/keyboard.h"

#include "base/text.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>
#include <string.h>

static const struct {
  int code;
  mote_im_key edits;
  const char *name;
} named_keys[] = {{GLFW_KEY_LEFT, MOTE_IM_KEY_LEFT, "left"},
                  {GLFW_KEY_RIGHT, MOTE_IM_KEY_RIGHT, "right"},
                  {GLFW_KEY_UP, MOTE_IM_KEY_UP, "up"},
                  {GLFW_KEY_DOWN, MOTE_IM_KEY_DOWN, "down"},
                  {GLFW_KEY_HOME, MOTE_IM_KEY_HOME, "home"},
                  {GLFW_KEY_END, MOTE_IM_KEY_END, "end"},
                  {GLFW_KEY_DELETE, MOTE_IM_KEY_DELETE, "delete"},
                  {GLFW_KEY_BACKSPACE, MOTE_IM_KEY_BACKSPACE, "backspace"},
                  {GLFW_KEY_ENTER, MOTE_IM_KEY_ENTER, "enter"},
                  {GLFW_KEY_KP_ENTER, MOTE_IM_KEY_ENTER, "enter"},
                  {GLFW_KEY_ESCAPE, MOTE_IM_KEY_ESCAPE, "escape"},
                  {GLFW_KEY_SPACE, MOTE_IM_KEY_NONE, "space"},
                  {GLFW_KEY_TAB, MOTE_IM_KEY_TAB, "tab"},
                  {GLFW_KEY_PAGE_UP, MOTE_IM_KEY_NONE, "page_up"},
                  {GLFW_KEY_PAGE_DOWN, MOTE_IM_KEY_NONE, "page_down"},
                  {GLFW_KEY_F1, MOTE_IM_KEY_NONE, "f1"},
                  {GLFW_KEY_F2, MOTE_IM_KEY_NONE, "f2"},
                  {GLFW_KEY_F12, MOTE_IM_KEY_NONE, "f12"}};

/* Digits go by place, since AZERTY needs Shift for them, and so do letters that are not Latin. */
mote_im_key mote_key_identify(int code, mote_keypress *key) {
  for (size_t i = 0; i < MOTE_COUNT_OF(named_keys); i++) {
    if (named_keys[i].code == code) {
      snprintf(key->name, sizeof key->name, "%s", named_keys[i].name);
      return named_keys[i].edits;
    }
  }
  const char *label = code == GLFW_KEY_UNKNOWN ? NULL : glfwGetKeyName(code, 0);
  bool by_place = (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) ||
                  (code < GLFW_KEY_GRAVE_ACCENT && (!label || (label[0] & 0x80)));
  if (by_place && code > 0) {
    key->name[0] = mote_to_lower((char)code);
  } else if (label) {
    key->name[0] = mote_to_lower(label[0]);
  }
  const char *letters = "acvxz";
  const char *letter = key->control && key->name[0] ? strchr(letters, key->name[0]) : NULL;
  return letter ? (mote_im_key)(MOTE_IM_KEY_A + (letter - letters)) : MOTE_IM_KEY_NONE;
}

void mote_keys_relabel(char *places) {
  for (char *at = places; *at; at++) {
    mote_keypress key = {0};
    if (*at >= 'A' && *at <= 'Z') {
      mote_key_identify(*at, &key);
      *at =
          (char)(key.name[0] >= 'a' && key.name[0] <= 'z' ? key.name[0] - 'a' + 'A' : key.name[0]);
    }
  }
}
