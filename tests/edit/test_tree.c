/* Edits of the tree and the timeline, from text to text. */
#include "support/test.h"

#include "edit/clip.h"
#include "edit/override.h"
#include "edit/retime.h"
#include "edit/values.h"
#include "effect/seeds.h"

#include <stdlib.h>

static mote_document *document;
static mote_text text;
static char *file;
static mote_tree_edit edit;
static bool chosen[256];

static void reload(void) {
  mote_load_options options = mote_default_load_options();
  mote_document_destroy(document);
  document = mote_document_load_memory(text.data, text.length, file, &options);
  if (!document->effect) {
    fail_msg("%s\n%s", text.data, mote_report_diagnostic(document->report, 0)->text);
  }
}

static void open_at(const char *path, const char *content) {
  free(file);
  file = mote_heap_format("%s", path);
  mote_text_truncate(&text, 0);
  mote_text_add(&text, content);
  reload();
}

static void open_text(const char *content) { open_at(test_write("open.json", content), content); }

static int finish(void **state) {
  (void)state;
  mote_document_destroy(document);
  mote_tree_edit_clear(&edit);
  mote_text_destroy(&text);
  free(file);
  return 0;
}

static int node(const char *path) {
  int found = mote_node_find(document->effect, path);
  require(found >= 0);
  return found;
}

/* `other` may be NULL. */
static const bool *choose(const char *path, const char *other) {
  memset(chosen, 0, sizeof chosen);
  chosen[node(path)] = chosen[node(other ? other : path)] = true;
  return chosen;
}

static mote_tree_gap before(const char *path) {
  return (mote_tree_gap){document->effect->nodes[node(path)].parent, node(path)};
}

static mote_tree_gap last_in(const char *path) { return (mote_tree_gap){node(path), -1}; }

/* Carries out `edit`. Gives the new text, or why it was refused. */
static const char *done(void) {
  mote_load_options options = mote_default_load_options();
  const char *refusal = edit.refused ? test_format("%s", edit.message) : NULL;
  assert_true(!refusal || edit.changes.count == 0);
  assert_null(mote_changes_apply(&edit.changes, file, &options, &text));
  mote_tree_edit_clear(&edit);
  reload();
  return refusal ? refusal : text.data;
}

static const char *renamed(const char *path, const char *name) {
  mote_tree_rename(&edit, document, node(path), name);
  return done();
}

static const char *moved(const char *path, const char *other, mote_tree_gap gap) {
  mote_tree_move(&edit, document, choose(path, other), gap);
  return done();
}

static const char *removed(const char *path) {
  mote_tree_remove(&edit, document, choose(path, NULL));
  return done();
}

static const char *duplicated(const char *path) {
  mote_clip_duplicate(&edit, document, choose(path, NULL));
  return done();
}

static const char *copied(const char *path) {
  char *clip = mote_clip_copy(document, choose(path, NULL));
  const char *kept = test_format("%s", clip);
  free(clip);
  return kept;
}

static const char *pasted(const char *clip, const char *group) {
  mote_clip_paste(&edit, document, last_in(group), clip, NULL);
  return done();
}

static void add_particle(void *user, const mote_particle *particle) {
  const float parts[] = {particle->position.x, particle->position.y, particle->position.z,
                         particle->lifetime,   particle->width,      particle->color[1]};
  *(uint64_t *)user += mote_hash_bytes(1, parts, sizeof parts);
}

/* Of the particles at one instant, in any order. */
static uint64_t particles(void) {
  mote_world *world = mote_world_create(NULL);
  mote_instance instance = mote_instance_create(world, document->effect, NULL);
  uint64_t hash = 0;
  mote_instance_seek(world, instance, 0.7);
  mote_instance_visit(world, instance, add_particle, &hash);
  mote_world_destroy(world);
  return hash;
}

