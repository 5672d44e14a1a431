/* Picking and dragging, without a window. Most cases use a front view with 100 points to a metre
 * and the origin in the middle, so that their answers can be worked out by hand. */
#include "support/test.h"

#include "asset/assets.h"
#include "edit/override.h"
#include "effect/tables/tables.h"
#include "sim/inspect.h"
#include "viewer/handles/drag.h"

#include <stdio.h>
#include <string.h>

static const mote_rect picture = {100, 50, 800, 600};
static const mote_view front = {.position = {0, 0, 10}, .height = 6, .orthographic = true};
static const mote_view above = {.position = {4, 5, 9}, .target = {0.3f, 0.5f, 0}, .fov = 40};

static struct {
  mote_asset_cache *cache;
  mote_text text;
  mote_document *document;
  mote_stage *stage;
  mote_subjects subjects;
  mote_showing showing;
  mote_gizmo gizmo;
  mote_snap snap;
  const mote_subject *other; /* or NULL: selected as well, for one drag */
  bool fine;
  char refusal[200];
} it;

static void unload(void) {
  mote_subjects_clear(&it.subjects);
  mote_stage_destroy(it.stage);
  it.stage = NULL;
  mote_document_destroy(it.document);
}

static void load(void) {
  unload();
  mote_load_options options = mote_default_load_options();
  mote_asset_hooks(&options, it.cache);
  options.load_stage = true;
  it.document =
      mote_document_load_memory(it.text.data, it.text.length, test_path("a.json"), &options);
  if (!it.document->effect) {
    test_stop(mote_report_diagnostic(it.document->report, 0)->text, __FILE__, __LINE__);
  }
  it.stage = mote_stage_create(NULL);
  require(mote_stage_set_effect(it.stage, it.document->effect));
  mote_stage_set_view(it.stage, &front);
  mote_stage_seek(it.stage, 0.1);
  it.subjects = mote_subjects_list(it.stage);
  it.showing.subjects = &it.subjects;
  it.showing.selected = it.other = NULL;
}

/* Apostrophes stand for quotes, here and in the text that is expected. */
static const char *quoted(const char *text) {
  char *copy = (char *)test_format("%s", text);
  for (char *at = copy; (at = strchr(at, '\'')) != NULL;) {
    *at = '"';
  }
  return copy;
}

static void open_text(const mote_view *view, const char *text) {
  mote_text_truncate(&it.text, 0);
  mote_text_add(&it.text, quoted(text));
  it.showing = (mote_showing){.lens = mote_lens_make(view, picture)};
  it.snap = (mote_snap){0};
  it.fine = false;
  load();
}

#define assert_has(part) assert_contains(it.text.data, quoted(part))
#define assert_is(whole) assert_string_equal(it.text.data, quoted(whole))
#define assert_at(actual, expected, tolerance)                                                     \
  assert_near(mote_v3_length(mote_v3_sub(actual, expected)), 0, tolerance)

static const mote_subject *subject_at(const char *path) {
  const mote_subject *subject = mote_subjects_find(&it.subjects, path);
  require(subject && strcmp(subject->path, path) == 0);
  return subject;
}

static void select_with(const char *path, mote_tool tool, mote_axes axes) {
  it.showing.selected = subject_at(path);
  mote_gizmo_lay_out(&it.gizmo, &it.showing, tool, axes);
}

static void select_path(const char *path) { select_with(path, MOTE_TOOL_MOVE, MOTE_AXES_PARENT); }

static const mote_handle *handle_of(mote_handle_kind kind, int axis) {
  for (const mote_handle *h = it.gizmo.handles; h < it.gizmo.handles + it.gizmo.count; h++) {
    if (h->kind == kind && h->axis == axis &&
        (kind != MOTE_HANDLE_SCALE_AXES || !mote_handle_is_square(h))) {
      return h;
    }
  }
  return NULL;
}

static const mote_handle *knob_of(const char *name) {
  for (const mote_handle *h = it.gizmo.handles; h < it.gizmo.handles + it.gizmo.count; h++) {
    if (h->key && strcmp(h->key->name, name) == 0) {
      return h;
    }
  }
  return NULL;
}

static mote_point seen(mote_vec3 at) {
  mote_point point;
  require(mote_lens_project(&it.showing.lens, at, &point));
  return point;
}

