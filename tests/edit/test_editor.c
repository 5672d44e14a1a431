/* The open file on a real disk, with a clock that the test moves. */
#include "support/files.h"
#include "support/test.h"

#include "edit/editor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static mote_editor editor;
static double now;

static void pass(double seconds) {
  now += seconds;
  mote_editor_poll(&editor, now);
}

static void settle(void) {
  pass(0.01);
  pass(MOTE_WATCH_PATIENCE + 0.01);
}

static void open_file(const char *text) {
  mote_load_options options = mote_default_load_options();
  mote_editor_start(&editor, &options);
  mote_editor_open(&editor, test_write("open.json", text));
  settle();
}

static int close_file(void **state) {
  (void)state;
  mote_editor_stop(&editor);
  return 0;
}

static void preview(const char *path, const char *value) {
  mote_editor_preview(&editor, &(mote_change){MOTE_CHANGE_SET, path, value});
}

/* NULL removes it. */
static void commit(const char *path, const char *value) {
  mote_editor_commit(
      &editor, &(mote_change){value ? MOTE_CHANGE_SET : MOTE_CHANGE_REMOVE, path, value}, now);
}

static void undo(void) { mote_editor_run(&editor, mote_buffer_undo, now); }
static double size_shown(void) { return editor.good->document->effect->emitters[0].size.constant; }

#define assert_file(text) assert_string_equal(test_run("cat open.json").out, text)

TEST(a_half_written_file_is_no_error_until_it_stays_so) {
  open_file("{\"size\": 1}");
  static const char *const stages[] = {NULL, "", "{\"si"};
  for (int i = 0; i < 3; i++) {
    stages[i] ? (void)test_write("open.json", stages[i]) : (void)remove(test_path("open.json"));
    pass(0.1);
    pass(0.2);
    assert_null(editor.failed);
  }
  pass(0.3);
  assert_non_null(editor.failed);
  assert_near(size_shown(), 1, 0);
  test_write("open.json", "{\"size\": 2}");
  pass(0.01);
  assert_null(editor.failed);
  assert_near(size_shown(), 2, 0);
}

TEST(a_refused_expression_is_marked_at_its_character) {
  open_file("{\"name\": \"é\", \"material\": {}}");
  commit("material/alpha", "\"1 - fresnal * v\"");
  assert_file("{\"name\": \"é\", \"material\": {}}");
  assert_int_equal(editor.fault.count, 1);
  assert_int_equal(editor.fault.start, 4);
  assert_int_equal(editor.fault.end, 11);
  assert_contains(editor.fault.message, "fresnel");
}

TEST(an_inherited_material_is_patched_and_keeps_its_meaning) {
  test_write("base.json", "{\"params\": {\"p\": {\"default\": 2}, \"a\": {\"default\": 3},"
                          " \"clamp\": {\"default\": 1}}, \"material\": {\"alpha\": \"p * a\","
                          " \"layers\": {\"a\": \"builtin:cells\", \"b\": {\"wrap\": \"mirror\"}},"
                          " \"color\": {\"by\": \"p * v\", \"keys\": [\"#000\", \"#fff\"]}}}");
  open_file("{\"emitters\": {\"e\": {\"extends\": \"base.json\"}}}");
  commit("emitters/e/material/layers/a/use", "\"add\"");
  commit("emitters/e/material/layers/b/wrap", "[\"clamp\", \"mirror\"]");
  commit("emitters/e/material/alpha", "\"p * a * u\"");
  commit("emitters/e/material/color/keys/0", "\"#f00\"");
  assert_file(
      "{\"emitters\": {\"e\": {\"extends\": \"base.json\", \"material\": { \"layers\": { \"a\":"
      " { \"use\": \"add\" }, \"b\": { \"wrap\": [\"clamp\", \"mirror\"] } }, \"alpha\": \"2 * a * "
      "u\","
      " \"color\": { \"by\": \"2 * v\", \"keys\": [\"#f00\", \"#fff\"] } }}}}");
}

