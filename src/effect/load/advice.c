/* What to write in place of a key or word that an artist would expect in one particular place. */
#include "effect/load/read.h"
#include "effect/vocabulary.h"

#include <string.h>

#define AS_LAYER(use) "\"layers\": {\"name\": {\"file\": \"builtin:noise\", \"use\": \"" use "\"}}"
#define IN_TEXTURE(key) "\"texture\": {\"file\": \"builtin:noise\", " key "}"
#define IN_MATERIAL(key) "write \"material\": {" key "}"

#define TILING "tiling tile tiles uvscale uvtiling uvrepeat"
#define PANNING "uvscroll panner pan panning uvspeed scrollspeed uvvelocity"
#define FRESNEL "fresnel rimlight rimlighting falloff"
#define RAMP "ramp colormap colourmap gradientmap lut palette"

/* `places` are names of tables, or for a value "key=". Words are as in synonyms.c. */
static const mote_advice advice[] = {
    {"emitter", "repeat", NULL, false,
     "to play again, use \"loop\"; to tile the picture, write " IN_TEXTURE("\"repeat\": 2")},
    {"emitter material", "tiling uvscale uvtiling uvrepeat", NULL, false,
     "write " IN_TEXTURE("\"repeat\": 2")},
    {"emitter material", PANNING, NULL, false, "write " IN_TEXTURE("\"scroll\": [0, -1]")},
    {"emitter trail beam", FRESNEL, NULL, false, IN_MATERIAL("\"rim\": {\"power\": 2}")},
    {"emitter trail beam", RAMP, NULL, false,
     IN_MATERIAL("\"gradient_map\": [\"#000\", \"#f80\"]")},
    {"emitter trail beam", "mask alphamask masktexture", NULL, false,
     IN_MATERIAL(AS_LAYER("mask"))},
    {"emitter trail beam", "shader surface materials", "material", false, NULL},
    {"emitter", "erosion erode alphaerosion", NULL, false,
     "use \"erosion_over_life\", or \"dissolve\" inside \"material\""},

    {"texture layer", TILING, "repeat", false, NULL},
    {"texture layer", "scale size", NULL, false, "\"repeat\": 2 shows the image at half its size"},
    {"texture layer", PANNING " speed velocity", "scroll", false, NULL},
    {"texture layer", "uvoffset shift", "offset", false, NULL},
    {"texture layer", "rotation rotate uvrotation", "angle", false, NULL},
    {"texture layer", "spin rotationspeed rotator", NULL, false,
     "to keep it turning, write \"angle\": \"90 * age\""},
    {"texture layer", "texture image sprite src map", "file", true, NULL},
    {"texture layer", "wrapmode addressmode", "wrap", true, NULL},
    {"texture layer", "polar projection uv space", "mapping", false, NULL},
    {"layer", "blend blendmode mode op type", "use", false, NULL},
    {"layer", "opacity amount intensity weight factor", "strength", false, NULL},
    {"layer", "color tint", NULL, false,
     "a layer has no colour; name it in the material's, as in \"color\": {\"by\": \"name\", "
     "\"keys\": [\"#fff\", \"#f80\"]}"},

    {"material", FRESNEL, "rim", false, NULL},
    {"material", RAMP " gradient colorramp", "gradient_map", false, NULL},
    {"material", "erosion erode alphaerosion alphacutoff alphaclip cutoff burn", "dissolve", false,
     NULL},
    {"material", "intersection depthglow", "contact", false, NULL},
    {"material", "opacity", "alpha", true, NULL},
    {"material", "emission emissive glow brightness", "intensity", false, NULL},
    {"material", "displacement vertexoffset", "displace", false, NULL},
    {"material", "cull culling doublesided twosided side", "sides", false, NULL},
    {"material", "layer textures", "layers", false, NULL},
    {"material", "mask alphamask masktexture", NULL, false, "write " AS_LAYER("mask")},
    {"material", "warp distort uvdistortion flow", NULL, false, "write " AS_LAYER("warp")},
    {"material", "noise detail", NULL, false, "write " AS_LAYER("multiply")},

    {"dissolve", "texture file noise map mask", NULL, false,
     "give the material " AS_LAYER("none") ", and say \"by\": \"name\""},
    {"dissolve", "layer", "by", true, NULL},
    {"dissolve", "threshold cutoff progress value", "amount", false, NULL},
    {"dissolve", "edgewidth edgesize width border", "edge", false, NULL},
    {"dissolve", "color edgecolour", "edge_color", true, NULL},
    {"dissolve", "intensity glow", "edge_intensity", false, NULL},
    {"dissolve", "feather smoothness", "softness", false, NULL},
    {"rim", "width exponent sharpness falloff", "power", false, NULL},
    {"rim contact", "strength glow", "intensity", false, NULL},
    {"contact", "distance depth size thickness", "width", false, NULL},

    {"mesh", "outerradius bottomradius baseradius", "radius", true, NULL},
    {"mesh", "radiustop", "top_radius", true, NULL},
    {"mesh", "length", "height", false, NULL},
    {"mesh", "angle sweep", "arc", false, NULL},
    {"mesh", "sides divisions resolution subdivisions", "segments", false, NULL},
    {"mesh", "file path model", NULL, false, "a model is just its path: \"mesh\": \"rock.glb\""},

    {"mesh=", "cylinder pipe", "tube", true, NULL},
    {"mesh=", "hemisphere", "dome", true, NULL},
    {"mesh=", "spiral coil", "helix", true, NULL},
    {"mesh=", "cone funnel", NULL, false, "write {\"type\": \"tube\", \"top_radius\": 0}"},
    {"mesh=", "sphere ball", NULL, false, "write {\"type\": \"dome\", \"to\": 180}"},
    {"mesh=", "disc disk circle", NULL, false, "write {\"type\": \"ring\", \"inner_radius\": 0}"},
    {"mesh=", "plane quad grid", NULL, false, "{\"type\": \"surface\"} is an upright square"},
    {"mesh=", "billboard sprite", NULL, false, "leave \"mesh\" out: particles are then sprites"},
    {"mesh=", "torus donut", NULL, false,
     "for a solid one, write \"mesh\": \"builtin:torus\"; a \"ring\" is flat"},
    {"mesh=", "cube box", NULL, false, "write \"mesh\": \"builtin:cube\""},
    {"use=", "additive", "add", true, NULL},
    {"use=", "mul modulate", "multiply", true, NULL},
    {"use=", "distort distortion displace flow", "warp", false, NULL},
    {"use=", "alpha", "mask", false, NULL},
    {"use=", "dissolve erosion", NULL, false,
     "say \"none\", and name the layer in the material's \"dissolve\": {\"by\": ...}"},
    {"wrap=", "tile wrap loop", "repeat", true, NULL},
    {"wrap=", "pingpong mirrored mirroredrepeat", "mirror", true, NULL},
    {"wrap=", "clamptoedge extend", "clamp", true, NULL},
    {"mapping=", "radial", "polar", true, NULL},
    {"mapping=", "uv", "surface", true, NULL},
    {"sides=", "double two twosided doublesided", "both", true, NULL},
};