/* Drags from the handle's tip through the points, and makes the edit. */
static void drag_through(const mote_handle *handle, const mote_point *points, int count) {
  require(handle);
  mote_drag drag;
  mote_drag_begin(&drag, handle, &it.showing.lens, it.document->root, handle->tip);
  mote_drag_bring(&drag, &it.other, it.other != NULL);
  assert_int_equal(drag.rewrite.changes.count, 0);
  for (int i = 0; i < count; i++) {
    mote_drag_follow(&drag, points[i], it.fine, it.snap);
  }
  snprintf(it.refusal, sizeof it.refusal, "%s", drag.rewrite.refusal ? drag.rewrite.refusal : "");
  for (size_t i = 0; i < drag.rewrite.changes.count; i++) {
    mote_change change =
        mote_override_resolve(&drag.rewrite.arena, it.document, &drag.rewrite.changes.items[i]);
    assert_null(mote_change_apply(&change, &it.text));
  }
  mote_drag_end(&drag);
  load();
}

static void drag_by(const mote_handle *handle, float right, float up) {
  require(handle);
  drag_through(handle, &(mote_point){handle->tip.x + right, handle->tip.y - up}, 1);
}

static void drag_to(const mote_handle *handle, mote_vec3 at) {
  mote_point point = seen(at);
  drag_through(handle, &point, 1);
}

/* Carries the tip round the handle's origin, about an axis of the world. */
static void drag_round(const mote_handle *handle, mote_vec3 axis, float degrees) {
  require(handle);
  mote_point points[8];
  for (int i = 0; i < 8; i++) {
    float half = degrees * (float)(i + 1) / 8 * (float)MOTE_PI / 360;
    mote_quat turn = {axis.x * sinf(half), axis.y * sinf(half), axis.z * sinf(half), cosf(half)};
    points[i] = seen(mote_v3_add(handle->origin,
                                 mote_quat_rotate(turn, mote_v3_sub(handle->at, handle->origin))));
  }
  drag_through(handle, points, 8);
}

static mote_frame frame_of(int node) {
  return mote_instance_node_frame(mote_stage_world(it.stage), mote_stage_instance(it.stage), node);
}

TEST(the_lens_projects_cuts_and_finds_the_way_back) {
  mote_lens lens = mote_lens_make(&(mote_view){.position = {0, 0, 4}, .fov = 90}, picture);
  mote_point point;
  mote_point ends[2];
  assert_true(mote_lens_project(&lens, mote_v3(4, 2, 0), &point));
  assert_near(point.x, 800, 1e-3);
  assert_near(point.y, 200, 1e-3);
  mote_vec3 back;
  assert_true(mote_lens_on_plane(&lens, point, mote_v3(0, 0, 0), mote_v3(0, 0, 1), &back));
  assert_at(back, mote_v3(4, 2, 0), 1e-4);
  assert_false(mote_lens_project(&lens, mote_v3(0, 0, 5), &point));
  /* A rail under the eye: 1 m down is seen 300 / depth points below the middle. */
  assert_true(mote_lens_project_line(&lens, mote_v3(0, -1, 0), mote_v3(0, -1, 50), ends));
  assert_near(ends[0].y, 425, 1e-2);
  assert_near(ends[1].y, 658, 0.1);
  float along;
  assert_true(mote_lens_on_line(&lens, (mote_point){540, 375}, mote_v3(0, -1, 0), mote_v3(0, 0, -2),
                                &along));
  assert_near(along, 4, 1e-3);
  assert_false(mote_lens_on_line(&lens, (mote_point){500, 340}, mote_v3(0, -1, 0),
                                 mote_v3(0, 0, -2), &along));
}

TEST(a_move_changes_only_its_own_numbers_and_tidily) {
  open_text(&front, "{ 'position': [0.1, 1.500, 0] /* here */ }");
  select_path("");
  assert_null(handle_of(MOTE_HANDLE_MOVE_AXIS, 2)); /* which points at the eye */
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 0), 20, 33);
  assert_is("{ 'position': [0.3, 1.500, 0] /* here */ }");
  select_path("");
  it.fine = true;
  drag_by(handle_of(MOTE_HANDLE_MOVE_PLANE, 2), 13, -20);
  assert_has("[0.313, 1.48, 0]");
  select_path("");
  it.fine = false;
  it.snap.metres = 0.25;
  drag_by(handle_of(MOTE_HANDLE_MOVE_FREE, -1), 40, -20);
  assert_has("[0.75, 1.25, 0]");
  select_path("");
  it.snap.metres = -1;
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 1), 0, 17);
  assert_has("[0.75, 1.4, 0]");
}

