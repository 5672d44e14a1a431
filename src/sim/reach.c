/* How far an instance reaches and how long it goes on, which say when it may sleep.
 *
 * Forces, events and expressions leave no useful bound on where particles go, so reach is measured.
 * A lasting instance measures its own. A one-shot is over too soon for that, so the first few of
 * each effect play awake, and the rest go by what those reached. */
#include "base/hash.h"
#include "sim/copies.h"
#include "sim/detail.h"
#include "sim/inspect.h"

enum { LESSONS = 3, LESSON_EVERY = 16 };

#define SECOND MOTE_TICKS_PER_SECOND
/* An instance that the host keeps changing is not worth working out in every frame. */
#define QUIET_BEFORE_COURSE (SECOND / 4)

static float highest(const mote_instance_state *instance, const mote_emitter *def,
                     const mote_value *value) {
  double low, high;
  mote_value_bounds_with_vars(value, instance->params, def->vars, def->var_count, &low, &high);
  return (float)high;
}

static bool meets_the_level(const mote_pass *pass) {
  const mote_node *nodes = pass->instance->effect->nodes;
  bool meets = pass->plan->asks_host;
  for (int n = pass->def->node; n >= 0; n = nodes[n].parent) {
    for (int i = 0; i < nodes[n].collider_count; i++) {
      meets |= nodes[n].colliders[i].space == MOTE_SPACE_WORLD;
    }
  }
  return meets;
}

static float emitter_reach(const mote_pass *pass) {
  const mote_emitter *def = pass->def;
  mote_vec3 center = pass->instance->owner->def.transform.position;
  mote_box box = mote_box_empty();
  mote_pass_extent(pass, &box);
  if (!(box.low.x <= box.high.x)) {
    return 0;
  }
  float reach =
      mote_v3_length(mote_v3_max(mote_v3_sub(box.high, center), mote_v3_sub(center, box.low)));
  if (def->light) {
    reach += highest(pass->instance, def, &def->light->radius) * pass->node->scale;
  }
  /* Somewhere else there may be no floor to stop them. */
  if (pass->instance->owner->detail->is_lesson && meets_the_level(pass)) {
    float lifetime = highest(pass->instance, def, &def->lifetime);
    reach +=
        lifetime < INFINITY ? mote_v3_length(pass->node->gravity) * lifetime * lifetime / 2 : 0;
  }
  return reach;
}

static float measure(mote_world *world, mote_instance_state *instance) {
  float reach = 0;
  for (mote_instance_state *each = instance; each; each = mote_next_drawn(each)) {
    for (int e = 0; e < each->effect->emitter_count; e++) {
      if (each->emitters[e].pool.count || each->emitters[e].unshown.count ||
          each->emitters[e].trails.live) {
        mote_pass pass;
        mote_pose pose;
        mote_pass_begin_drawn(&pass, world, each, e, &pose);
        reach = mote_maxf(emitter_reach(&pass), reach);
      }
    }
  }
  return reach / mote_maxf(fabsf(instance->def.transform.scale), 1e-9f);
}

static mote_lesson *find_lesson(const mote_instance_state *instance) {
  mote_lesson *lessons = instance->plan->lessons;
  for (int i = 0; i < MOTE_MOST_LESSONS; i++) {
    if (lessons[i].plays && lessons[i].settings == instance->detail->settings) {
      return &lessons[i];
    }
  }
  return NULL;
}

/* It takes the place of the one that has been played least. */
static mote_lesson *begin_lesson(mote_world *world, mote_instance_state *instance) {
  mote_lesson *lessons = instance->plan->lessons, *least = lessons;
  for (int i = 1; i < MOTE_MOST_LESSONS; i++) {
    least = lessons[i].plays < least->plays ? &lessons[i] : least;
  }
  *least = (mote_lesson){.settings = instance->detail->settings,
                         .end = mote_ticks(mote_instance_timing(world, instance->handle).end)};
  return least;
}

static bool must_wake(const mote_world *world, const mote_instance_state *instance) {
  const mote_effect *effect = instance->effect;
  bool must = instance->follower >= 0;
  for (int n = 0; world->def.report_cues && effect->has_cues && n < effect->node_count; n++) {
    must |= effect->nodes[n].cue_count && effect->nodes[n].target >= 0;
  }
  return must;
}

