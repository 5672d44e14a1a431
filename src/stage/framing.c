#include "stage/framing.h"

#include "asset/model.h"
#include "base/hash.h"
#include "sim/inspect.h"
#include "stage/values.h"

#include <stdlib.h>

enum { INSTANTS = 16, MARKS_AN_INSTANT = 400, MAX_MARKS = 3 * INSTANTS * MARKS_AN_INSTANT };
enum { PARTICLE_LIMIT = 8000, THINNING_TRIES = 5 };
/* The share of all that is seen that may be lost past each edge: strays and faint wisps. */
static const float STRAYS = 0.012f;
static const float MARGIN = 1.12f;
static const double LONGEST_SPAN = 12;

/* Something to keep in the picture: a box, weighted by how much it shows. */
typedef struct mark {
  mote_vec3 center, half;
  float weight;
} mark;

/* What is known of an emitter before its particles are seen. */
typedef struct subject {
  bool fixed;
  mark mesh;        /* round its mesh at size 1, as an ellipsoid */
  float mesh_reach; /* from the mesh's origin to its furthest vertex; 0 without a mesh */
  bool upright;     /* only its node's rotation, and its own angle, turn the mesh */
  bool from_events; /* which may stand the mesh on a slope */
} subject;

typedef struct ranked {
  float value, weight;
} ranked;

typedef struct survey {
  const mote_effect *effect;
  float share; /* of particles to note at this instant */
  uint32_t salt;
  size_t count;
  mark marks[MAX_MARKS];
  ranked ranks[MAX_MARKS];
} survey;

mote_view mote_framing_default(void) {
  return (mote_view){.position = {0, 1.7f, 6}, .target = {0, 1.5f, 0}, .fov = 40, .height = 4};
}

bool mote_effect_is_flat(const mote_effect *effect) {
  for (int i = 0; i < effect->emitter_count; i++) {
    if (!effect->emitters[i].flat) {
      return false;
    }
  }
  return effect->emitter_count > 0;
}

static bool follows_camera(const mote_effect *effect, int node) {
  for (; node >= 0; node = effect->nodes[node].parent) {
    const char *follow = effect->nodes[node].follow;
    if (follow) {
      return strcmp(follow, "camera") == 0;
    }
  }
  return false;
}

bool mote_effect_is_weather(const mote_effect *effect) {
  for (int i = 0; i < effect->emitter_count; i++) {
    if (follows_camera(effect, effect->emitters[i].node)) {
      return true;
    }
  }
  return false;
}

/* Weather goes wherever the camera does, and so do its splashes: it says nothing of where to look.
 */
static void find_fixed(const mote_effect *effect, subject *subjects) {
  for (int i = 0; i < effect->emitter_count; i++) {
    subjects[i].fixed = !follows_camera(effect, effect->emitters[i].node);
  }
  for (int i = 0; i < effect->emitter_count; i++) {
    int parent = effect->step_order[i];
    for (int trigger = 0; trigger < MOTE_TRIGGER_COUNT; trigger++) {
      const mote_reactions *reactions = &effect->emitters[parent].reactions[trigger];
      for (int j = 0; j < reactions->count; j++) {
        for (int e = reactions->items[j].target; e < reactions->items[j].target_end; e++) {
          subjects[e].fixed = subjects[e].fixed && subjects[parent].fixed;
          subjects[e].from_events = true;
        }
      }
    }
  }
}

typedef struct visit {
  survey *survey;
  const subject *subjects;
} visit;

