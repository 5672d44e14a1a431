/* The window on an X11 desktop: other keyboard layouts, and what it tells the window manager. */
#include "screen.h"

#include "viewer/shortcuts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static mote_window *window;

static void open_with_layout(const char *layout) {
  char error[256];
  assert_int_equal(test_run("setxkbmap %s", layout).status, 0);
  window = mote_window_open(200, 100, 1, error, sizeof error);
  require(window);
}

static int close_window(void **state) {
  (void)state;
  if (window) {
    mote_window_close(window);
  }
  window = NULL;
  return 0;
}

static const char *keysym_of(const char *name) {
  static const char *const spelled[][2] = {
      {"home", "Home"},     {",", "comma"},       {".", "period"},      {"-", "minus"},
      {"=", "equal"},       {"+", "plus"},        {"escape", "Escape"}, {"tab", "Tab"},
      {"f1", "F1"},         {"f2", "F2"},         {"f12", "F12"},       {"delete", "Delete"},
      {"page_up", "Prior"}, {"page_down", "Next"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(spelled); i++) {
    if (strcmp(spelled[i][0], name) == 0) {
      return spelled[i][1];
    }
  }
  return name[0] == '^' ? test_format("ctrl+%s", name + 1) : name;
}

/* Adds the names of the shortcuts that were pressed, and returns whether Return was. */
static bool take_shortcuts(mote_text *names) {
  bool ended = false;
  mote_window_wait(0);
  do {
    mote_input_frame frame = mote_window_take_input(window, false);
    for (int i = 0; i < frame.key_count; i++) {
      const mote_shortcut *shortcut = mote_shortcut_of(&frame.keys[i]);
      if (strcmp(frame.keys[i].name, "enter") == 0) {
        ended = true;
      } else {
        mote_text_printf(names, "%s ", shortcut ? shortcut->name : "none");
      }
    }
  } while (mote_window_has_input(window));
  return ended;
}

/* xdotool finds a keysym in the layout, and holds Shift if it needs that. A number is a place.
 * The delay is because GLFW drops a second press of a key in the same millisecond. */
static void expect_shortcuts(const char *keys, const char *expected) {
  mote_text names = {0};
  assert_int_equal(test_run("xdotool mousemove 50 50 key --delay 4 %s Return", keys).status, 0);
  WAIT_FOR(take_shortcuts(&names));
  assert_string_equal(mote_text_string(&names), expected);
  mote_text_destroy(&names);
}

static void expect_every_shortcut(const char *layout) {
  mote_text keys = {0}, names = {0};
  for (size_t i = 0; i < mote_shortcut_count; i++) {
    if (mote_shortcuts[i].name) {
      mote_text_printf(&keys, "%s ", keysym_of(mote_shortcuts[i].name));
      mote_text_printf(&names, "%s ", mote_shortcuts[i].name);
    }
  }
  open_with_layout(layout);
  expect_shortcuts(mote_text_string(&keys), mote_text_string(&names));
  mote_text_destroy(&keys);
  mote_text_destroy(&names);
}

TEST(every_shortcut_can_be_typed_on_qwerty) { expect_every_shortcut("us"); }
TEST(every_shortcut_can_be_typed_on_azerty) { expect_every_shortcut("fr"); }
TEST(every_shortcut_can_be_typed_on_qwertz) { expect_every_shortcut("de"); }

/* The places are a US keyboard's Q, W, A, Z, semicolon, M, 1, 4 and 6. */
TEST(azerty_letters_follow_their_labels_and_digits_need_no_shift) {
  open_with_layout("fr");
  expect_shortcuts("ctrl+24 ctrl+25 ctrl+38 ctrl+52 47 58 10 13 15", "^a ^z ^q none m , 1 4 - ");
  char walking[] = MOTE_WALKING_KEYS;
  mote_keys_relabel(walking);
  assert_string_equal(walking, "ZQSD  A E");
}

/* Z, R and the full stop, as above. */
TEST(a_layout_with_no_latin_letters_goes_by_place) {
  open_with_layout("ru");
  expect_shortcuts("ctrl+52 27 60", "^z r . ");
}

TEST(the_window_has_its_icon_and_the_class_that_the_desktop_entry_names) {
  open_with_layout("us");
  const char *said =
      test_run("xprop -id $(xdotool search --class \"^$(sed -n 's/^StartupWMClass=//p' '%s')$\") "
               "-notype -f _NET_WM_ICON 32c ' is $0 by $1\\n' _NET_WM_ICON",
               MOTE_SOURCE_DIR "/src/viewer/desktop/mote.desktop")
          .out;
  assert_string_equal(said, "_NET_WM_ICON is 16 by 16\n");
}

/* A process opens one window in its life, and reads the layout then. */
static bool passes_apart(struct CMUnitTest test) {
  fflush(NULL);
  pid_t child = fork();
  if (child == 0) {
    const struct CMUnitTest alone[] = {test};
    int failures = cmocka_run_group_tests(alone, NULL, close_window);
    fflush(NULL);
    _exit(failures);
  }
  int status = 1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shortcut_can_be_typed_on_qwerty),
      cmocka_unit_test(every_shortcut_can_be_typed_on_azerty),
      cmocka_unit_test(every_shortcut_can_be_typed_on_qwertz),
      cmocka_unit_test(azerty_letters_follow_their_labels_and_digits_need_no_shift),
      cmocka_unit_test(a_layout_with_no_latin_letters_goes_by_place),
      cmocka_unit_test(the_window_has_its_icon_and_the_class_that_the_desktop_entry_names),
  };
  if (!screen_start()) {
    return 77;
  }
  int failures = 0;
  for (size_t i = 0; i < MOTE_COUNT_OF(tests); i++) {
    failures += !passes_apart(tests[i]);
  }
  return failures;
}