static const char *const lines[] = {
    "{\r\n\t\"emitters\": {\r\n\t\t// A heading.\r\n\r\n",
    "\t\t// About a.\r\n\t\t\"a\": {\r\n\t\t\t\"size\": 1.0 // m\r\n\t\t}",
    "\t\t\"b\": { \"seed\": 5 }", "\t\t/* About g. */\r\n\t\t\"g\": {\r\n\t\t\t\"emitters\": {",
    "\r\n\t}\r\n}\r\n"};

static const char *commented(void) {
  return test_format("%s%s, // a\r\n\r\n%s, // b\r\n\r\n%s}\r\n\t\t}%s", lines[0], lines[1],
                     lines[2], lines[3], lines[4]);
}

TEST(a_move_takes_its_comments_and_keeps_the_layout) {
  open_text(commented());
  assert_string_equal(moved("b", NULL, last_in("")),
                      test_format("%s%s, // a\r\n\r\n%s}\r\n\t\t},\r\n\r\n%s // b%s", lines[0],
                                  lines[1], lines[3], lines[2], lines[4]));
  assert_string_equal(moved("b", NULL, before("g")), commented());
  assert_string_equal(moved("b", NULL, before("g")), commented());
  assert_string_equal(
      moved("b", NULL, last_in("g")),
      test_format(
          "%s%s, // a\r\n\r\n%s\r\n\t\t\t\t\"b\": { \"seed\": 5 } // b\r\n\t\t\t}\r\n\t\t}%s",
          lines[0], lines[1], lines[3], lines[4]));
  assert_string_equal(moved("g/b", NULL, before("g")), commented());
  assert_string_equal(removed("a"), test_format("%s%s, // b\r\n\r\n%s}\r\n\t\t}%s", lines[0],
                                                lines[2], lines[3], lines[4]));
  assert_contains(moved("g", NULL, last_in("g")), "inside itself");

  open_text("{\"emitters\": {\"a\": {}, \"b\": {}, \"c\": {}}}");
  assert_string_equal(moved("a", "b", last_in("")),
                      "{\"emitters\": {\"c\": {}, \"a\": {}, \"b\": {}}}");
}

TEST(events_follow_what_they_name) {
  open_text(
      "{\"emitters\": {\"a\": {\"seed\": 1, \"on_death\": [{\"emit\": \"g/b\"}, {\"play\":"
      " \"c\"}]}, \"c\": {\"seed\": 2, \"duration\": 1}, \"g\": {\"emitters\": {\"b\": {}}}}}");
  assert_contains(renamed("g", "h"), "{\"emit\": \"h/b\"}");
  assert_contains(renamed("h/b", "c"), "{\"emit\": \"h/c\"}");
  assert_contains(moved("a", NULL, last_in("h")), "“a” starts “c”");
  assert_contains(moved("a", "c", last_in("h")), "[{\"emit\": \"c\"}, {\"play\": \"c_2\"}]");
  assert_contains(renamed("h/a", "c"), "already has");
  assert_contains(renamed("h/a", "x/y"), "slash");
  assert_contains(removed("h/c"), "\"on_death\": [{\"play\": \"c_2\"}]");
  assert_contains(removed("h/c_2"), "\"a\": {\"seed\": 1}");
}

TEST(a_rename_keeps_the_draws_and_its_reverse_needs_no_seed) {
  for (uint32_t seed = 0, i = 0; i < 1000; i++, seed = seed * 69069 + 1) {
    assert_int_equal(mote_seed_number(mote_seed_by_number(seed)), seed);
  }
  const char *original = "{\"emitters\": {\"a\": {\"variance\": 1}}}";
  open_text(original);
  uint64_t hash = particles();
  assert_contains(renamed("a", "b"), "{\"b\": {\"variance\": 1, \"seed\": ");
  assert_int_equal(particles(), hash);
  assert_string_equal(renamed("b", "a"), original);
  open_text("{\"emitters\": {\"b\": {\"variance\": 1}}}");
  assert_int_not_equal(particles(), hash);

  open_text("{\"variance\": 1}");
  hash = particles();
  assert_contains(renamed("main", "b"), "\"b\": {");
  assert_int_equal(particles(), hash);
}

