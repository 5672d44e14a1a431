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

static float pan_of(const mote_playback *playback, mote_vec3 place) {
  mote_view view = mote_stage_view(playback->stage);
  mote_vec3 offset = mote_v3_sub(place, view.position);
  return mote_v3_dot(mote_v3_unit(offset, mote_v3(0, 0, 0)), mote_view_frame(&view).axis[0]);
}

void mote_cue_player_run(mote_cue_player *player, mote_playback *playback, mote_audio *audio) {
  if (player->jump != playback->stage_jump) {
    player->shake = (mote_shake){0};
  }
  player->jump = playback->stage_jump;
  /* While it is paused at the very start, the cues of that instant wait. */
  bool running = mote_playback_is_running(playback);
  mote_world *world = mote_stage_world(playback->stage);
  for (const mote_event *event; running && (event = mote_world_poll_event(world));) {
    if (!event->cue || !is_shown(playback, event->cue)) {
      continue;
    }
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