TEST(each_key_is_moved_in_its_own_space) {
  const char *text =
      "{ 'position': [1, 0, 0], 'rotation': [0, 0, 90], 'scale': 2, 'emitters': { 'a': {"
      " 'offset': [0, 0.5, 0], 'beam': { 'to': [1, 0, 0] },"
      " 'colliders': [{ 'type': 'sphere' }, { 'type': 'sphere', 'space': 'world' }] } } }";
  static const char *const cases[][2] = {{"emitters/a", "'position': [0, -0.25, 0]"},
                                         {"emitters/a/shape", "'offset': [0, 0.25, 0]"},
                                         {"emitters/a/beam/to", "'to': [1, -0.25, 0]"},
                                         {"emitters/a/colliders/0", "'center': [0, -0.25, 0]"},
                                         {"emitters/a/colliders/1", "'center': [0.5, 0, 0]"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    open_text(&front, text);
    select_with(cases[i][0], MOTE_TOOL_MOVE, MOTE_AXES_WORLD);
    drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 0), 50, 0);
    assert_has(cases[i][1]);
  }
  assert_at(mote_subject_place(subject_at("emitters/a/beam/to")), mote_v3(0, 2, 0), 1e-5);

  open_text(&front, "{ 'scale': 2, 'emitters': { 'a': { 'follow': 'post' } }, 'stage': {"
                    " 'models': { 'post': { 'file': 'builtin:cube', 'position': [2, 0, 0] } } } }");
  select_path("emitters/a");
  assert_at(mote_subject_place(it.showing.selected), mote_v3(2, 0, 0), 1e-5);
  drag_to(handle_of(MOTE_HANDLE_MOVE_FREE, -1), mote_v3(1, 1, 0));
  assert_has("'position': [-0.5, 0.5, 0]");

  /* While the effect is carried about, only what is in the world stays behind. */
  open_text(&front,
            "{ 'position': [0, 1, 0], 'colliders': [{ 'type': 'plane' },"
            " { 'type': 'plane', 'space': 'instance' }, { 'type': 'plane', 'space': 'world' }] }");
  mote_instance_teleport(mote_stage_world(it.stage), mote_stage_instance(it.stage),
                         mote_transform_at(2, 0, 0));
  mote_subjects_clear(&it.subjects);
  it.subjects = mote_subjects_list(it.stage);
  assert_at(mote_subject_place(subject_at("")), mote_v3(2, 1, 0), 1e-5);
  assert_at(mote_subject_place(subject_at("colliders/0")), mote_v3(2, 1, 0), 1e-5);
  assert_at(mote_subject_place(subject_at("colliders/1")), mote_v3(2, 0, 0), 1e-5);
  assert_at(mote_subject_place(subject_at("colliders/2")), mote_v3(0, 0, 0), 1e-5);
}

static const char *any_placement(uint32_t *seed, bool even) {
  double n[9];
  for (int i = 0; i < 9; i++) {
    n[i] = i < 3   ? test_uniform(seed, -0.5, 0.5)
           : i < 6 ? test_uniform(seed, -180, 180)
                   : (even ? 1.3 : test_uniform(seed, 0.6, 1.6)) * (test_random(seed, 4) ? 1 : -1);
  }
  return test_format("'position': [%.2f, %.2f, %.2f], 'rotation': [%.0f, %.0f, %.0f],"
                     " 'scale': [%.2f, %.2f, %.2f]",
                     n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]);
}

static void open_nested(uint32_t *seed, bool even) {
  const char *outer = any_placement(seed, even);
  const char *inner = any_placement(seed, even);
  open_text(&above, test_format("{ %s, 'emitters': { 'g': { %s, 'emitters': { 'a': { %s } } } } }",
                                outer, inner, any_placement(seed, false)));
}