TEST(a_new_emitter_does_not_repeat_the_draws_of_a_renamed_one) {
  open_text("{\"emitters\": {\"emitter\": {}}}");
  renamed("emitter", "smoke");
  mote_tree_add(&edit, document, last_in(""), "emitter", "{}");
  done();
  assert_int_equal(document->effect->node_count, 3);
  assert_int_not_equal(document->effect->nodes[1].seed, document->effect->nodes[2].seed);
}

TEST(a_file_that_becomes_a_group_keeps_what_it_inherited) {
  test_write("parts/lone.json",
             "{\"params\": {\"p\": {\"default\": 1}, \"q\": {\"default\": 2}}, \"step_rate\": 30,"
             " \"variance\": \"p * q\", \"stage\": {\"background\": \"sky.png\"}}");
  open_text(
      "{\"extends\": \"parts/lone.json\", \"params\": {\"p\": {\"default\": 3}}, \"size\": \"q\"}");
  uint64_t hash = particles();
  assert_contains(renamed("main", "b"), "\"parts/sky.png\"");
  assert_int_equal(particles(), hash);
  assert_int_equal(document->effect->step_rate, 30);
}

/* Groups here only hold things, so no rearrangement may change a particle. */
TEST(no_rearrangement_changes_the_particles) {
  test_write("base.json", "{\"emitters\": {\"x\": {\"variance\": 2}, \"y\": {\"spread\": 9}}}");
  open_text(
      "{\n  \"emitters\": {\n    // A.\n    \"a\": {\"variance\": 1, \"lifetime\": [0.2, 0.4],"
      " \"on_death\": [{\"play\": \"b\"}, {\"emit\": \"g/c\"}]}, // a\n"
      "    \"b\": {\"duration\": 1, \"variance\": 1, \"forces\": [{\"type\": \"turbulence\"}]},\n"
      "    \"g\": {\"emitters\": {\"c\": {\"variance\": 1}, \"d\": {\"size\": [1, 2]}}},\n"
      "    \"e\": {\"extends\": \"base.json\"},\n  }\n}\n");
  uint64_t hash = particles();
  uint32_t seed = 7;
  int made = 0;
  for (int round = 0; round < 120; round++) {
    const mote_effect *effect = document->effect;
    int one = 1 + (int)test_random(&seed, (uint32_t)effect->node_count - 1);
    int other = (int)test_random(&seed, (uint32_t)effect->node_count);
    uint32_t action = test_random(&seed, 8);
    choose(effect->nodes[one].path, NULL);
    bool into_played = effect->nodes[other].target >= 0 && effect->nodes[other].emitter < 0;
    if (action == 0) {
      mote_tree_group(&edit, document, chosen);
    } else if (action < 3) {
      mote_tree_rename(&edit, document, one, test_format("n%d", round));
    } else if (!into_played) {
      mote_tree_move(&edit, document, chosen, mote_tree_gap_for(effect, other));
    }
    made += edit.changes.count > 0;
    done();
    assert_int_equal(particles(), hash);
    assert_contains(text.data, "// A.\n");
    assert_contains(text.data, " // a\n");
  }
  assert_true(made > 40);
}

TEST(a_duplicate_follows_its_source_and_has_draws_of_its_own) {
  open_text("{\n  \"emitters\": {\n    // A.\n    \"a_2\": {\"seed\": 4, \"texture\": \"./t.png\","
            " \"on_death\": [{\"emit\": \"b\"}]},\n    \"b\": {}\n  }\n}");
  assert_contains(duplicated("a_2"),
                  "]},\n    // A.\n    \"a_3\": {\"seed\": 5, \"texture\": \"./t.png\","
                  " \"on_death\": [{\"emit\": \"b\"}]},\n    \"b\": {}\n  }\n}");
  open_text("{\n  \"size\": 1\n}");
  assert_string_equal(duplicated("main"),
                      "{\n  \"emitters\": {\n    \"main\": {\n      \"size\": 1\n    },\n"
                      "    \"open\": {\n      \"size\": 1\n    }\n  }\n}");
}

