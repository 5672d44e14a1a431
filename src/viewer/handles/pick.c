#include "viewer/handles/pick.h"

#include "os/heap.h"

#include <stdlib.h>

#define MARKER_REACH 9.0f /* points */
#define LINE_REACH 5.0f
#define FAINTEST 0.04f /* the least alpha of a particle that can be clicked */

/* A rank is one of these, plus a part below 1 that orders those of a kind. */
enum { MARKER, OUTLINE, PARTICLE, SCENERY, HIDDEN_PARTICLE };

static bool is_muted(const mote_showing *showing, const mote_subject *subject) {
  return showing->muted && subject->node >= 0 && showing->muted[subject->node];
}

static const mote_subject *head_of(const mote_showing *showing, const mote_subject *subject) {
  return subject->owner < 0 || mote_subject_is_node(subject)
             ? subject
             : head_of(showing, &showing->subjects->items[subject->owner]);
}

bool mote_showing_is_related(const mote_showing *showing, const mote_subject *subject) {
  return showing->selected && head_of(showing, subject) == head_of(showing, showing->selected);
}

bool mote_showing_marker(const mote_showing *showing, const mote_subject *subject, mote_point *at) {
  mote_subject_kind kind = subject->kind;
  bool related = mote_showing_is_related(showing, subject);
  bool has_one = subject->is_point ? related || kind == MOTE_SUBJECT_BEAM
                                   : kind != MOTE_SUBJECT_SHAPE && kind != MOTE_SUBJECT_BEAM &&
                                         kind != MOTE_SUBJECT_BOUNDS && kind != MOTE_SUBJECT_PROP;
  has_one |= related && subject->kind == MOTE_SUBJECT_PROP && subject->owner < 0;
  return has_one && (related || !is_muted(showing, subject)) &&
         mote_lens_project(&showing->lens, mote_subject_place(subject), at);
}

bool mote_showing_has_outline(const mote_showing *showing, const mote_subject *subject) {
  return mote_showing_is_related(showing, subject) ||
         (showing->all_outlines && subject->node >= 0 && !is_muted(showing, subject));
}

/* Of two that rank the same, the one that is offered first stays first. */
static void offer(mote_picks *picks, const mote_subject *subject, int kind, float distance) {
  float rank = (float)kind + 0.5f + 0.49f * distance / (1 + fabsf(distance));
  int at = 0;
  while (at < picks->count && picks->items[at] != subject) {
    at++;
  }
  if (at == picks->count && at < MOTE_MOST_PICKS) {
    picks->count++;
  } else if (at -= at == MOTE_MOST_PICKS, picks->ranks[at] <= rank) {
    return;
  }
  for (; at > 0 && picks->ranks[at - 1] > rank; at--) {
    picks->items[at] = picks->items[at - 1];
    picks->ranks[at] = picks->ranks[at - 1];
  }
  picks->items[at] = subject;
  picks->ranks[at] = rank;
}

static float distance_to_outline(const mote_lens *lens, const mote_subject *subject,
                                 mote_point point) {
  float least = INFINITY;
  mote_point ends[2];
  for (size_t i = 0; i < subject->line_count; i++) {
    if (mote_lens_project_line(lens, subject->lines[i].from, subject->lines[i].to, ends)) {
      least = mote_minf(least, mote_point_distance_to_line(point, ends[0], ends[1]));
    }
  }
  return least;
}

/* The multiple of `along` at which a sight meets a triangle from either side, or infinity. */
static float meet_triangle(mote_sight sight, mote_vec3 a, mote_vec3 b, mote_vec3 c) {
  mote_vec3 ab = mote_v3_sub(b, a);
  mote_vec3 ac = mote_v3_sub(c, a);
  mote_vec3 offset = mote_v3_sub(sight.from, a);
  mote_vec3 p = mote_v3_cross(sight.along, ac);
  mote_vec3 q = mote_v3_cross(offset, ab);
  float volume = mote_v3_dot(ab, p);
  if (volume == 0) {
    return INFINITY;
  }
  float u = mote_v3_dot(offset, p) / volume;
  float v = mote_v3_dot(sight.along, q) / volume;
  return u >= 0 && v >= 0 && u + v <= 1 ? mote_v3_dot(ac, q) / volume : INFINITY;
}

static float meet_billboard(mote_sight sight, const mote_image *image) {
  float distance = sight.along.z != 0 ? -sight.from.z / sight.along.z : INFINITY;
  mote_vec3 at = mote_v3_along(sight.from, sight.along, distance);
  float x = (at.x + 0.5f) * (float)image->width;
  float y = (1 - at.y) * (float)image->height;
  bool inside = x >= 0 && y >= 0 && x < (float)image->width && y < (float)image->height;
  return inside && image->pixels[((size_t)y * (size_t)image->width + (size_t)x) * 4 + 3] >= 128
             ? distance
             : INFINITY;
}