/* The simulation says where the emitter ends up. */
TEST(inside_any_groups_a_move_stays_under_the_pointer) {
  uint32_t seed = 1;
  int tried = 0;
  for (int round = 0; round < 90; round++) {
    open_nested(&seed, false);
    select_with("emitters/g/emitters/a", MOTE_TOOL_MOVE, (mote_axes)(round % 3));
    const mote_handle *handle = &it.gizmo.handles[test_random(&seed, (uint32_t)it.gizmo.count)];
    mote_vec3 way = mote_v3_scale(handle->u, (float)test_uniform(&seed, -1, 1));
    way = mote_v3_along(way, handle->v, (float)test_uniform(&seed, -1, 1));
    mote_vec3 wanted = mote_v3_add(frame_of(2).origin, way);
    tried |= 1 << handle->kind;
    drag_to(handle, mote_v3_add(handle->at, way));
    assert_at(frame_of(2).origin, wanted, 0.03);
  }
  assert_int_equal(tried, 7);
}

TEST(inside_any_groups_a_turn_is_the_one_that_the_pointer_made) {
  uint32_t seed = 2;
  int tried = 0;
  for (int round = 0; round < 90; round++) {
    open_nested(&seed, true);
    select_with("emitters/g/emitters/a", MOTE_TOOL_TURN, (mote_axes)(round % 3));
    const mote_handle *ring = handle_of(MOTE_HANDLE_TURN_AXIS, (int)test_random(&seed, 4) - 1);
    mote_vec3 axis = mote_v3_unit(mote_v3_cross(ring->u, ring->v), ring->u);
    if (fabsf(mote_v3_dot(axis, mote_lens_facing(&it.showing.lens, ring->origin))) < 0.2f) {
      continue;
    }
    float degrees = (float)test_random(&seed, 600) - 300;
    float angle = degrees * (float)MOTE_PI / 180;
    mote_frame before = frame_of(2);
    drag_round(ring, axis, degrees);
    for (int i = 0; i < 3; i++) { /* by Rodrigues' formula */
      mote_vec3 v = before.axis[i];
      mote_vec3 wanted =
          mote_v3_along(mote_v3_scale(v, cosf(angle)), mote_v3_cross(axis, v), sinf(angle));
      wanted = mote_v3_along(wanted, axis, mote_v3_dot(axis, v) * (1 - cosf(angle)));
      assert_at(frame_of(2).axis[i], wanted, 0.01);
    }
    tried++;
  }
  assert_true(tried > 60);
}

