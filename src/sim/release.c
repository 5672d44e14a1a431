#include "sim/release.h"

#include "base/hash.h"

enum { SOURCE_STREAM = 1, SOURCE_PATH, SOURCE_FLOOR, SOURCE_CHANCE, SOURCE_FIRST_BURST = 16 };
enum { MOST_REPEATS_A_STEP = 1024 };

/* The part of a step that falls in one loop: after `from` and up to `to`, from the loop's start. */
typedef struct window {
  int64_t loop, from, to;
  double steps_per_tick;
  bool dry;
} window;

static void release(mote_pass *pass, mote_births *births, bool dry) {
  if (dry) {
    pass->state->next_id += (uint64_t)fmin(births->count, 1e15);
  } else if (births->count > 0) {
    births->span += pass->node->rest; /* the window ended that much before the step */
    mote_queue_births(pass, births, NULL);
  }
}

static double whole_part(double x) { return x < 0x1p52 ? (double)(int64_t)x : x; }

/* Takes the numbers that the phase has reached, or when `open`, has passed. */
static double take_due(mote_stream *stream, double phase, bool open) {
  double slack = 1e-9 + phase * 1e-14;
  double reached = open ? phase - slack : phase + slack;
  double count = reached < stream->next ? 0 : whole_part(reached - stream->next) + 1;
  stream->next += count;
  return count;
}

static uint32_t stream_source(const mote_pass *pass, uint32_t kind, const mote_stream *stream) {
  uint32_t overflow = (uint32_t)fmin(stream->next * 0x1p-32, 4e9);
  return mote_hash_mix(mote_hash_mix(pass->state->seed + kind, stream->epoch), overflow);
}

static uint32_t epoch_of(const mote_pass *pass) {
  int64_t step = pass->instance->step - 1;
  return step > 0 ? (uint32_t)(step / (MOTE_EPOCH_SECONDS * pass->instance->effect->step_rate)) : 0;
}

/* A random phase keeps the number of births right on average across the fresh start. */
static void follow_epoch(const mote_pass *pass, mote_stream *stream, int64_t active_time) {
  uint32_t epoch = epoch_of(pass);
  if (epoch != stream->epoch) {
    double phase = active_time > 0 ? -mote_random(pass->state->seed, mote_hash(epoch)) : 0;
    *stream = (mote_stream){0, stream->rate, phase, active_time, epoch};
  }
}

static bool rate_reads_clock(const mote_pass *pass) {
  const mote_node *nodes = pass->instance->effect->nodes;
  uint32_t reads = pass->def->release_rate.reads;
  for (int n = pass->def->node; n >= 0; n = nodes[n].parent) {
    reads |= nodes[n].density.reads | nodes[n].enabled.reads;
  }
  return reads & MOTE_READS_CLOCK;
}

static double phase_at(const mote_stream *stream, int64_t active_time) {
  return stream->base_phase + stream->rate * mote_seconds(active_time - stream->base_time);
}

static void release_stream(mote_pass *pass, const window *in) {
  const mote_settings *settings = &pass->state->settings;
  mote_stream *stream = &pass->state->stream;
  int64_t before = in->loop * settings->duration;
  int64_t from = before + mote_ticks_max(in->from, 0);
  int64_t end = mote_ticks_min(in->to, settings->duration);
  if (pass->instance->animated && rate_reads_clock(pass)) {
    follow_epoch(pass, stream, from);
  }
  double phase = phase_at(stream, from);
  /* A new rate, or a schedule that changed under the stream, must not release a backlog. */
  if (stream->rate != settings->rate || phase > stream->next + 1 || phase < stream->next - 2) {
    stream->base_phase = fmax(fmin(phase, stream->next), stream->next - 1);
    stream->base_time = from;
    stream->rate = settings->rate;
  }
  if (stream->rate <= 0) {
    return;
  }
  phase = phase_at(stream, before + end);
  if (phase + 1e-6 + phase * 1e-13 < stream->next) {
    return;
  }
  mote_births births = {.source = stream_source(pass, SOURCE_STREAM, stream),
                        .ordinal = stream->next,
                        .spacing = pass->instance->effect->step_rate / stream->rate,
                        .thinned = true};
  births.span =
      (phase - stream->next) * births.spacing + (double)(in->to - end) * in->steps_per_tick;
  births.count = take_due(stream, phase, in->to >= settings->duration);
  release(pass, &births, in->dry);
}