static void measure_mesh(const mote_mesh *mesh, subject *out) {
  mote_vec3 low = mesh->vertices[0].position;
  mote_vec3 high = low;
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    low = mote_v3_min(low, mesh->vertices[i].position);
    high = mote_v3_max(high, mesh->vertices[i].position);
    out->mesh_reach = mote_maxf(out->mesh_reach, mote_v3_length(mesh->vertices[i].position));
  }
  mote_vec3 center = mote_v3_mix(low, high, 0.5f);
  mote_vec3 half = mote_v3_sub(high, center);
  mote_vec3 safe = mote_v3_max(half, mote_v3(1e-9f, 1e-9f, 1e-9f));
  /* The ellipsoid inside the box grows until it holds every vertex. */
  float growth = 1;
  for (size_t i = 0; i < mesh->vertex_count; i++) {
    mote_vec3 at = mote_v3_sub(mesh->vertices[i].position, center);
    growth =
        mote_maxf(growth, mote_v3_length(mote_v3(at.x / safe.x, at.y / safe.y, at.z / safe.z)));
  }
  out->mesh = (mark){center, mote_v3_scale(half, mote_minf(growth, 1.74f)), 0};
}

static bool is_unturned(mote_frame frame) {
  return frame.axis[0].x > 0.999f * mote_v3_length(frame.axis[0]) &&
         frame.axis[1].y > 0.999f * mote_v3_length(frame.axis[1]);
}

static void find_meshes(const mote_player *player, subject *subjects) {
  const mote_effect *effect = player->effect;
  for (int i = 0; i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    if (emitter->mesh.mesh && emitter->mesh.mesh->vertex_count) {
      measure_mesh(emitter->mesh.mesh, &subjects[i]);
      subjects[i].upright =
          emitter->spin_kind != MOTE_SPIN_RANDOM && emitter->facing != MOTE_FACE_VELOCITY &&
          emitter->facing != MOTE_FACE_GROUND &&
          is_unturned(mote_instance_node_frame(player->world, player->instance, emitter->node));
    }
  }
}

/* A generated mesh changes through life, so it is measured at each instant. */
static void measure_generated(const mote_player *player, subject *subjects) {
  for (int i = 0; i < player->effect->emitter_count; i++) {
    mote_vec3 low, high;
    if (mote_instance_generated_box(player->world, player->instance, i, &low, &high)) {
      mote_vec3 center = mote_v3_mix(low, high, 0.5f);
      mote_vec3 far = mote_v3_max(mote_v3_scale(low, -1), high);
      subjects[i].mesh = (mark){center, mote_v3_scale(mote_v3_sub(high, center), 1.15f), 0};
      subjects[i].mesh_reach = mote_v3_length(mote_v3(mote_maxf(far.x, far.z), far.y, 0));
    }
  }
}

static mote_vec3 pivot_of(const mote_emitter *emitter) {
  return mote_v3((float)emitter->pivot.part[0].constant, (float)emitter->pivot.part[1].constant, 0);
}

/* `shape` is the particle's at size 1. */
static mark turned_mark(mark shape, const mote_emitter *emitter, const mote_particle *particle,
                        const mote_stance *stance) {
  mote_frame frame = mote_frame_make(
      particle->position, stance->turn,
      mote_v3(particle->width * stance->signs.x, particle->height, particle->thickness));
  mote_vec3 x = mote_v3_scale(frame.axis[0], shape.half.x);
  mote_vec3 y = mote_v3_scale(frame.axis[1], shape.half.y);
  mote_vec3 z = mote_v3_scale(frame.axis[2], shape.half.z);
  return (mark){mote_frame_point(&frame, mote_v3_sub(shape.center, pivot_of(emitter))),
                {mote_v3_length(mote_v3(x.x, y.x, z.x)), mote_v3_length(mote_v3(x.y, y.y, z.y)),
                 mote_v3_length(mote_v3(x.z, y.z, z.z))},
                0};
}

