// One step of the bloom's pyramid: down, taking only the bright parts at first, or back up.

VARYING vec2 uv;

#ifdef VERTEX

void main() {
  uv = screen_corner() * 0.5 + 0.5;
  gl_Position = vec4(screen_corner(), 0, 1);
}

#else

uniform sampler2D source;
uniform float threshold, exposure;

vec3 tap(vec2 texels) {
  return textureLod(source, uv + texels / vec2(textureSize(source, 0)), 0.0).rgb;
}

vec3 corners(float reach) {
  return tap(vec2(reach)) + tap(vec2(-reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach));
}

// What passes the threshold, with a soft knee. It levels off, so that one spark cannot flood the
// picture, and it keeps its hue.
vec3 bright_part(vec3 light) {
  const float CEILING = 12.0;
  float peak = max(max3(light), 1e-5);
  float knee = 0.5 * threshold + 1e-4;
  float soft = clamp(peak - threshold + knee, 0.0, 2.0 * knee);
  float excess = max(soft * soft / (4.0 * knee), peak - threshold);
  return light * (excess / (1.0 + excess / CEILING) / peak);
}

void main() {
#if defined(BRIGHT)
  vec3 light = min(tap(vec2(0)), BRIGHTEST);
#ifndef LINEAR
  light = decode(light);
#endif
  result = vec4(bright_part(light * exposure), 1);
#elif defined(WIDEN)
  vec3 sides = tap(vec2(1, 0)) + tap(vec2(-1, 0)) + tap(vec2(0, 1)) + tap(vec2(0, -1));
  result = vec4((2.0 * corners(0.5) + sides) / 12.0, 1);
#else
  result = vec4((2.0 * tap(vec2(0)) + corners(1.0)) / 6.0, 1);
#endif
}

#endif