static void release_path(mote_pass *pass, const window *in) {
  mote_stream *path = &pass->state->path;
  const mote_settings *settings = &pass->state->settings;
  int64_t end = mote_ticks_min(in->to, settings->duration);
  double share = fmin((double)(end - mote_ticks_max(in->from, 0)) * in->steps_per_tick, 1);
  mote_vec3 travel = mote_v3_sub(pass->node->pose.frame.origin, pass->node->previous.origin);
  double per_step =
      fmin(mote_v3_length(travel) * settings->per_meter / (1 - pass->node->rest), 1e15);
  if (pass->instance->animated) {
    follow_epoch(pass, path, in->loop + mote_ticks_max(in->from, 0));
  }
  if (!(per_step > 0 && share > 0)) {
    return;
  }
  path->base_phase += per_step * share;
  mote_births births = {.source = stream_source(pass, SOURCE_PATH, path),
                        .ordinal = path->next,
                        .span = (path->base_phase - path->next) / per_step +
                                (double)(in->to - end) * in->steps_per_tick,
                        .spacing = 1 / per_step,
                        .thinned = true};
  births.count = take_due(path, path->base_phase, false);
  release(pass, &births, in->dry);
}

static double burst_size(const mote_pass *pass, const mote_burst *burst, uint32_t source) {
  if (mote_random(source, SOURCE_CHANCE) >=
      mote_value_uniform(&burst->chance, &pass->node->uniforms)) {
    return 0;
  }
  return whole_part(mote_pass_draw(pass, &burst->count, source) * pass->node->density + 0.5);
}

static void release_burst(mote_pass *pass, int index, const window *in) {
  const mote_burst *burst = &pass->def->bursts[index];
  const mote_uniforms *uniforms = &pass->node->uniforms;
  int64_t duration = pass->state->settings.duration;
  int64_t time = mote_ticks(mote_value_uniform(&burst->time, uniforms));
  int64_t every = mote_interval_ticks(mote_value_uniform(&burst->every, uniforms));
  if (in->to < time || time > duration) {
    return;
  }
  int64_t first = in->from < time ? 0 : every ? (in->from - time) / every + 1 : 1;
  int64_t last = 0;
  if (every) {
    double times = fmin(mote_value_uniform(&burst->times, uniforms), 1e18);
    int64_t latest = mote_ticks_max(mote_ticks_min(in->to, duration - 1), time);
    last = mote_ticks_min((latest - time) / every, (int64_t)times - 1);
  }
  uint32_t seed =
      mote_hash_mix(pass->state->seed + SOURCE_FIRST_BURST + (uint32_t)index, (uint32_t)in->loop);
  for (int64_t repeat = first; repeat <= last; repeat++) {
    mote_births births = {.source = mote_hash_mix(seed, (uint32_t)repeat),
                          .span = (double)(in->to - time - repeat * every) * in->steps_per_tick,
                          .is_burst = true,
                          .thinned = true};
    births.count = burst_size(pass, burst, births.source);
    if (repeat - first == MOST_REPEATS_A_STEP) {
      births.count = fmin(births.count * (double)(last - repeat + 1), 1e15);
      pass->state->skipped += in->dry ? 0 : (uint64_t)births.count;
      release(pass, &births, true);
      break;
    }
    release(pass, &births, in->dry);
  }
}

static void release_window(mote_pass *pass, const window *in) {
  if (in->from < pass->state->settings.duration) {
    if (!mote_value_is(&pass->def->release_rate, 0)) {
      release_stream(pass, in);
    }
    if (!mote_value_is(&pass->def->release_per_meter, 0)) {
      release_path(pass, in);
    }
  }
  for (int i = 0; i < pass->def->burst_count; i++) {
    release_burst(pass, i, in);
  }
}

