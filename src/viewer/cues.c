#include "viewer/cues.h"

#include "base/path.h"

#include <string.h>

const char *mote_cue_label(const char *name, const char *sound_path) {
  return *name ? name : sound_path ? mote_path_name(sound_path) : "shake";
}

static bool is_shown(const mote_playback *playback, const mote_cue *cue) {
  for (int node = 0; node < cue->effect->node_count; node++) {
    if (strcmp(cue->effect->nodes[node].path, cue->source) == 0) {
      return mote_playback_shows(playback, cue->effect, node);
    }
  }
  return true;
}

static void remember(mote_cue_player *player, const mote_event *event) {
  mote_past_cue cue = {.time = event->time};
  const char *label = mote_cue_label(event->cue->name, event->cue->sound_path);
  size_t length = strlen(label);
  for (; length >= sizeof cue.label || (label[length] & 0xc0) == 0x80; length--) {
    /* A long one is cut between characters. */
  }
  memcpy(cue.label, label, length);
  for (size_t i = 0; i < player->past_count && i < MOTE_MOST_PAST_CUES; i++) {
    if (player->past[i].time == cue.time && strcmp(player->past[i].label, cue.label) == 0) {
      return;
    }
  }
  player->past[player->past_count++ % MOTE_MOST_PAST_CUES] = cue;
}

static float pan_of(const mote_playback *playback, mote_vec3 place) {
  mote_view view = mote_stage_view(playback->stage);
  mote_vec3 offset = mote_v3_sub(place, view.position);
  return mote_v3_dot(mote_v3_unit(offset, mote_v3(0, 0, 0)), mote_view_frame(&view).axis[0]);
}

static void forget_what_is_stale(mote_cue_player *player, const mote_playback *playback) {
  if (player->jump != playback->stage_jump) {
    player->shake = (mote_shake){0};
  }
  if (player->loads != playback->status.loads || player->opening != playback->opening_jump ||
      player->seed != playback->settings.seed) {
    player->past_count = 0;
  }
  player->jump = playback->stage_jump;
  player->loads = playback->status.loads;
  player->opening = playback->opening_jump;
  player->seed = playback->settings.seed;
}

void mote_cue_player_run(mote_cue_player *player, mote_playback *playback, mote_audio *audio) {
  forget_what_is_stale(player, playback);
  /* While it is paused at the very start, the cues of that instant wait. */
  bool running = mote_playback_is_running(playback);
  mote_world *world = mote_stage_world(playback->stage);
  for (const mote_event *event; running && (event = mote_world_poll_event(world));) {
    if (!event->cue || !is_shown(playback, event->cue)) {
      continue;
    }
    remember(player, event);
    mote_shake_add(&player->shake, event->time, event->cue);
    if (audio && event->cue->sound) {
      mote_audio_play_cue(audio, event->cue, pan_of(playback, event->position));
    }
  }
  mote_vec3 offset = running && !player->steady
                         ? mote_shake_offset(&player->shake, mote_stage_time(playback->stage))
                         : mote_v3(0, 0, 0);
  playback->changed |= offset.x != player->offset.x || offset.y != player->offset.y;
  player->offset = offset;
}