TEST(a_drag_is_one_step_of_the_history) {
  open_file("{\"size\": 1.0}");
  preview("size", "2");
  preview("size", "3");
  assert_near(size_shown(), 3, 0);
  assert_file("{\"size\": 1.0}");
  mote_editor_commit(&editor, NULL, now);
  commit("spin", "5");
  undo();
  assert_file("{\"size\": 3}");
  undo();
  undo();
  assert_file("{\"size\": 1.0}");
  mote_editor_run(&editor, mote_buffer_redo, now);
  assert_file("{\"size\": 3}");
}

TEST(several_changes_are_one_step_of_the_history) {
  test_write("base.json",
             "{\"bursts\": [{\"time\": 1, \"count\": 5}, {\"time\": 2, \"count\": 6}]}");
  open_file("{\"extends\": \"base.json\"}");
  mote_changes changes = {0};
  mote_changes_add(&changes, MOTE_CHANGE_SET, "size", "2");
  mote_editor_preview_all(&editor, &changes);
  assert_near(size_shown(), 2, 0);
  mote_editor_run(&editor, mote_buffer_cancel, now);
  assert_near(size_shown(), 0.25, 0);
  mote_editor_preview_all(&editor, &changes);
  mote_changes_clear(&changes);
  /* The first of these is an error until the last is made. */
  mote_changes_add(&changes, MOTE_CHANGE_SET, "bursts/0/time", "\"p\"");
  mote_changes_add(&changes, MOTE_CHANGE_SET, "bursts/1/time", "4");
  mote_changes_add(&changes, MOTE_CHANGE_SET, "params/p/default", "3");
  mote_editor_commit_all(&editor, &changes, now);
  mote_changes_clear(&changes);
  assert_file("{\"extends\": \"base.json\", \"bursts\": [{\"time\": \"p\", \"count\": 5},"
              " {\"time\": 4, \"count\": 6}], \"params\": { \"p\": { \"default\": 3 } }}");
  undo();
  assert_file("{\"extends\": \"base.json\"}");
}

TEST(an_inherited_value_becomes_an_override) {
  const char *base = "{\"size\": 2, \"shape\": {\"type\": \"disc\", \"radius\": 3},"
                     " \"forces\": [{\"type\": \"orbit\"}, {\"type\": \"sway\"}]}";
  test_write("base.json", base);
  open_file("{\"extends\": \"base.json\"}");
  commit("shape/radius", "4");
  assert_file("{\"extends\": \"base.json\", \"shape\": { \"radius\": 4 }}");
  undo();
  preview("forces/0/rate", "1");
  commit("forces/0/rate", "2");
  assert_true(file_has("open.json", "[{\"type\": \"orbit\", \"rate\": 2}, {\"type\": \"sway\"}]"));
  undo();
  commit("forces/0", NULL);
  assert_file("{\"extends\": \"base.json\", \"forces\": [{\"type\": \"sway\"}]}");
  undo();
  commit("size", NULL);
  assert_near(size_shown(), 0.25, 0);
  undo();
  commit("size", "5");
  commit("size", NULL);
  assert_near(size_shown(), 2, 0);
  assert_true(file_is("base.json", base));
}

TEST(an_override_spells_out_the_params_of_the_extended_file) {
  test_write("base.json",
             "{\"params\": {\"up\": {\"default\": 2}, \"heat\": {\"default\": -3}, \"at\": "
             "{\"default\": [4, 5, 6]}, \"orbit\": {\"default\": 1}},"
             " \"velocity\": [0, \"up * heat\", \"at.z\"], \"size\": \"up\","
             " \"forces\": [{\"type\": \"orbit\", \"center\": \"at\", \"rate\": \"orbit\"}]}");
  open_file(
      "{\"params\": {\"heat\": {\"default\": 1}},"
      " \"emitters\": {\"a\": {\"extends\": \"base.json\", \"set\": {\"up\": \"1 + heat\"}}}}");
  preview("emitters/a/velocity", "[1, \"up * heat\", \"at.z\"]");
  commit("emitters/a/velocity", "[7, \"up * heat\", \"at.z\"]");
  assert_true(file_has("open.json", "[7, \"(1 + heat) * (-3)\", \"6\"]"));
  commit("emitters/a/forces/0/radial_speed", "1");
  assert_true(file_has("open.json", "\"type\": \"orbit\", \"center\": [4, 5, 6], \"rate\": 1,"));
  commit("emitters/a/size", "\"up / heat\"");
  assert_true(file_has("open.json", "\"size\": \"(1 + heat) / heat\""));
}