/* A mesh that may be turned any way is taken for the ball that it could sweep. */
static mark mesh_mark(const subject *of, const mote_emitter *emitter, const mote_particle *particle,
                      const mote_stance *stance) {
  if (emitter->has_tilt || particle->thickness != particle->width || stance->signs.x < 0) {
    return turned_mark(of->mesh, emitter, particle, stance);
  }
  mote_vec3 pivot = pivot_of(emitter);
  float width = particle->width;
  float height = particle->height;
  if (!of->upright || of->from_events || particle->angle != 0) {
    float radius =
        mote_maxf(fabsf(width), fabsf(height)) * (of->mesh_reach + mote_v3_length(pivot));
    return (mark){particle->position, {radius, radius, radius}, 0};
  }
  mote_vec3 center = mote_v3_sub(of->mesh.center, pivot);
  mote_vec3 half = of->mesh.half;
  return (mark){mote_v3_add(particle->position,
                            mote_v3(center.x * width, center.y * height, center.z * width)),
                {half.x * fabsf(width), half.y * fabsf(height), half.z * fabsf(width)},
                0};
}

/* The share of a colour that shows. */
static float shown_of(const mote_emitter *emitter, const float color[4], float intensity) {
  bool adds = emitter->blend == MOTE_BLEND_ADDITIVE || emitter->blend == MOTE_BLEND_SCREEN;
  float light = mote_maxf(mote_maxf(color[0], color[1]), color[2]) * intensity;
  return adds ? color[3] * mote_minf(light, 1) : color[3];
}

static void add_mark(survey *s, mark next) {
  if (next.weight > 0 && isfinite(next.weight + mote_v3_length(next.center))) {
    s->marks[s->count++] = next;
  }
}

/* A trail lies where its particle is seen at other instants, so it counts only if it is wider. */
static bool has_own_extent(const mote_effect *effect, int index) {
  const mote_emitter *emitter = &effect->emitters[index];
  const mote_trail *trail = emitter->trail;
  return emitter->beam || (trail && trail->has_width && !emitter->size.program &&
                           (trail->width.program ? emitter->size.constant == 0
                                                 : trail->width.constant > emitter->size.constant));
}

/* A mark for each pair of vertices, or for one in `every`. */
static void note_strip(survey *s, const mote_batch *batch, size_t every) {
  const mote_strip_vertex *vertices = batch->items;
  for (size_t i = 0; i + 1 < batch->count && s->count < MAX_MARKS; i += 2) {
    const mote_strip_vertex *at = &vertices[i];
    float half = mote_v3_length(mote_v3_sub(at[1].position, at->position)) / 2;
    bool joins_strips = i && at->u == at[-1].u && at->v == at[-1].v;
    if (joins_strips || mote_hash_mix(s->salt, (uint32_t)i) % every) {
      continue;
    }
    float color[4];
    for (int c = 0; c < 4; c++) {
      color[c] = (float)at->color[c] / 255;
    }
    float shown = shown_of(&s->effect->emitters[batch->emitter], color, at->intensity);
    add_mark(s, (mark){mote_v3_mix(at->position, at[1].position, 0.5f),
                       {half, half, half},
                       shown * 2 * half * (float)every});
  }
}

static void note_strips(survey *s, mote_world *world, const subject *subjects) {
  bool any = false;
  for (int i = 0; i < s->effect->emitter_count; i++) {
    any |= has_own_extent(s->effect, i);
  }
  size_t count = any ? mote_world_build_batches(world, NULL) : 0, vertices = 0;
  for (int round = 0; round < 2; round++) {
    for (size_t i = 0; i < count; i++) {
      const mote_batch *batch = mote_world_batch(world, i);
      if (batch->kind != MOTE_BATCH_STRIP || !subjects[batch->emitter].fixed ||
          !has_own_extent(s->effect, batch->emitter)) {
        continue;
      }
      if (round == 0) {
        vertices += batch->count;
      } else {
        note_strip(s, batch, 1 + vertices / 2 / MARKS_AN_INSTANT);
      }
    }
  }
}