TEST(copies_share_a_seed_only_if_their_sources_do) {
  open_text("{\"emitters\": {\"g\": {\"emitters\": {\"a\": {\"seed\": 1}, \"b\": {\"seed\": 2},"
            " \"c\": {\"seed\": 2}}}}}");
  duplicated("g");
  const mote_node *nodes = document->effect->nodes;
  assert_int_not_equal(nodes[node("g_2/a")].seed, nodes[node("g/b")].seed);
  assert_int_not_equal(nodes[node("g_2/a")].seed, nodes[node("g_2/b")].seed);
  assert_int_equal(nodes[node("g_2/b")].seed, nodes[node("g_2/c")].seed);
}

TEST(a_paste_in_another_folder_brings_its_paths_params_and_targets) {
  test_write("one/parts/base.json", "{\"params\": {\"k\": {\"default\": 1}}, \"duration\": \"k\"}");
  open_at(
      test_path("one/a.json"),
      "{\n  \"params\": {\n    \"heat\": {\"default\": 1}, // hot\n    \"idle\": {\"default\": 0},"
      "\n    \"file\": {\"default\": 2}\n  },\n  \"emitters\": {\n"
      "    \"a\": {\n      \"size\": \"heat * file\", \"texture\": \"t.png\",\n"
      "      \"material\": {\"layers\": {\"n\": \"n.png\", \"m\": \"builtin:cells\"}},\n"
      "      \"on_death\": [{\"play\": \"g/b\"}]\n    },\n"
      "    \"g\": {\"emitters\": {\"b\": {\"extends\": \"parts/base.json\","
      " \"set\": {\"k\": \"heat\"}}}}\n  }\n}");
  const char *clip = copied("a");
  const char *other = "{\r\n\t\"params\": {\r\n\t\t\"heat\": {\"default\": 9}\r\n\t},\r\n"
                      "\t\"emitters\": {\r\n\t\t\"b\": {}\r\n\t}\r\n}";
  open_at(test_write("two/b.json", other), other);
  assert_string_equal(
      pasted(clip, ""),
      "{\r\n\t\"params\": {\r\n\t\t\"heat\": {\"default\": 9},\r\n"
      "\t\t\"heat_2\": {\"default\": 1}, // hot\r\n\t\t\"file\": {\"default\": 2}\r\n\t},\r\n"
      "\t\"emitters\": {\r\n\t\t\"b\": {},\r\n"
      "\t\t\"a\": {\r\n\t\t\t\"size\": \"heat_2 * file\", \"texture\": \"../one/t.png\",\r\n"
      "\t\t\t\"material\": {\"layers\": {\"n\": \"../one/n.png\", \"m\": \"builtin:cells\"}},\r\n"
      "\t\t\t\"on_death\": [{\"play\": \"b_2\"}]\r\n\t\t},\r\n"
      "\t\t\"b_2\": {\"extends\": \"../one/parts/base.json\", \"set\": {\"k\": \"heat_2\"}}\r\n"
      "\t}\r\n}");
  pasted(clip, "");
  assert_int_equal(document->effect->param_count, 3);
}

TEST(a_pasted_param_joins_those_that_a_lone_emitter_inherits) {
  test_write("lone.json", "{\"params\": {\"p\": {\"default\": 1}}, \"size\": \"p\"}");
  open_text("{\"extends\": \"lone.json\"}");
  pasted("{\"params\": {\"q\": {\"default\": 2}}, \"emitters\": {\"b\": {\"size\": \"q\"}}}",
         "main");
  assert_int_equal(document->effect->param_count, 2);
}