TEST(an_override_keeps_an_ease_that_shares_its_name_with_a_param) {
  test_write("base.json", "{\"params\": {\"bounce\": {\"default\": 2}},"
                          " \"size_over_life\": [[0, \"bounce\", \"bounce\"], [1, 0]]}");
  open_file("{\"emitters\": {\"a\": {\"extends\": \"base.json\"}}}");
  commit("emitters/a/size_over_life", "[[0, \"bounce\", \"bounce\"], [1, 3]]");
  assert_true(file_has("open.json", "[[0, 2, \"bounce\"], [1, 3]]"));
}

TEST(an_override_spells_out_the_channels_of_a_colour) {
  test_write("base.json",
             "{\"params\": {\"c\": {\"default\": \"#ff3300\"}, \"a\": {\"default\": 7},"
             " \"d\": {\"default\": \"#fff\"}},"
             " \"material\": {\"alpha\": \"c.g + d.b * d.a * base.a\"}}");
  open_file("{\"emitters\": {\"e\": {\"extends\": \"base.json\", \"set\": {\"d\": [0, 0, 0.9]}}}}");
  commit("emitters/e/material/alpha", "\"c.g + d.b * d.a * base.a / a\"");
  assert_true(file_has("open.json", "\"0.2 + 0.9 * 1 * base.a / 7\""));
}

TEST(a_save_that_the_watcher_has_not_seen_yet_is_kept) {
  open_file("{\"size\": 1}");
  preview("size", "2");
  test_write("open.json", "{\"size\": 1, \"spin\": 9} // theirs");
  commit("size", "3");
  assert_file("{\"size\": 3, \"spin\": 9} // theirs");
  test_write("open.json", "{\"size\": 3, \"spin\": 8}");
  undo();
  assert_file("{\"size\": 1, \"spin\": 8}");
}

TEST(when_both_change_one_value_undo_has_the_other) {
  open_file("{\"size\": 1}");
  preview("size", "2");
  test_write("open.json", "{\"size\": 7}");
  commit("size", "2");
  assert_file("{\"size\": 2}");
  assert_contains(editor.buffer.notice, "/size was also changed on disk");
  undo();
  assert_file("{\"size\": 7}");

  commit("size", "4");
  test_write("open.json", "{\"size\": 8}");
  undo();
  assert_file("{\"size\": 8}");
  assert_contains(editor.buffer.notice, "stays as it is");
}

#define ORBIT(rate) "{\"type\": \"orbit\", \"rate\": " #rate "}"
#define SWAY "{\"type\": \"sway\"}"
#define FORCES(name, forces) "{\"emitters\": {\"" name "\": {\"forces\": [" forces "]}}}"

/* The drag goes on after the viewer has seen the save. */
static void drag_while_saving(const char *theirs, const char *expected) {
  test_write("open.json", FORCES("a", ORBIT(1) ", " SWAY));
  settle();
  preview("emitters/a/forces/0/rate", "2");
  test_write("open.json", theirs);
  settle();
  preview("emitters/a/forces/0/rate", "3");
  commit("emitters/a/forces/0/rate", "4");
  assert_file(expected);
  assert_contains(editor.buffer.notice, "Both changes are kept");
  undo();
  assert_file(theirs);
}

TEST(a_dragged_value_follows_its_force_and_its_emitter) {
  open_file("{}");
  drag_while_saving(FORCES("a", ORBIT(7) ", " ORBIT(1) ", " SWAY),
                    FORCES("a", ORBIT(7) ", " ORBIT(4) ", " SWAY));
  drag_while_saving(FORCES("a", SWAY ", " ORBIT(1)), FORCES("a", SWAY ", " ORBIT(4)));
  drag_while_saving(FORCES("b", ORBIT(1) ", " SWAY), FORCES("b", ORBIT(4) ", " SWAY));
}

TEST(a_step_can_be_undone_after_an_outside_append) {
  open_file(FORCES("a", ORBIT(1)));
  commit("emitters/a/forces/0/rate", "2");
  test_write("open.json", FORCES("a", ORBIT(2) ", " SWAY));
  undo();
  assert_file(FORCES("a", ORBIT(1) ", " SWAY));
}

