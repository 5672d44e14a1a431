// What a batch's shader is given. A material's own functions come after this.

// As mote_draw_settings.
uniform vec4 settings[8];
#define FACING int(settings[0].x)
#define PIVOT settings[0].yz
#define STRETCH settings[0].w
#define NEAR_FADE settings[1].x
#define DEPTH_OFFSET settings[1].y
#define LEAST_ADDITIVE settings[1].z
#define LIT_SHARE settings[1].w
#define LAST_FRAME settings[2].xyz
#define LEAST_PIXELS settings[2].w
#define HARDNESS settings[3].x
#define DISTORTION settings[3].y
#define SIDES int(settings[3].z)
#define TWO_SIDED (settings[3].w > 0.0)
#define SLOT int(settings[4].x)
#define CAMERA int(settings[4].y)
#define PIXELS_PER_METRE settings[4].z
#define LINEAR_CANVAS (settings[4].w > 0.0)
#define FOG_TERMS settings[5]
#define FOG_RANGE settings[6].xyz
#define FOG_COLOR settings[7].rgb
#define FOG_ENERGY settings[7].a

// Up to 1 this undoes Godot's encoding. Past that it is as in the viewer.
vec3 as_light(vec3 srgb) {
  vec3 over = vec3(greaterThan(srgb, vec3(1.0)));
  vec3 curve = pow(max(mix((srgb + 0.055) / 1.055, srgb, over), 1e-9), 2.4 - 0.2 * over);
  return min(mix(curve, srgb / 12.92, lessThan(srgb, vec3(0.04045))), BRIGHTEST);
}

vec3 as_srgb(vec3 light) {
  return mix(1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}

// The frame's bytes as stream.h lays them out, eight to a texel. Whole numbers keep every bit, which
// floats need not.
uniform highp usampler2D stream : filter_nearest;

uvec2 words_at(int texel) {
  uvec4 halves = texelFetch(stream, ivec2(texel & ((1 << ROW_BITS) - 1), texel >> ROW_BITS), 0);
  return halves.xz | (halves.yw << 16u);
}

uvec4 row_at(int texel) { return uvec4(words_at(texel), words_at(texel + 1)); }
vec4 vector_at(int texel) { return uintBitsToFloat(row_at(texel)); }

uint word_at(int word) {
  uvec2 both = words_at(word >> 1);
  return (word & 1) == 0 ? both.x : both.y;
}

float number_at(int word) { return uintBitsToFloat(word_at(word)); }
vec4 color_of(uint bytes) { return vec4(uvec4(bytes, bytes >> 8u, bytes >> 16u, bytes >> 24u) & uvec4(255u)) / 255.0; }

#if defined(MATERIAL) || defined(WRAPS)
// For each sampler: a mote_wrap for u and for v, and its mote_filter.
uniform vec4 sampling[7];

// The sampler repeats, so an edge is kept `inset` away from the opposite one.
float wrapped(float x, float wrap, float inset) {
  return wrap == 0.0 ? x : clamp(wrap == 1.0 ? x : 1.0 - abs(mod(x, 2.0) - 1.0), inset, 1.0 - inset);
}

vec4 level_at(sampler2DArray image, vec4 how, vec3 place, vec2 whole_size, float level) {
  vec2 size = max(floor(whole_size * exp2(-level)), 1.0);
  vec2 at = vec2(wrapped(place.x, how.x, 0.5 / size.x), wrapped(place.y, how.y, 0.5 / size.y));
  return textureLod(image, vec3(how.z > 0.0 ? (floor(at * size) + 0.5) / size : at, place.z), level);
}

// Each mipmap has edges of its own, so the two are read apart. Pixel art has only the first.
vec4 mote_sample(sampler2DArray image, int n, vec3 place, vec2 right, vec2 up) {
  vec2 size = vec2(textureSize(image, 0).xy);
  float level = log2(max(max(length(right * size), length(up * size)) * (1.0 - sampling[n].z), 1.0));
  return mix(level_at(image, sampling[n], place, size, floor(level)),
             level_at(image, sampling[n], place, size, floor(level) + 1.0), fract(level));
}
#endif

#if defined(MATERIAL)
#elif defined(WRAPS)
uniform sampler2DArray mote_texture_0 : filter_linear_mipmap, repeat_enable;
#else
uniform sampler2DArray mote_texture_0 : filter_linear_mipmap, repeat_disable;
#endif

#ifdef READS_PICTURE
uniform sampler2D picture : hint_screen_texture, filter_linear, repeat_disable;
#endif
#ifdef READS_DEPTH
uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
#endif