TEST(turns_are_written_as_one_would_type_them) {
  const mote_vec3 z = {0, 0, 1};
  open_text(&front, "{ 'rotation': [0, 0, 7] }");
  select_with("", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  it.snap.degrees = 15;
  drag_round(handle_of(MOTE_HANDLE_TURN_AXIS, 2), z, 400);
  assert_has("[0, 0, 405]");

  /* Seen from its edge, a ring's near side goes with the pointer: a radius is a radian. */
  open_text(&front, "{ 'rotation': ['time * 9', 0, 0] }");
  select_with("", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  drag_by(handle_of(MOTE_HANDLE_TURN_AXIS, 1), MOTE_GIZMO_SIZE, 0);
  assert_has("['time * 9', 57, 0]");

  open_text(&front, "{ 'rotation': [0, 90, 0] }"); /* into the pose where Y and Z turn alike */
  select_with("", MOTE_TOOL_TURN, MOTE_AXES_WORLD);
  drag_round(handle_of(MOTE_HANDLE_TURN_AXIS, 2), z, 90);
  assert_has("[-90, 90, 0]");

  open_text(&front, "{}");
  select_with("", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  drag_by(handle_of(MOTE_HANDLE_TURN_FREE, -1), 0, MOTE_GIZMO_SIZE);
  assert_has("'rotation': [-57, 0, 0]");

  open_text(&front,
            "{ 'colliders': [{ 'type': 'plane' }, { 'type': 'capsule', 'to': [0, 2, 0] }] }");
  select_with("colliders/0", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  drag_round(handle_of(MOTE_HANDLE_TURN_AXIS, 2), z, 30);
  assert_has("'normal': [-0.5, 0.866, 0]");
  select_with("colliders/1", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  drag_round(handle_of(MOTE_HANDLE_TURN_AXIS, 2), z, 90);
  assert_has("'to': [-1, 1, 0]");
  assert_has("'from': [1, 1, 0]");
}

TEST(scaling_keeps_one_number_while_it_can) {
  open_text(&front, "{ 'scale': 1.5, 'rotation': [0, 0, 90] }");
  select_with("", MOTE_TOOL_SCALE, MOTE_AXES_WORLD);
  drag_by(handle_of(MOTE_HANDLE_SCALE_ALL, -1), 90, 0);
  assert_has("'scale': 3,");
  select_with("", MOTE_TOOL_SCALE, MOTE_AXES_WORLD);
  drag_by(handle_of(MOTE_HANDLE_SCALE_AXES, 0), 0, -MOTE_GIZMO_SIZE / 2);
  assert_has("'scale': [1.5, 3, 3],");
  select_with("", MOTE_TOOL_SCALE, MOTE_AXES_WORLD);
  drag_by(handle_of(MOTE_HANDLE_SCALE_AXES, 0), 0, -300); /* through the middle */
  assert_has("'scale': [0.015, 3, 3],");

  open_text(&front, "{ 'shape': { 'type': 'cone', 'radius': [1, 2], 'inner_radius': 0.5 } }");
  select_with("shape", MOTE_TOOL_SCALE, MOTE_AXES_PARENT);
  drag_by(handle_of(MOTE_HANDLE_SCALE_ALL, -1), -90, 0);
  assert_has("'radius': [0.5, 1], 'inner_radius': 0.25, 'height': 0.5 }");
  select_with("shape", MOTE_TOOL_TURN, MOTE_AXES_PARENT);
  assert_int_equal(it.gizmo.tool, MOTE_TOOL_MOVE);
}

TEST(several_go_the_same_way_in_the_world) {
  open_text(&front, "{ 'emitters': { 'a': {}, 'g': { 'scale': [-2, 2, 2], 'emitters': {"
                    " 'b': { 'position': [1, 0, 0], 'rotation': [0, 0, 5], 'scale': 3 } } } } }");
  for (mote_tool tool = MOTE_TOOL_MOVE; tool <= MOTE_TOOL_SCALE; tool++) {
    select_with("emitters/a", tool, MOTE_AXES_PARENT);
    it.other = subject_at("emitters/g/emitters/b");
    if (tool == MOTE_TOOL_TURN) {
      drag_round(handle_of(MOTE_HANDLE_TURN_AXIS, 2), mote_v3(0, 0, 1), 30);
    } else {
      drag_by(handle_of(tool ? MOTE_HANDLE_SCALE_ALL : MOTE_HANDLE_MOVE_FREE, -1), 90, 0);
    }
  }
  assert_has("'position': [0.9, 0, 0], 'rotation': [0, 0, 30], 'scale': 2");
  assert_has("'position': [0.55, 0, 0], 'rotation': [0, 0, -25], 'scale': 6");
}

TEST(knobs_set_radii_faces_and_angles) {
  open_text(&front, "{ 'flat': true, 'scale': 2, 'speed': 1, 'spread': [10, 20],"
                    " 'shape': { 'type': 'disc', 'radius': 0.5, 'inner_radius': 0.3 } }");
  select_path("shape");
  drag_by(knob_of("radius"), -50, 9);
  assert_has("'radius': 0.75,");
  select_path("shape");
  drag_by(knob_of("radius"), 500, 0);
  assert_has("'radius': 0.3,"); /* no less than the hollow, which would be an error */
  select_path("shape");
  drag_round(knob_of("arc"), mote_v3(0, 0, 1), -260);
  assert_has("'arc': 100");
  select_path("");
  drag_round(knob_of("spread"), mote_v3(0, 0, 1), 40);
  assert_has("'spread': [30, 60]");
  select_path("");
  it.snap.degrees = 45;
  drag_to(knob_of("direction"), mote_v3(2, 1.8f, 0));
  assert_has("'direction': [0.707, 0.707, 0]");

  /* A collider's far face stays, and a shape, which has no centre, grows both ways. */
  open_text(&front, "{ 'shape': { 'type': 'box' }, 'colliders': [{ 'type': 'box', 'size': 1 }] }");
  select_path("colliders/0");
  drag_by(handle_of(MOTE_HANDLE_FACE, 0), 25, 0);
  assert_has("'size': [1.25, 1, 1], 'center': [0.125, 0, 0]");
  select_path("");
  drag_by(handle_of(MOTE_HANDLE_FACE, 1), 0, 25);
  assert_has("{ 'type': 'box', 'size': [1, 1.5, 1] }");

  /* Under an uneven scale a ball stays one, with the mean scale. */
  open_text(&front, "{ 'scale': [4, 1, 1], 'forces': [{ 'type': 'attractor' }] }");
  select_path("forces/0");
  drag_to(knob_of("radius"), mote_v3(-1.5f, 0, 0));
  assert_has("'radius': 0.75");
  const mote_subject *ball = subject_at("forces/0");
  assert_true(ball->line_count > 100);
  for (size_t i = 3; i < ball->line_count; i++) {
    assert_near(mote_v3_length(ball->lines[i].to), 1.5, 1e-4);
  }
}

TEST(what_a_drag_cannot_keep_is_refused) {
  static const char *const cases[][4] = {
      {"'position': ['sin(time)', 0, 0]", "", "position x is an expression: 'sin(time)'"},
      {"'position': 'aim'", "", "position is a param: 'aim'"},
      {"'beam': { 'to': { 'x': [0, 1], 'y': 2 } }", "beam/to", "to x is a curve: [0, 1]"},
      {"'offset': [[0, 'time'], 0, 0]", "shape",
       "offset x is a range of expressions: [0, 'time']"}};
  for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
    const char *text =
        test_format("{ 'params': { 'aim': { 'default': [0, 0, 0] } }, %s }", cases[i][0]);
    open_text(&front, text);
    select_path(cases[i][1]);
    drag_by(handle_of(MOTE_HANDLE_MOVE_FREE, -1), 30, 30);
    assert_string_equal(it.refusal, quoted(cases[i][2]));
    assert_is(text);
  }
  /* The other parts are free, and a range of numbers is shifted. */
  open_text(&front, "{ 'offset': ['sin(time)', [0, 1], 0], 'beam': { 'to': { 'x': [0, 1] } } }");
  select_path("shape");
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 1), 0, 30);
  assert_has("['sin(time)', [0.3, 1.3], 0]");
  select_path("beam/to");
  float y = it.showing.selected->keys[0].grip.now.y;
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 1), 0, (2 - y) * 100);
  assert_has("{ 'x': [0, 1], 'y': 2 }");
}