TEST(an_edit_waits_for_a_broken_save_to_be_mended) {
  open_file("{\"size\": 1}");
  preview("size", "2");
  test_write("open.json", "{\"size\": 1, \"spin\": ");
  settle();
  commit("size", "3");
  assert_file("{\"size\": 1, \"spin\": ");
  assert_contains(editor.buffer.obstacle, "not valid JSON");
  assert_near(size_shown(), 3, 0);
  assert_true(file_is("open.json.unsaved-1", "{\"size\": 3}"));
  test_write("open.json", "{\"size\": 1, \"spin\": 4}");
  settle();
  assert_int_equal(test_run("test -e open.json.unsaved-1").status, 1);
  assert_file("{\"size\": 3, \"spin\": 4}");
  assert_false(mote_buffer_unsaved(&editor.buffer));
}

/* A limit on the size of files stops root from writing too, which permissions would not. */
static void commit_to_a_full_disk(const char *path, const char *value) {
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
  commit(path, value);
  setrlimit(RLIMIT_FSIZE, &usual);
}

TEST(an_edit_that_cannot_be_written_is_kept_and_saved_later) {
  open_file("{\"size\": 1}");
  commit_to_a_full_disk("size", "2");
  assert_file("{\"size\": 1}");
  assert_true(mote_buffer_unsaved(&editor.buffer) && editor.buffer.obstacle[0]);
  assert_near(size_shown(), 2, 0);
  mote_editor_run(&editor, mote_buffer_save, now);
  assert_file("{\"size\": 2}");
}

TEST(leaving_a_file_rescues_its_unsaved_edits) {
  open_file("{\"size\": 1}");
  preview("size", "2");
  test_write("open.json", "oops");
  commit("size", "2");
  mote_editor_open(&editor, test_write("next.json", "{}"));
  assert_file("oops");
  assert_true(file_is("open.json.unsaved-1", "{\"size\": 2}"));
  assert_contains(editor.buffer.notice, "open.json.unsaved-1");
  mote_editor_open(&editor, test_path("open.json"));
  assert_contains(editor.buffer.notice, "open.json.unsaved-1");
  remove(test_path("open.json.unsaved-1"));
}

TEST(opening_a_file_names_the_latest_rescue) {
  test_write("open.json.unsaved-2", "{}");
  test_write("open.json.unsaved-3", "{}");
  test_write("temporary/open.json.unsaved-1", "{}");
  assert_int_equal(test_run("touch -t 200101010000 open.json.unsaved-3 temporary/*").status, 0);
  setenv("TMPDIR", test_path("temporary"), 1);
  open_file("{}");
  assert_contains(editor.buffer.notice, "open.json.unsaved-2");
  assert_int_equal(test_run("rm open.json.unsaved-*").status, 0);
  mote_editor_open(&editor, test_path("open.json"));
  assert_contains(editor.buffer.notice, "temporary/open.json.unsaved-1");
  remove(test_path("temporary/open.json.unsaved-1"));
}

TEST(an_edit_that_would_break_the_file_is_refused) {
  open_file("{\"size\": 1}");
  commit("size", "\"2 *\"");
  assert_file("{\"size\": 1}");
  assert_contains(editor.buffer.notice, "Not changed");
  assert_null(editor.failed);
  assert_int_equal(editor.buffer.step_count, 0);
}

TEST(an_empty_or_missing_file_is_an_effect_with_no_emitters) {
  mote_changes changes = {0};
  mote_changes_add(&changes, MOTE_CHANGE_PUT_LAST, "emitters", "\"a\": {}");
  open_file("\xef\xbb\xbf\r\n");
  for (int missing = 0; missing < 2; missing++) {
    assert_null(editor.failed);
    assert_int_equal(editor.good->document->effect->emitter_count, 0);
    mote_editor_commit_all(&editor, &changes, now);
    assert_file("{\n  \"emitters\": {\n    \"a\": {}\n  }\n}\n");
    undo();
    assert_file(missing ? "" : "\xef\xbb\xbf\r\n");
    assert_int_equal(editor.good->document->effect->emitter_count, 0);
    settle();
    assert_null(editor.failed);
    remove(test_path("open.json"));
    mote_editor_open(&editor, test_path("open.json"));
    settle();
    assert_null(test_read(test_path("open.json"), NULL));
  }
  mote_changes_clear(&changes);
}