TEST(text_from_an_editor_can_be_pasted) {
  open_text("{\"emitters\": {\"a\": {}}}");
  assert_string_equal(pasted("\"a\": {\"size\": 2},", ""),
                      "{\"emitters\": {\"a\": {}, \"a_2\": {\"size\": 2}}}");
  assert_contains(pasted("{\"size\": 3}", ""), "\"main\": {\n");
  static const char *const others[] = {"", "hello", "[1]", "{\"a\": 1}", "\"size\": 2", "{"};
  for (size_t i = 0; i < MOTE_COUNT_OF(others); i++) {
    assert_contains(pasted(others[i], ""), "no emitter");
  }
}

TEST(an_inherited_emitter_keeps_its_place_and_is_copied_in_full) {
  test_write("parts/base.json",
             "{\"params\": {\"k\": {\"default\": 2}}, \"emitters\": {\"x\": {\"size\": \"k * 3\","
             " \"texture\": \"t.png\", \"on_death\": [{\"emit\": \"y\"}]}, \"y\": {}}}");
  open_text("{\n  \"emitters\": {\n    \"e\": {\n      \"extends\": \"parts/base.json\",\n"
            "      \"set\": {\"k\": 5}\n    }\n  }\n}");
  assert_contains(renamed("e/x", "z"), "comes from base.json");
  assert_contains(moved("e/y", NULL, before("e/x")), "comes from base.json");
  assert_contains(duplicated("e/x"),
                  "      \"emitters\": {\n        \"x_2\": {\n          \"size\": \"5 * 3\",\n"
                  "          \"texture\": { \"file\": \"parts/t.png\" },\n"
                  "          \"on_death\": [{ \"emit\": \"y\" }]\n        }\n      }\n");
  assert_contains(removed("e/y"), "\"x\": { \"on_death\": null },\n        \"y\": null\n");
}

/* Whatever a shipped effect uses, it must still load, and play the same, in another folder. */
TEST(shipped_effects_survive_the_clipboard) {
  static const char *const names[] = {"presets/impact_sparks", "presets/shield",
                                      "presets/toon_explosion", "effects/magic_missile"};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    const char *path = test_format("%s/%s.json", MOTE_SOURCE_DIR, names[i]);
    char *content = test_read(path, NULL);
    open_at(path, content);
    free(content);
    uint64_t hash = particles();
    char *clip = mote_clip_copy(document, choose("", NULL));
    open_text(test_format("{\"step_rate\": %d, \"emitters\": {}}", document->effect->step_rate));
    pasted(clip, "");
    free(clip);
    if (document->effect->nodes[1].emitter < 0) { /* a group with the keys of the file's top */
      mote_changes_add(&edit.changes, MOTE_CHANGE_SET,
                       test_format("emitters/%s/seed", document->effect->nodes[1].name),
                       test_format("%u", (unsigned)mote_seed_number(0)));
      done();
    }
    assert_int_equal(particles(), hash);
  }
}

static const char *retimed(const mote_mark *marks, size_t count, double shift) {
  const char *refusal = mote_retime(&edit.arena, document, marks, count, &shift, &edit.changes);
  if (refusal) {
    edit.refused = true;
    edit.message = refusal;
  }
  return done();
}

#define RETIMED(shift, ...)                                                                        \
  retimed((mote_mark[]){__VA_ARGS__}, sizeof((mote_mark[]){__VA_ARGS__}) / sizeof(mote_mark), shift)
#define MARK(what, path) ((mote_mark){.kind = MOTE_MARK_##what, .node = node(path), .endless = 9})