static void note_particle(void *user, const mote_particle *particle, const mote_stance *stance) {
  const visit *context = user;
  survey *s = context->survey;
  const mote_emitter *emitter = &s->effect->emitters[particle->emitter];
  const subject *of = &context->subjects[particle->emitter];
  uint32_t seed =
      mote_hash_mix((uint32_t)particle->emitter ^ particle->copy, (uint32_t)particle->id);
  if (!of->fixed || emitter->beam || s->count == MAX_MARKS ||
      mote_random(seed, s->salt) >= s->share) {
    return;
  }
  float wide = fabsf(particle->width) / 2;
  float tall = fabsf(particle->height) / 2;
  mark next = {particle->position, {wide, tall, wide}, 0};
  if (of->mesh_reach > 0 || emitter->has_tilt) {
    next = of->mesh_reach > 0
               ? mesh_mark(of, emitter, particle, stance)
               : turned_mark((mark){.half = {0.5f, 0.5f, 0}}, emitter, particle, stance);
    wide = mote_maxf(next.half.x, next.half.z);
    tall = next.half.y;
  } else if (emitter->facing == MOTE_FACE_GROUND) {
    next.half = mote_v3(wide, 0, tall);
  } else if (emitter->facing != MOTE_FACE_VELOCITY) {
    next.center.y -= (float)emitter->pivot.part[1].constant * particle->height * stance->signs.y;
  }
  /* By length and not area, so that sparks count for something beside smoke. */
  next.weight = shown_of(emitter, particle->color, particle->intensity) * (wide + tall) / s->share;
  add_mark(s, next);
}

static void choose_span(const mote_player *player, double *begin, double *end) {
  if (*end < *begin) {
    mote_timing timing = mote_instance_timing(player->world, player->instance);
    double period = 0;
    for (int i = 0; i < player->effect->emitter_count; i++) {
      period = fmax(period, mote_instance_emitter_span(player->world, player->instance, i).period);
    }
    *begin = isfinite(timing.end) ? 0 : timing.settle;
    *end = isfinite(timing.end) ? timing.end : *begin + fmin(fmax(period, 3), LONGEST_SPAN);
  }
}

/* False if the particle limit cut some off, which would skew the picture. */
static bool watch(survey *s, const mote_player *copy, subject *subjects, double begin, double end) {
  s->count = 0;
  for (int i = 0; i < INSTANTS; i++) {
    /* Closer together at first, where a one-shot changes fastest. */
    double along = (i + 0.5) / INSTANTS;
    mote_instance_seek(copy->world, copy->instance, begin + (end - begin) * along * sqrt(along));
    if (!mote_world_may_step(copy->world, 0)) {
      break;
    }
    uint64_t live = mote_instance_stats(copy->world, copy->instance, MOTE_ALL_EMITTERS)->live;
    s->share = live > MARKS_AN_INSTANT ? MARKS_AN_INSTANT / (float)live : 1;
    s->salt = mote_hash((uint32_t)i);
    measure_generated(copy, subjects);
    mote_instance_visit_stances(copy->world, copy->instance, note_particle, &(visit){s, subjects});
    note_strips(s, copy->world, subjects);
    if (live >= PARTICLE_LIMIT * 9 / 10) {
      return false;
    }
  }
  return true;
}

static void survey_particles(survey *s, const mote_player *player, double begin, double end) {
  mote_player copy = {.world = mote_world_create(NULL), .seed = player->seed};
  subject *subjects = calloc((size_t)s->effect->emitter_count + 1, sizeof *subjects);
  if (copy.world && subjects) {
    find_fixed(s->effect, subjects);
    find_meshes(player, subjects);
    mote_world_set_particle_limit(copy.world, PARTICLE_LIMIT);
    mote_world_oversee(copy.world, mote_world_overseer(player->world));
    float quality = 1;
    for (int i = 0; i < THINNING_TRIES && mote_player_start(&copy, player->effect, player); i++) {
      mote_instance_set_quality(copy.world, copy.instance, quality);
      choose_span(&copy, &begin, &end);
      if (watch(s, &copy, subjects, begin, end)) {
        break;
      }
      quality /= 8;
    }
    mote_player_stop(&copy);
  }
  free(subjects);
  mote_world_destroy(copy.world);
}