/* Once every emitter has begun and what came before has died, it is watched for a whole loop. */
static void plan_lasting(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  int64_t change = detail->disturbed >= 0 ? detail->disturbed : -MOTE_NEVER, longest_loop = 0;
  mote_schedule_nodes(instance);
  for (int e = 0; e < instance->effect->emitter_count && !mote_is_stopped(instance); e++) {
    const mote_settings *settings = &instance->emitters[e].settings;
    int64_t begin = instance->nodes[instance->effect->emitters[e].node].begin;
    if (settings->last_release >= 0) {
      change = mote_ticks_max(
          change, begin + (settings->last_release < MOTE_NEVER ? settings->last_release : 0));
      longest_loop = mote_ticks_max(longest_loop, settings->period);
    }
  }
  detail->course = MOTE_COURSE_LASTING;
  detail->memory = mote_ticks(mote_history_of(world, instance).memory);
  detail->settled = mote_ticks_max(mote_ticks_add(change, detail->memory), instance->clock);
  detail->settled = mote_ticks_add(detail->settled, longest_loop + SECOND);
  if (detail->next_measure == MOTE_NEVER) { /* what was left elsewhere has to die first */
    detail->next_measure = mote_ticks_add(detail->disturbed, detail->memory);
  }
}

static void plan_course(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  detail->must_wake = must_wake(world, instance);
  if (detail->disturbed < 0) {
    detail->settings = mote_hash_bytes(0, instance->params,
                                       4 * (size_t)instance->effect->param_count * sizeof(float));
    mote_lesson *lesson = find_lesson(instance);
    lesson = lesson ? lesson : begin_lesson(world, instance);
    lesson->plays++;
    if (lesson->end < MOTE_NEVER) {
      detail->course = MOTE_COURSE_ONE_SHOT;
      detail->settled = lesson->end;
      detail->memory = lesson->end;
      detail->reach = lesson->finished ? lesson->reach : 0;
      detail->is_lesson = lesson->finished < LESSONS || lesson->plays % LESSON_EVERY == 0;
      return;
    }
  }
  plan_lasting(world, instance);
}

static void study(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  mote_lesson *lesson = find_lesson(instance);
  bool is_known = lesson && lesson->finished >= LESSONS;
  if (is_known) {
    detail->reach = mote_maxf(lesson->reach, detail->reach);
  }
  if (instance->started && instance->clock >= detail->next_measure) {
    detail->reach = mote_maxf(measure(world, instance), detail->reach);
    detail->next_measure = instance->clock + (is_known ? SECOND / 10 : 0);
  }
  if (lesson) {
    lesson->reach = mote_maxf(detail->reach, lesson->reach);
  }
}

void mote_finish_lesson(const mote_instance_state *instance) {
  const mote_attention *detail = instance->detail;
  mote_lesson *lesson = find_lesson(instance);
  if (lesson && detail->course == MOTE_COURSE_ONE_SHOT && detail->is_lesson &&
      lesson->finished < LESSONS) {
    lesson->reach = mote_maxf(detail->reach, lesson->reach);
    lesson->finished++;
  }
}

static void keep_measuring(mote_world *world, mote_instance_state *instance) {
  const float notable_growth = 1.2f;
  mote_attention *detail = instance->detail;
  float reach = measure(world, instance);
  if (reach > detail->reach * notable_growth) {
    detail->settled = mote_ticks_max(detail->settled, instance->clock + SECOND);
  }
  detail->reach = mote_maxf(reach, detail->reach);
  bool is_settling = detail->course == MOTE_COURSE_LASTING && instance->clock < detail->settled;
  detail->next_measure = instance->clock + (is_settling ? SECOND / 20 : SECOND);
}

void mote_survey(mote_world *world, mote_instance_state *instance) {
  mote_attention *detail = instance->detail;
  if (detail->course == MOTE_COURSE_UNKNOWN &&
      (detail->disturbed < 0 || instance->clock >= detail->disturbed + QUIET_BEFORE_COURSE)) {
    plan_course(world, instance);
  }
  if (detail->course != MOTE_COURSE_ONE_SHOT) {
    if (instance->started && instance->clock >= detail->next_measure) {
      keep_measuring(world, instance);
    }
  } else if (detail->is_lesson) {
    study(world, instance);
  }
}

bool mote_is_surveyed(const mote_instance_state *instance) {
  const mote_attention *detail = instance->detail;
  if (detail->course == MOTE_COURSE_ONE_SHOT) {
    const mote_lesson *lesson = detail->is_lesson ? find_lesson(instance) : NULL;
    return !detail->is_lesson || instance->reported_finish ||
           (lesson && lesson->finished >= LESSONS);
  }
  return detail->course == MOTE_COURSE_LASTING && instance->clock >= detail->settled &&
         (detail->reach > 0 || mote_has_finished(instance));
}