TEST(flat_and_inherited_keys_keep_their_form) {
  open_text(&above, "{ 'flat': true, 'position': [0, 1], 'scale': [1, 2] }");
  select_path("");
  assert_int_equal(it.gizmo.count, 3);
  drag_to(handle_of(MOTE_HANDLE_MOVE_FREE, -1), mote_v3(1, 0.5f, 0));
  select_with("", MOTE_TOOL_SCALE, MOTE_AXES_PARENT);
  drag_by(handle_of(MOTE_HANDLE_SCALE_ALL, -1), 90, 0);
  assert_is("{ 'flat': true, 'position': [1, 0.5], 'scale': [2, 4] }");

  test_write("base.json",
             quoted("{ 'shape': { 'type': 'line', 'points': [[0, 0, 0], [1, 0, 0]] } }"));
  open_text(&front, "{ 'extends': 'base.json' }");
  select_path("shape/points/1");
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 1), 0, 70);
  assert_is("{ 'extends': 'base.json', 'shape': { 'points': [[0, 0, 0], [1, 0.7, 0]] } }");
}

/* A new type that forgets a grip fails here. */
TEST(every_place_and_direction_of_every_type_has_a_handle) {
  const mote_table *tables[] = {&mote_force_table, &mote_collider_table, &mote_shape_table};
  int checked = 0;
  for (int t = 0; t < 3; t++) {
    const mote_choice *types = tables[t]->fields[0].choices;
    for (int type = 0; types[type].name; type++) {
      const char *keys = test_format("'type': '%s'", types[type].name);
      for (mote_rows rows = mote_rows_of(tables[t], type); mote_rows_next(&rows);) {
        if ((rows.field->flags & MOTE_FIELD_REQUIRED) && rows.field != tables[t]->fields) {
          keys = test_format("%s, '%s': %s", keys, rows.field->key, rows.field->example);
        }
      }
      const char *path = t == 2 ? "shape" : t ? "colliders/0" : "forces/0";
      open_text(&above, t == 2 ? test_format("{ 'shape': { %s } }", keys)
                               : test_format("{ '%ss': [{ %s }] }", tables[t]->name, keys));
      for (mote_rows rows = mote_rows_of(tables[t], type); mote_rows_next(&rows);) {
        const mote_field *field = rows.field;
        bool in_metres = field->unit && strcmp(field->unit, "m") == 0;
        bool wanted = (field->flags & MOTE_FIELD_NONZERO) || strstr(field->key, "radius") ||
                      (in_metres && field->slider_min < 0);
        int found = 0;
        for (size_t k = 0; wanted && k < subject_at(path)->key_count; k++) {
          found += subject_at(path)->keys[k].field == field;
        }
        assert_true(!wanted || found);
        checked += wanted;
      }
    }
  }
  assert_true(checked > 25);
}