/* Each model weighs enough that it is never taken for a stray. */
static void survey_models(survey *s, const mote_uniforms *uniforms) {
  float total = 0;
  for (size_t i = 0; i < s->count; i++) {
    total += s->marks[i].weight;
  }
  const mote_stage_def *stage = s->effect->stage;
  for (int i = 0; i < stage->model_count && s->count < MAX_MARKS; i++) {
    const mote_stage_prop *prop = &stage->models[i];
    const mote_model *model = mote_prop_model(prop);
    if (model) {
      mote_frame frame = mote_prop_frame(prop, 0, uniforms);
      mote_vec3 half = mote_v3_scale(mote_v3_sub(model->high, model->low), 0.5f);
      s->marks[s->count++] =
          (mark){mote_frame_point(&frame, mote_v3_add(model->low, half)),
                 mote_v3_scale(half, mote_frame_scale(&frame)), mote_maxf(total, 1e-6f) * 0.1f};
    }
  }
}

static int by_value(const void *a, const void *b) {
  float left = ((const ranked *)a)->value;
  float right = ((const ranked *)b)->value;
  return (left > right) - (left < right);
}

/* How far the marks reach along `direction`, leaving out the strays. */
static float reach(survey *s, mote_vec3 direction) {
  float spare = 0;
  for (size_t i = 0; i < s->count; i++) {
    const mark *m = &s->marks[i];
    mote_vec3 half =
        mote_v3(m->half.x * direction.x, m->half.y * direction.y, m->half.z * direction.z);
    s->ranks[i] = (ranked){mote_v3_dot(m->center, direction) + mote_v3_length(half), m->weight};
    spare += m->weight * STRAYS;
  }
  qsort(s->ranks, s->count, sizeof *s->ranks, by_value);
  size_t last = s->count - 1;
  for (; last > 0 && s->ranks[last].weight < spare; last--) {
    spare -= s->ranks[last].weight;
  }
  return s->ranks[last].value;
}

static float extent(survey *s, mote_vec3 axis) {
  return reach(s, axis) + reach(s, mote_v3_scale(axis, -1));
}

/* Slides two opposite sides of the view, which open at `slope`, inward until they touch. Gives the
 * place of their meeting along `across`, and along `back`. */
static void close_in(survey *s, mote_vec3 across, mote_vec3 back, float slope, float *middle,
                     float *depth) {
  mote_vec3 lean = mote_v3_scale(back, slope);
  float high = reach(s, mote_v3_add(lean, across));
  float low = reach(s, mote_v3_sub(lean, across));
  *middle = (high - low) / 2;
  *depth = (high + low) / 2 / slope;
}

/* Degrees above level. Low, wide effects and sprites that lie on the ground need a view from above.
 */
static float choose_pitch(survey *s) {
  float total = 0;
  float lying = 0;
  for (size_t i = 0; i < s->count; i++) {
    total += s->marks[i].weight;
    lying += s->marks[i].half.y == 0 ? s->marks[i].weight : 0;
  }
  float breadth = mote_minf(extent(s, mote_v3(1, 0, 0)), extent(s, mote_v3(0, 0, 1)));
  float rise = extent(s, mote_v3(0, 1, 0)) / mote_maxf(breadth, 1e-6f);
  return mote_mixf(11, 32, mote_clampf(mote_maxf((0.75f - rise) / 0.6f, 3 * lying / total), 0, 1));
}