/* Metres along the sight, or infinity. An animated model is met in its rest pose. */
static float meet_prop(const mote_lens *lens, mote_sight sight, const mote_subject *subject) {
  mote_frame inverse = mote_frame_inverse(&subject->body);
  sight = (mote_sight){mote_frame_point(&inverse, sight.from),
                       mote_frame_vector(&inverse, sight.along)};
  const mote_mesh *mesh = subject->prop->mesh.mesh;
  const mote_image *image = subject->prop->image.image;
  float least = image ? meet_billboard(sight, image) : INFINITY;
  for (size_t i = 0; mesh && i + 2 < mesh->index_count; i += 3) {
    const uint32_t *corner = &mesh->indices[i];
    float distance =
        meet_triangle(sight, mesh->vertices[corner[0]].position, mesh->vertices[corner[1]].position,
                      mesh->vertices[corner[2]].position);
    least = distance > lens->nearest ? mote_minf(least, distance) : least;
  }
  return least > lens->nearest ? least : INFINITY;
}

typedef struct search {
  const mote_showing *showing;
  mote_picks *picks;
  mote_point point;
  float scenery; /* the depth of the nearest */
  int *emitters; /* the index of each one's subject */
  const mote_effect *effect;
} search;

/* The particle whose middle is nearest wins, so that a spark can be picked out of a glow. */
static void meet_particle(void *user, const mote_particle *particle) {
  const search *s = user;
  const mote_lens *lens = &s->showing->lens;
  const mote_subject *subject = &s->showing->subjects->items[s->emitters[particle->emitter]];
  mote_point at;
  if (particle->color[3] < FAINTEST || is_muted(s->showing, subject) ||
      s->effect->emitters[particle->emitter].beam ||
      !mote_lens_project(lens, particle->position, &at)) {
    return;
  }
  float width = mote_maxf(fabsf(particle->width), fabsf(particle->height));
  float radius = width / 2 / mote_lens_metres(lens, particle->position);
  float distance = mote_point_distance(at, s->point);
  if (distance < mote_maxf(radius, LINE_REACH)) {
    bool hidden = mote_lens_depth(lens, particle->position) > s->scenery;
    offer(s->picks, subject, hidden ? HIDDEN_PARTICLE : PARTICLE, distance + radius / 8);
  }
}

static void pick_bodies(const mote_showing *showing, mote_stage *stage, mote_point point,
                        mote_picks *picks) {
  const mote_effect *effect = mote_stage_effect(stage);
  const mote_lens *lens = &showing->lens;
  const mote_subject *subjects = showing->subjects->items;
  mote_sight sight = mote_lens_sight(lens, point);
  search s = {showing,
              picks,
              point,
              INFINITY,
              mote_heap_array((size_t)effect->emitter_count + 1, sizeof(int)),
              effect};
  for (size_t i = 0; i < showing->subjects->count; i++) {
    const mote_subject *subject = &subjects[i];
    float distance = subject->prop ? meet_prop(lens, sight, subject) : INFINITY;
    if (distance < INFINITY) {
      s.scenery = mote_minf(
          s.scenery, mote_lens_depth(lens, mote_v3_along(sight.from, sight.along, distance)));
      offer(picks, subject, SCENERY, distance);
      offer(picks, head_of(showing, subject), SCENERY, distance);
    } else if (subject->kind == MOTE_SUBJECT_EMITTER) {
      s.emitters[effect->nodes[subject->node].emitter] = (int)i;
    } else if (subject->kind == MOTE_SUBJECT_BEAM && !is_muted(showing, subject) &&
               distance_to_outline(lens, subject, point) < 2 * LINE_REACH) {
      offer(picks, head_of(showing, subject), PARTICLE, 0);
    }
  }
  mote_instance_visit(mote_stage_world(stage), mote_stage_instance(stage), meet_particle, &s);
  free(s.emitters);
}

mote_picks mote_picks_at(const mote_showing *showing, mote_stage *stage, mote_point point) {
  mote_picks picks = {0};
  for (size_t i = 0; i < showing->subjects->count; i++) {
    const mote_subject *subject = &showing->subjects->items[i];
    mote_point at;
    float distance =
        mote_showing_marker(showing, subject, &at) ? mote_point_distance(at, point) : INFINITY;
    if (distance < MARKER_REACH) {
      /* Where several stand at one place, an emitter comes first, and a group last. */
      float handicap = subject->kind == MOTE_SUBJECT_GROUP ? 1
                       : mote_subject_is_node(subject)     ? 0
                                                           : 0.5f;
      offer(&picks, subject, MARKER, distance + handicap);
    }
    distance = mote_showing_has_outline(showing, subject)
                   ? distance_to_outline(&showing->lens, subject, point)
                   : INFINITY;
    if (distance < LINE_REACH) {
      offer(&picks, subject, OUTLINE, distance);
    }
  }
  if (stage && showing->subjects->count) {
    pick_bodies(showing, stage, point, &picks);
  }
  return picks;
}

const mote_subject *mote_picks_next(const mote_picks *picks, const mote_subject *current) {
  for (int i = 0; i + 1 < picks->count; i++) {
    if (picks->items[i] == current) {
      return picks->items[i + 1];
    }
  }
  return picks->count ? picks->items[0] : NULL;
}
