// Comes before every shader, after formulas.glsl. Colours are lit and fogged as sRGB values, and decoded
// last of all, so that a scene looks alike whether or not it is blended in linear light.

#ifndef OUTPUT
#define OUTPUT 0 // the draw buffer
#endif

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = OUTPUT) out vec4 result;
#endif

uniform mat4 view, projection;
uniform vec3 eye;
uniform vec3 to_sun, sun_color, ambient_color;

const float GAMMA = 2.2;

vec3 decode(vec3 srgb) { return min(pow(max(srgb, 1e-9), vec3(GAMMA)), BRIGHTEST); }
vec3 encode(vec3 light) { return pow(max(light, 1e-12), vec3(1.0 / GAMMA)); }

vec3 to_target(vec3 srgb) {
#ifdef LINEAR
  return decode(srgb);
#else
  return srgb;
#endif
}

bool is_perspective() { return projection[2][3] != 0.0; }
vec3 camera_axis(int axis) { return vec3(view[0][axis], view[1][axis], view[2][axis]); }

vec3 toward_eye(vec3 point) {
  vec3 offset = eye - point;
  return is_perspective() && dot(offset, offset) > 1e-12 ? normalize(offset) : camera_axis(2);
}

// Metres in front of the eye, from z / w.
float eye_depth(float z) {
  return (z * projection[3][3] - projection[3][2]) / (z * projection[2][3] - projection[2][2]);
}

#ifdef FOG
uniform vec4 fog_terms;
uniform vec3 fog_color;

// The share of a colour that is left, at a point given in the eye's frame.
float fog_visibility(vec3 seen) {
  float d = is_perspective() ? length(seen) : max(-seen.z, 0.0);
  return clamp(fog_terms.x - fog_terms.y * d, 0.0, 1.0) * exp(-d * (fog_terms.z + fog_terms.w * d));
}
#endif

const int LIGHT_COUNT = 0
#ifdef LIGHTS_1
    + 1
#endif
#ifdef LIGHTS_2
    + 2
#endif
#ifdef LIGHTS_4
    + 4
#endif
#ifdef LIGHTS_8
    + 8
#endif
    ;
uniform vec4 light_places[8];
uniform vec3 light_colors[8];

vec3 light_at(vec3 point, vec3 normal, float wrap, float sunshine) {
  vec3 light = ambient_color * sky_share(normal);
  light += sun_color * (sunshine * diffuse(normal, to_sun, wrap));
  for (int i = 0; i < LIGHT_COUNT; i++) {
    vec3 offset = light_places[i].xyz - point;
    float square = max(dot(offset, offset), 1e-8), nearness = inversesqrt(square);
    float reach = max(1.0 - square * nearness * light_places[i].w, 0.0);
    light += light_colors[i] * (reach * reach * diffuse(normal, offset * nearness, max(wrap, 0.5)));
  }
  return light;
}

#ifdef VERTEX
// A triangle that covers the viewport, from three vertices with no attributes.
vec2 screen_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0; }
#else
// Half a step of an 8-bit channel either way, which hides bands in slow gradients.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(0.754877666, 0.569840291))) - 0.5) * (0.98 / 255.0);
}
#endif