/* A jump over many loops counts the births of one and takes the others to be alike. */
static int64_t skip_loops(mote_pass *pass, window *in, int64_t loops) {
  mote_emitter_state *state = pass->state;
  uint64_t before = state->next_id;
  double streamed = state->stream.next;
  release_window(pass, in);
  streamed = fmin(fmax(state->stream.next - streamed, 0), 1e15);
  uint64_t in_bursts = state->next_id - before - (uint64_t)streamed;
  state->next_id += in_bursts * (uint64_t)(loops - 1);
  if (state->stream.rate > 0) {
    double phase = phase_at(&state->stream, (in->loop + loops) * state->settings.duration);
    state->next_id += (uint64_t)fmin(take_due(&state->stream, phase, true), 1e15);
  }
  return loops;
}

void mote_release_own(mote_pass *pass, bool dry) {
  const mote_settings *settings = &pass->state->settings;
  int64_t from = pass->instance->step_begin - pass->node->begin;
  int64_t to = pass->instance->step_end - pass->node->begin;
  if (pass->node->rest > 0) {
    to -= mote_share_of_step(pass->node->rest, pass->instance->effect->step_rate);
  }
  if (to < 0 || from > settings->last_release || mote_is_stopped(pass->instance)) {
    return;
  }
  int64_t period = settings->period;
  int64_t last = period ? to / period : 0;
  for (int64_t loop = period && from > 0 ? from / period : 0; loop <= last;) {
    window in = {loop, from - loop * period, to - loop * period,
                 mote_seconds(pass->instance->effect->step_rate), dry};
    if (loop > 0 && in.from < 0 && settings->duration < period) {
      pass->state->strand++;
    }
    if (dry && in.from < 0 && last - loop > 256) {
      loop += skip_loops(pass, &in, last - loop);
    } else {
      release_window(pass, &in);
      loop++;
    }
  }
}

/* Makes those of a spawn's births that are due, and leaves it the rest. */
static void release_due(mote_pass *pass, mote_spawn *spawn) {
  mote_births due = spawn->births;
  due.span += (double)(pass->instance->step - spawn->step);
  if (due.span < -1e-4) {
    return;
  }
  if (due.spacing > 0) {
    due.count = fmin(due.count, whole_part((due.span + 1e-4) / due.spacing) + 1);
  }
  mote_queue_births(pass, &due, spawn->has_place ? spawn : NULL);
  spawn->births.ordinal += due.count;
  spawn->births.number += (uint32_t)(uint64_t)due.count;
  spawn->births.count -= due.count;
  spawn->births.span -= due.count * due.spacing;
  spawn->place = mote_v3_along(spawn->place, spawn->travel, (float)due.count);
}

/* Parents raise their events a block at a time. Taking one trigger after another keeps the
 * children's order the same wherever the blocks happen to end. */
void mote_release_pending(mote_pass *pass) {
  mote_array *pending = &pass->state->pending;
  mote_spawn *spawns = pending->items;
  unsigned triggers = 0;
  size_t kept = 0;
  for (size_t i = 0; i < pending->count; i++) {
    triggers |= 1u << spawns[i].trigger;
  }
  for (unsigned trigger = 0; triggers >> trigger; trigger++) {
    for (size_t i = 0; triggers >> trigger & 1 && i < pending->count; i++) {
      if (spawns[i].trigger == trigger) {
        release_due(pass, &spawns[i]);
      }
    }
  }
  for (size_t i = 0; i < pending->count; i++) {
    if (spawns[i].births.count > 0) {
      spawns[kept++] = spawns[i];
    }
  }
  pending->count = kept;
}

void mote_release_to_floor(mote_pass *pass) {
  const mote_settings *settings = &pass->state->settings;
  int64_t time = pass->instance->step_end - pass->node->begin;
  if (!mote_release_active(pass) ||
      (settings->period && time % settings->period > settings->duration)) {
    return;
  }
  mote_flush_births(pass);
  float quality = pass->instance->def.quality * pass->world->quality;
  double wanted = ceil(fmin(settings->floor, settings->cap) * quality);
  uint32_t source = mote_hash_mix(pass->state->seed + SOURCE_FLOOR, (uint32_t)pass->instance->step);
  release(pass, &(mote_births){source, 0, wanted - pass->state->pool.count, .is_burst = true},
          false);
}
