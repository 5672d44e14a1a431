/* What other particle tools call our keys and words. */
#include "effect/load/read.h"
#include "effect/vocabulary.h"

#include <string.h>

/* Each word is in lower case, with no underscores. */
static const mote_synonym synonyms[] = {
    {"acceleration", "gravity", false},
    {"add", "additive", true},
    {"alpha", "alpha_over_life", false},
    {"alphaoverlifetime", "alpha_over_life", true},
    {"amount", "max_particles", false},
    {"amount", "count", false},
    {"angularvelocity", "spin", false},
    {"ball", "sphere", true},
    {"billboard", "camera", true},
    {"billboard", "facing", false},
    {"blending", "blend", true},
    {"blendmode", "blend", true},
    {"bounciness", "bounce", true},
    {"burst", "bursts", true},
    {"capacity", "max_particles", true},
    {"center", "point", false},
    {"centre", "center", true},
    {"children", "emitters", false},
    {"circle", "disc", false},
    {"collider", "colliders", true},
    {"collision", "colliders", false},
    {"collisions", "colliders", false},
    {"coloroverlifetime", "color_over_life", true},
    {"colorramp", "color_over_life", false},
    {"colour", "color", true},
    {"colouroverlength", "color_over_length", true},
    {"colouroverlife", "color_over_life", true},
    {"colouroverlifetime", "color_over_life", true},
    {"colours", "colors", true},
    {"cone", "spread", false},
    {"coneangle", "spread", false},
    {"count", "max_particles", false},
    {"count", "rate", false},
    {"cube", "box", true},
    {"curl", "turbulence", false},
    {"cycles", "times", true},
    {"damping", "drag", false},
    {"disk", "disc", true},
    {"donut", "torus", true},
    {"easing", "ease", true},
    {"elasticity", "bounce", false},
    {"emissionrate", "release_rate", true},
    {"emissionshape", "shape", false},
    {"emitrate", "release_rate", true},
    {"emitter", "emit", false},
    {"emitterlifetime", "duration", false},
    {"endcolor", "color_over_life", false},
    {"endless", "forever", true},
    {"endsize", "size_over_life", false},
    {"extend", "extends", true},
    {"fade", "alpha_over_life", false},
    {"floor", "plane", false},
    {"force", "forces", true},
    {"frequency", "release_rate", false},
    {"frequency", "scale", false},
    {"gradient", "color_over_life", false},
    {"ground", "plane", false},
    {"image", "texture", true},
    {"include", "extends", false},
    {"infinite", "forever", true},
    {"infinity", "forever", true},
    {"inherits", "extends", false},
    {"initialvelocity", "velocity", false},
    {"innerradius", "tube_radius", false},
    {"interval", "every", true},
    {"kill", "die", true},
    {"kind", "type", true},
    {"life", "lifetime", true},
    {"lifespan", "lifetime", false},
    {"localcoords", "space", false},
    {"looping", "loop", true},
    {"maxcount", "max_particles", true},
    {"minorradius", "tube_radius", false},
    {"noise", "turbulence", false},
    {"noise", "forces", false},
    {"normal", "alpha", true},
    {"oneshot", "bursts", false},
    {"opacity", "alpha_over_life", false},
    {"parameters", "params", true},
    {"particlelifespan", "lifetime", false},
    {"particlelifetime", "lifetime", true},
    {"path", "file", true},
    {"point", "center", false},
    {"pos", "position", true},
    {"position", "center", false},
    {"position", "point", false},
    {"preprocess", "prewarm", true},
    {"probability", "chance", true},
    {"randomness", "variance", false},
    {"rate", "release_rate", true},
    {"rate", "count", false},
    {"rateoverdistance", "release_per_meter", true},
    {"rateovertime", "release_rate", true},
    {"rect", "box", false},
    {"rectangle", "box", false},
    {"releasepermetre", "release_per_meter", true},
    {"repeat", "times", false},
    {"repeat", "loop", false},
    {"restitution", "bounce", true},
    {"ring", "disc", false},
    {"rotationspeed", "spin", false},
    {"simulationspace", "space", true},
    {"sizeoverlifetime", "size_over_life", true},
    {"spawnrate", "release_rate", true},
    {"sprite", "texture", true},
    {"spritesheet", "flipbook", false},
    {"startcolor", "color", true},
    {"startdelay", "delay", true},
    {"startlifetime", "lifetime", true},
    {"startrotation", "angle", false},
    {"startsize", "size", true},
    {"startspeed", "speed", true},
    {"subemitters", "on_death", false},
    {"target", "emit", false},
    {"texturefilename", "texture", true},
    {"thickness", "tube_radius", false},
    {"tint", "color", true},
    {"totalparticles", "max_particles", true},
    {"trails", "trail", true},
    {"ttl", "lifetime", false},
    {"value", "default", false},
    {"velocityoverlifetime", "velocity_over_life", true},
    {"warmup", "prewarm", false},
};

bool mote_spells(const char *typed, const char *word, size_t length) {
  size_t at = 0;
  for (; *typed; typed++) {
    if (!strchr("_- ", *typed) && (at == length || mote_to_lower(*typed) != word[at++])) {
      return false;
    }
  }
  return at == length;
}

const mote_synonym *mote_synonym_next(const char *word, const mote_synonym *previous) {
  const mote_synonym *end = synonyms + MOTE_COUNT_OF(synonyms);
  for (const mote_synonym *next = previous ? previous + 1 : synonyms; next < end; next++) {
    if (mote_spells(word, next->word, strlen(next->word))) {
      return next;
    }
  }
  return NULL;
}

bool mote_begins_word(const char *typed, const char *word, size_t length) {
  enum { SHORTEST_START = 4 };
  while (length > SHORTEST_START && !mote_spells(typed, word, length)) {
    length--;
  }
  return mote_spells(typed, word, length);
}

bool mote_is_synonym_of(const char *typed, const char *ours) {
  for (size_t i = 0; i < MOTE_COUNT_OF(synonyms); i++) {
    const char *word = synonyms[i].word;
    if (strcmp(synonyms[i].ours, ours) == 0 && mote_begins_word(typed, word, strlen(word))) {
      return true;
    }
  }
  return false;
}
