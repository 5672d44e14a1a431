#include "viewer/keyboard.h"

#include "base/text.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdio.h>

static const struct {
  int code;
  const char *name;
} named_keys[] = {{GLFW_KEY_LEFT, "left"},
                  {GLFW_KEY_RIGHT, "right"},
                  {GLFW_KEY_UP, "up"},
                  {GLFW_KEY_DOWN, "down"},
                  {GLFW_KEY_HOME, "home"},
                  {GLFW_KEY_END, "end"},
                  {GLFW_KEY_DELETE, "delete"},
                  {GLFW_KEY_BACKSPACE, "backspace"},
                  {GLFW_KEY_ENTER, "enter"},
                  {GLFW_KEY_KP_ENTER, "enter"},
                  {GLFW_KEY_ESCAPE, "escape"},
                  {GLFW_KEY_SPACE, "space"},
                  {GLFW_KEY_TAB, "tab"},
                  {GLFW_KEY_PAGE_UP, "page_up"},
                  {GLFW_KEY_PAGE_DOWN, "page_down"},
                  {GLFW_KEY_F1, "f1"},
                  {GLFW_KEY_F2, "f2"},
                  {GLFW_KEY_F12, "f12"}};

/* Digits go by place, since AZERTY needs Shift for them, and so do letters that are not Latin. */
void mote_key_identify(int code, mote_keypress *key) {
  for (size_t i = 0; i < MOTE_COUNT_OF(named_keys); i++) {
    if (named_keys[i].code == code) {
      snprintf(key->name, sizeof key->name, "%s", named_keys[i].name);
      return;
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