TEST(marks_move_together_and_stop_at_zero) {
  open_text("{\"emitters\": {\"a\": {\"delay\": 0.1}, \"b\": {\"bursts\": [{\"time\": 0.7}],"
            " \"cues\": [{\"name\": \"c\", \"time\": 1}]}}}");
  assert_string_equal(
      RETIMED(0.2, MARK(DELAY, "a"), MARK(BURST, "b"), MARK(CUE, "b")),
      "{\"emitters\": {\"a\": {\"delay\": 0.3}, \"b\": {\"bursts\": [{\"time\": 0.9}],"
      " \"cues\": [{\"name\": \"c\", \"time\": 1.2}]}}}");
  assert_contains(RETIMED(-5, MARK(DELAY, "a"), MARK(BURST, "b")),
                  "{\"delay\": 0}, \"b\": {\"bursts\": [{\"time\": 0.6}]");
  assert_contains(RETIMED(-6.5, MARK(DURATION, "a")), "{\"delay\": 0, \"duration\": 2.5}");
  assert_contains(RETIMED(1, MARK(START, "a")), "{\"delay\": 1, \"duration\": 1.5}");
  assert_contains(RETIMED(7, MARK(START, "a")), "{\"delay\": 2.499, \"duration\": 0.001}");
}

TEST(what_is_taken_along_moves_once) {
  open_text("{\"emitters\": {\"a\": {\"bursts\": [{}], \"on_death\": [{\"play\": \"g\"}]},"
            " \"g\": {\"emitters\": {\"b\": {\"duration\": 1}}}}}");
  assert_string_equal(
      RETIMED(1, MARK(DELAY, "g/b"), MARK(DELAY, "a"), MARK(BURST, "a"), MARK(DELAY, "g")),
      "{\"emitters\": {\"a\": {\"bursts\": [{}], \"on_death\": [{\"play\": \"g\"}], \"delay\": 1},"
      " \"g\": {\"emitters\": {\"b\": {\"duration\": 1}}}}}");
  assert_contains(RETIMED(1, MARK(DELAY, "g/b"), MARK(DELAY, "g")), "1}}, \"delay\": 1}}}");
}

TEST(a_range_stays_a_range_and_an_expression_says_so) {
  open_text(
      "{\"params\": {\"p\": {\"default\": 1}}, \"lifetime\": [1, /* s */ 2], \"delay\": \"p\"}");
  assert_contains(RETIMED(1, MARK(LIFETIME, "main")), "[1.5, /* s */ 3]");
  assert_contains(RETIMED(1, MARK(LIFETIME, "main"), MARK(DELAY, "main")),
                  "The delay of “main” is an expression, \"p\".");
  assert_contains(text.data, "[1.5, /* s */ 3], \"delay\": \"p\"}");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_move_takes_its_comments_and_keeps_the_layout),
      cmocka_unit_test(events_follow_what_they_name),
      cmocka_unit_test(a_rename_keeps_the_draws_and_its_reverse_needs_no_seed),
      cmocka_unit_test(a_new_emitter_does_not_repeat_the_draws_of_a_renamed_one),
      cmocka_unit_test(a_file_that_becomes_a_group_keeps_what_it_inherited),
      cmocka_unit_test(no_rearrangement_changes_the_particles),
      cmocka_unit_test(a_duplicate_follows_its_source_and_has_draws_of_its_own),
      cmocka_unit_test(a_paste_in_another_folder_brings_its_paths_params_and_targets),
      cmocka_unit_test(copies_share_a_seed_only_if_their_sources_do),
      cmocka_unit_test(a_pasted_param_joins_those_that_a_lone_emitter_inherits),
      cmocka_unit_test(text_from_an_editor_can_be_pasted),
      cmocka_unit_test(an_inherited_emitter_keeps_its_place_and_is_copied_in_full),
      cmocka_unit_test(shipped_effects_survive_the_clipboard),
      cmocka_unit_test(marks_move_together_and_stop_at_zero),
      cmocka_unit_test(what_is_taken_along_moves_once),
      cmocka_unit_test(a_range_stays_a_range_and_an_expression_says_so),
  };
  return cmocka_run_group_tests(tests, NULL, finish);
}