static bool lists_by(bool (*matches)(const char *, const char *, size_t), const char *list,
                     const char *typed) {
  while (*list) {
    size_t length = strcspn(list, " ");
    if (matches(typed, list, length)) {
      return true;
    }
    list += length + (list[length] == ' ');
  }
  return false;
}

const mote_advice *mote_advice_next(const char *place, const char *word,
                                    const mote_advice *previous) {
  for (const mote_advice *next = previous ? previous + 1 : advice;
       next < advice + MOTE_COUNT_OF(advice); next++) {
    if ((!place || lists_by(mote_spells, next->places, place)) &&
        lists_by(mote_spells, next->words, word)) {
      return next;
    }
  }
  return NULL;
}

/* Advice in a sentence leads to the keys that it quotes. */
static bool leads_to(const mote_advice *row, const char *ours) {
  if (row->ours) {
    return strcmp(row->ours, ours) == 0;
  }
  const char *found = strstr(row->help, ours);
  return found && found > row->help && found[-1] == '"' && found[strlen(ours)] == '"';
}

bool mote_is_advised_for(const char *typed, const char *place, const char *ours) {
  for (const mote_advice *row = advice; row < advice + MOTE_COUNT_OF(advice); row++) {
    if (leads_to(row, ours) && lists_by(mote_spells, row->places, place) &&
        lists_by(mote_begins_word, row->words, typed)) {
      return true;
    }
  }
  return false;
}