/* Not quite from straight above, where the yaw would be lost. */
static void look_from(mote_view *view, const mote_view_angle *angle, float distance) {
  float yaw = angle->yaw * (float)(MOTE_PI / 180);
  float pitch = mote_clampf(angle->pitch, -89.9f, 89.9f) * (float)(MOTE_PI / 180);
  mote_vec3 back = mote_v3(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
  view->position = mote_v3_along(view->target, back, distance);
}

static mote_view fit(survey *s, mote_view view, const mote_view_angle *angle, float aspect) {
  if (!angle) {
    view.position = mote_v3_add(view.target, mote_v3(0, 0, 1));
    mote_view_orbit(&view, 0, mote_effect_is_flat(s->effect) ? 0 : choose_pitch(s));
  }
  mote_frame axes = mote_view_frame(&view);
  axes.origin = mote_v3(0, 0, 0);
  mote_vec3 right = axes.axis[0];
  mote_vec3 up = axes.axis[1];
  mote_vec3 back = axes.axis[2];

  float tall = extent(s, up);
  float wide = extent(s, right);
  float slope = tanf(view.fov * (float)(MOTE_PI / 360)) / MARGIN;
  mote_vec3 eye;
  float other_depth = 0;
  close_in(s, up, back, slope, &eye.y, &eye.z);
  close_in(s, right, back, slope * aspect, &eye.x, &other_depth);
  if (view.orthographic) {
    eye.x = reach(s, right) - wide / 2;
    eye.y = reach(s, up) - tall / 2;
  }
  float middle = reach(s, back) - extent(s, back) / 2;
  eye.z = mote_maxf(mote_maxf(eye.z, other_depth), middle + 0.01f);
  view.position = mote_frame_point(&axes, eye);
  view.target = mote_frame_point(&axes, mote_v3(eye.x, eye.y, middle));
  view.height = mote_maxf(MARGIN * mote_maxf(tall, wide / aspect), 1e-3f);
  return view;
}

static void apply_lens(mote_view *view, const mote_stage_camera *camera,
                       const mote_uniforms *uniforms) {
  if (camera->has_projection) {
    view->orthographic = camera->projection == MOTE_ORTHOGRAPHIC;
    view->fov = mote_stage_number(&camera->fov, uniforms);
  }
  if (camera->has_height) {
    view->height = mote_stage_number(&camera->height, uniforms);
  }
}

mote_view mote_framing_apply(const mote_view *framed, const mote_stage_camera *camera,
                             const mote_uniforms *uniforms) {
  mote_view view = *framed;
  if (!camera) {
    return view;
  }
  apply_lens(&view, camera, uniforms);
  if (camera->has_target) {
    view.target = mote_stage_vector(&camera->target, uniforms);
    view.position = mote_v3_add(view.target, mote_v3_sub(framed->position, framed->target));
  }
  if (camera->has_position) {
    view.position = mote_stage_vector(&camera->position, uniforms);
    /* A camera that is placed by hand has perspective, even on a flat effect. */
    view.orthographic = view.orthographic && camera->has_projection;
  }
  return view;
}

mote_view mote_framing_find(const mote_player *player, const mote_stage_camera *camera,
                            const mote_view_angle *angle, float aspect, double begin, double end) {
  mote_view view = mote_framing_default();
  mote_uniforms uniforms = mote_player_sync(player, fmax(begin, 0));
  view.orthographic = mote_effect_is_flat(player->effect);
  if (view.orthographic) {
    view.position.y = view.target.y = 0;
  }
  if (angle) {
    look_from(&view, angle, view.position.z);
  }
  if (camera) {
    apply_lens(&view, camera, &uniforms);
    bool sized = camera->projection == MOTE_PERSPECTIVE || camera->has_height;
    if (camera->has_position && camera->has_target && sized) {
      return view;
    }
  }
  survey *s = malloc(sizeof *s);
  if (s) {
    s->effect = player->effect;
    s->count = 0;
    survey_particles(s, player, begin, end);
    if (!s->count && end < begin) {
      /* A lifetime with no known bound puts every instant after the last particle. */
      survey_particles(s, player, 0, LONGEST_SPAN);
    }
    survey_models(s, &uniforms);
    view = s->count ? fit(s, view, angle, mote_clampf(aspect, 1e-3f, 1e3f)) : view;
  }
  free(s);
  return view;
}