static const char *click_at(float x, float y) {
  mote_picks picks = mote_picks_at(&it.showing, it.stage, seen(mote_v3(x, y, 0)));
  it.showing.selected = mote_picks_next(&picks, it.showing.selected);
  return it.showing.selected ? it.showing.selected->path : "nothing";
}

TEST(a_click_selects_what_is_seen_and_then_what_is_behind) {
  open_text(&front,
            "{ 'position': [0, 0, 0], 'emitters': {"
            " 'puff': { 'offset': [2, 2, 0], 'size': 1, 'bursts': [{ 'count': 1 }],"
            "   'colliders': [{ 'type': 'sphere', 'center': [-2, 0, 0], 'radius': 1 }] },"
            " 'ray': { 'position': [0, -2, 0], 'beam': { 'to': [2, 0, 0] } } },"
            " 'stage': { 'models': { 'ball': { 'file': 'builtin:sphere', 'position': [2, 2, -3],"
            "   'copies': [{}, { 'position': [-4, 0, 0] }] } } } }");
  assert_string_equal(click_at(0.05f, 0), "emitters/puff");
  assert_string_equal(click_at(0.05f, 0), "");
  assert_string_equal(click_at(-3, 0), "nothing"); /* its outline is not on show */
  assert_string_equal(click_at(2.3f, 2), "emitters/puff");
  assert_string_equal(click_at(2.3f, 2), "stage/models/ball/copies/0");
  assert_string_equal(click_at(2.3f, 2), "stage/models/ball");
  assert_string_equal(click_at(2.3f, 2), "emitters/puff");
  assert_string_equal(click_at(-3, 0), "emitters/puff/colliders/0");
  assert_string_equal(click_at(-2.4f, 2.4f), "nothing"); /* inside its box, but off the ball */
  assert_string_equal(click_at(-2.3f, 2.3f), "stage/models/ball/copies/1");
  assert_string_equal(click_at(2, -2), "emitters/ray/beam/to");
  it.showing.muted = (const bool[]){false, true, false};
  assert_string_equal(click_at(2.3f, 2), "stage/models/ball/copies/0");

  select_path("emitters/ray");
  assert_ptr_equal(mote_gizmo_hit(&it.gizmo, seen(mote_v3(0.6f, -2.03f, 0))),
                   handle_of(MOTE_HANDLE_MOVE_AXIS, 0));
  assert_ptr_equal(mote_gizmo_hit(&it.gizmo, seen(mote_v3(0.3f, -1.7f, 0))),
                   handle_of(MOTE_HANDLE_MOVE_PLANE, 2));
  assert_null(mote_gizmo_hit(&it.gizmo, seen(mote_v3(0.6f, -1.4f, 0))));
}

/* Whatever the scale, and wherever the pointer goes, the file must still load. */
TEST(no_drag_breaks_the_file) {
  static const char *const scales[] = {"1", "0", "[1, 0, -1]", "1e-7", "1e8"};
  uint32_t seed = 3;
  int dragged = 0;
  for (int round = 0; round < 400; round++) {
    const char *scale = scales[round / 2 % 5];
    if (round % 2 == 0) {
      open_text(round % 4 ? &above : &front,
                test_format("{ 'scale': %s, 'emitters': { 'a': { 'speed': 1, 'bounds': {},"
                            " 'beam': {}, 'shape': { 'type': 'cone', 'inner_radius': 0.2 },"
                            " 'colliders': [{ 'type': 'capsule' }, { 'type': 'plane' }] } } }",
                            scale));
    }
    select_with(it.subjects.items[test_random(&seed, (uint32_t)it.subjects.count)].path,
                (mote_tool)test_random(&seed, 3), (mote_axes)test_random(&seed, 3));
    it.snap = round % 3 ? (mote_snap){0} : (mote_snap){-1, 15, 0.1};
    if (it.gizmo.count) {
      float right = (float)test_uniform(&seed, -3000, 3000);
      float up = (float)test_uniform(&seed, -3000, 3000);
      drag_by(&it.gizmo.handles[test_random(&seed, (uint32_t)it.gizmo.count)], right, up);
      dragged++;
    }
  }
  assert_true(dragged > 300);
}

