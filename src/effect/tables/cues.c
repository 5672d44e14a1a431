/* The keys by which an effect reaches past its own picture: cues and lights. */
#include "effect/load/loader.h"
#include "effect/tables/tables.h"

static const mote_field shake_rows[] = {
    {MOTE_ROW("strength", NUMBER, mote_shake_def, strength), .initial = {0.1}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 1), .unit = "m", .help = "How far the camera moves at first."},
    {MOTE_ROW("duration", NUMBER, mote_shake_def, duration), .initial = {0.3}, MOTE_AT_LEAST(0),
     MOTE_SLIDER(0, 2), .unit = "s", .help = "How long the shake takes to die away."},
};

static const mote_table shake_table = {"shake", MOTE_TABLE_ROWS(shake_rows),
                                       .size = sizeof(mote_shake_def)};

#define CUE(member, kind) MOTE_ROW(#member, kind, mote_cue_def, member)

static const mote_field cue_rows[] = {
    {CUE(time, NUMBER), MOTE_AT_LEAST(0), MOTE_SLIDER(0, 5), .unit = "s",
     .help = "When it happens, from the start of its group or emitter, or of each loop."},
    {CUE(name, TEXT), .default_text = "", .example = "\"hit\"", .help = "What a game knows it by."},
    {CUE(sound, SOUND), .example = "\"sounds/hit.ogg\"", .help = "An Ogg or WAV file to play."},
    {CUE(volume, RANGE), .when = MOTE_WHEN_DRAW, .initial = {1}, MOTE_SHARE,
     .help = "How loud the sound is."},
    {CUE(pitch, RANGE), .when = MOTE_WHEN_DRAW, .initial = {1}, MOTE_LIMITS(0.125, 8),
     MOTE_SLIDER(0.5, 2), .example = "[0.9, 1.1]",
     .help = "A factor on the sound's speed: 2 is an octave higher. A range keeps repeats from "
             "sounding alike."},
    {MOTE_ROW_NESTED("shake", OPTIONAL, mote_cue_def, shake, shake_table),
     .example = "{\"strength\": 0.1, \"duration\": 0.3}", .help = "Shakes the camera."},
};

/* Equal paths are one string, which the loader holds. */
static void finish_cue(mote_loader *loader, const mote_item *item, void *object) {
  const mote_cue_def *cue = object;
  mote_effect *effect = loader->effect;
  (void)item;
  effect->has_cues = true;
  bool listed = !cue->sound.path;
  for (int i = 0; !listed && i < effect->sound_count; i++) {
    listed = effect->sounds[i].path == cue->sound.path;
  }
  mote_sound_ref *sounds =
      listed ? NULL
             : mote_arena_grow(&effect->arena, (void *)effect->sounds, (size_t)effect->sound_count,
                               &loader->sound_capacity, sizeof *sounds);
  if (sounds) {
    sounds[effect->sound_count++] = cue->sound;
    effect->sounds = sounds;
  }
}

const mote_table mote_cue_table = {"cue", MOTE_TABLE_ROWS(cue_rows), .size = sizeof(mote_cue_def),
                                   .finish = finish_cue};

#define LIGHT(member, kind) MOTE_ROW(#member, kind, mote_light_def, member)

static const mote_field light_rows[] = {
    {LIGHT(radius, RANGE), MOTE_THROUGH_LIFE, .initial = {3}, MOTE_AT_LEAST(0), MOTE_SLIDER(0, 20),
     .unit = "m", .help = "The distance at which a particle's light has fallen to nothing."},
    {LIGHT(intensity, RANGE), MOTE_THROUGH_LIFE, .initial = {1}, MOTE_LIMITS(0, 100),
     MOTE_SLIDER(0, 8), .example = "[[0, 4], [1, 0]]",
     .help = "Multiplies the particle's colour, alpha and intensity to give its light."},
    {LIGHT(max, INTEGER), .initial = {4}, MOTE_LIMITS(1, 256), MOTE_SLIDER(1, 8),
     .help = "How many of its particles may be lights at once."},
};

static void finish_light(mote_loader *loader, const mote_item *item, void *object) {
  (void)item, (void)object;
  loader->effect->has_lights = true;
}

const mote_table mote_light_table = {"particle light", MOTE_TABLE_ROWS(light_rows),
                                     .size = sizeof(mote_light_def), .finish = finish_light};