TEST(a_utf16_file_stays_utf16) {
  open_file("{}");
  test_write_bytes("open.json",
                   "\xff\xfe{\0\"\0l\0i\0t\0\"\0:\0"
                   "0\0}\0",
                   20);
  settle();
  commit("lit", "1");
  assert_string_equal(test_run("head -c 2 open.json; tail -c 4 open.json | tr '\\0' .").out,
                      "\xff\xfe"
                      "1.}.");
}

#define EDITOR_TEST(name) cmocka_unit_test_teardown(name, close_file)

#define HEAT "\"params\": {\"heat\": {\"default\": 2}}"

TEST(an_error_that_only_the_merge_has_is_blamed_on_it) {
  open_file("{" HEAT ", \"size\": 1}");
  preview("size", "\"heat\"");
  test_write("open.json", "{\"size\": 1}");
  commit("size", "\"heat\"");
  assert_file("{\"size\": \"heat\"}");
  assert_contains(editor.buffer.notice, "Your edit and the save from outside were merged");
  assert_contains(editor.buffer.notice, "unknown name `heat`. Undo takes back yours");
  undo();
  assert_file("{\"size\": 1}");
  assert_null(editor.failed);

  commit("params", "{\"heat\": {\"default\": 2}}");
  test_write("open.json", "{" HEAT ", \"size\": \"heat\"}");
  undo();
  assert_contains(editor.buffer.notice, "Your undo and the save from outside were merged");
  mote_editor_run(&editor, mote_buffer_redo, now);
  assert_null(editor.failed);

  /* An error that the other version has by itself is not the merge's. */
  preview("spin", "1");
  test_write("open.json", "{\"size\": \"cold\"}");
  commit("spin", "1");
  assert_contains(editor.buffer.notice, "Both changes are kept");
}

TEST(a_save_during_a_drag_is_announced_and_outlasts_a_cancel) {
  open_file("{\"size\": 1}");
  preview("size", "2");
  test_write("open.json", "{\"size\": 5, \"spin\": 9}");
  settle();
  assert_contains(editor.buffer.notice, "when you let go");
  assert_near(size_shown(), 2, 0);
  mote_editor_run(&editor, mote_buffer_cancel, now);
  assert_file("{\"size\": 5, \"spin\": 9}");
  assert_near(size_shown(), 5, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      EDITOR_TEST(a_half_written_file_is_no_error_until_it_stays_so),
      EDITOR_TEST(a_drag_is_one_step_of_the_history),
      EDITOR_TEST(several_changes_are_one_step_of_the_history),
      EDITOR_TEST(a_refused_expression_is_marked_at_its_character),
      EDITOR_TEST(an_inherited_material_is_patched_and_keeps_its_meaning),
      EDITOR_TEST(an_inherited_value_becomes_an_override),
      EDITOR_TEST(an_override_spells_out_the_params_of_the_extended_file),
      EDITOR_TEST(an_override_keeps_an_ease_that_shares_its_name_with_a_param),
      EDITOR_TEST(an_override_spells_out_the_channels_of_a_colour),
      EDITOR_TEST(a_save_that_the_watcher_has_not_seen_yet_is_kept),
      EDITOR_TEST(when_both_change_one_value_undo_has_the_other),
      EDITOR_TEST(a_dragged_value_follows_its_force_and_its_emitter),
      EDITOR_TEST(a_step_can_be_undone_after_an_outside_append),
      EDITOR_TEST(an_edit_waits_for_a_broken_save_to_be_mended),
      EDITOR_TEST(an_edit_that_cannot_be_written_is_kept_and_saved_later),
      EDITOR_TEST(leaving_a_file_rescues_its_unsaved_edits),
      EDITOR_TEST(opening_a_file_names_the_latest_rescue),
      EDITOR_TEST(an_edit_that_would_break_the_file_is_refused),
      EDITOR_TEST(an_empty_or_missing_file_is_an_effect_with_no_emitters),
      EDITOR_TEST(a_utf16_file_stays_utf16),
      cmocka_unit_test_teardown(an_error_that_only_the_merge_has_is_blamed_on_it, close_file),
      cmocka_unit_test_teardown(a_save_during_a_drag_is_announced_and_outlasts_a_cancel,
                                close_file),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