TEST(any_name_may_stand_in_a_path) {
  static const char *const names[] = {"a/b", "a~1b", "~", "say \\'hi\\\\", "", "0"};
  for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
    const char *model = test_format("'%s': {'file': 'builtin:cube'", names[i]);
    const char *text = test_format("{'stage': {'models': {%s}}}}", model);
    test_write("base.json", quoted(text));
    for (int inherited = 0; inherited < 2; inherited++) {
      open_text(&front, inherited ? "{'extends': 'base.json'}" : text);
      const char *path = test_format("%s", it.subjects.items[it.subjects.count - 1].path);
      for (int drags = 0; drags < 2; drags++) {
        select_path(path);
        drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 0), 100, 0);
      }
      assert_int_equal(it.document->effect->stage->model_count, 1);
      assert_at(mote_subject_place(subject_at(path)), mote_v3(2, 0, 0), 1e-4);
      assert_ptr_equal(mote_item_find(it.document->root, path),
                       mote_item_find(it.document->root, "stage/models")->children[0]);
    }
  }
  open_text(&front, "{'emitters': {'a~1b': {'position': [1, 0, 0]}}}");
  select_path(it.subjects.items[1].path);
  drag_by(handle_of(MOTE_HANDLE_MOVE_AXIS, 0), 100, 0);
  assert_is("{'emitters': {'a~1b': {'position': [2, 0, 0]}}}");
}

/* The arrow is 176 points long at any speed. */
TEST(a_velocity_is_aimed_and_stretched_by_its_arrow) {
  open_text(&front, "{'velocity': [0, 2, 0]}");
  select_path("");
  drag_by(knob_of("velocity"), 88, 176);
  assert_is("{'velocity': [1, 4, 0]}");

  open_text(&front, "{'rotation': [0, 0, 90], 'scale': 3, 'velocity': [[10, 30], 0, 'time']}");
  select_path("");
  it.snap.metres = 0.5f;
  drag_by(knob_of("velocity"), 0, -87);
  assert_has("'velocity': [[0, 20], 0, 'time']");

  open_text(&front, "{'velocity': ['2 + time', 1, 0]}");
  select_path("");
  drag_by(knob_of("velocity"), 30, 0);
  assert_contains(it.refusal, "velocity x is an expression");

  open_text(&front, "{}");
  select_path("");
  assert_null(knob_of("velocity"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_lens_projects_cuts_and_finds_the_way_back),
      cmocka_unit_test(a_move_changes_only_its_own_numbers_and_tidily),
      cmocka_unit_test(each_key_is_moved_in_its_own_space),
      cmocka_unit_test(inside_any_groups_a_move_stays_under_the_pointer),
      cmocka_unit_test(inside_any_groups_a_turn_is_the_one_that_the_pointer_made),
      cmocka_unit_test(turns_are_written_as_one_would_type_them),
      cmocka_unit_test(scaling_keeps_one_number_while_it_can),
      cmocka_unit_test(several_go_the_same_way_in_the_world),
      cmocka_unit_test(knobs_set_radii_faces_and_angles),
      cmocka_unit_test(what_a_drag_cannot_keep_is_refused),
      cmocka_unit_test(flat_and_inherited_keys_keep_their_form),
      cmocka_unit_test(every_place_and_direction_of_every_type_has_a_handle),
      cmocka_unit_test(a_click_selects_what_is_seen_and_then_what_is_behind),
      cmocka_unit_test(no_drag_breaks_the_file),
      cmocka_unit_test(any_name_may_stand_in_a_path),
      cmocka_unit_test(a_velocity_is_aimed_and_stretched_by_its_arrow),
  };
  it.cache = mote_asset_cache_create(1 << 20);
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  unload();
  mote_text_destroy(&it.text);
  mote_asset_cache_destroy(it.cache);
  return failed;
}
