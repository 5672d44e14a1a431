// The last pass over the picture, or a heat map of particle counts.

VARYING vec2 uv;

#ifdef VERTEX

void main() {
  uv = screen_corner() * 0.5 + 0.5;
  gl_Position = vec4(screen_corner(), 0, 1);
}

#else

uniform sampler2D picture, glow;
uniform float strength, exposure, vignette;

#ifdef CONFINED
uniform vec2 glow_within;

// A rounded outline, so that no box shows. It is squared since the eye makes much of faint light.
float glow_share() {
  vec2 p = abs(2.0 * uv - 1.0) / glow_within;
  float kept = 1.0 - smoothstep(0.4, 1.0, pow(dot(p * p, sqrt(p)) + 1e-9, 0.4));
  return kept * kept;
}
#else
float glow_share() { return 1.0; }
#endif

// Nothing changes below the knee, and above it light nears 1 without reaching it.
vec3 shoulder(vec3 light) {
  const float KNEE = 0.6;
  vec3 over = max(light - KNEE, 0.0);
  return min(light, KNEE) + over * (1.0 - KNEE) / (over + 1.0 - KNEE);
}

// Squeezing each channel alone turns all fire yellow, and squeezing them together never lets it
// look hot. This keeps the hue at first, and lets go of it as the light grows.
vec3 tone_map(vec3 light) {
  float peak = max(max3(light), 1e-6);
  float top = shoulder(vec3(peak)).x;
  float heat = max(peak - 1.0, 0.0);
  vec3 mapped = mix(light * (top / peak), shoulder(light), heat / (heat + 3.0));
  return mix(mapped, vec3(top), heat * heat / (heat * heat + 2500.0));
}

// Each colour is twice as many layers as the one before: 1, 2, 4, up to 128.
vec3 heat_color(float layers) {
  const vec3 ramp[8] = vec3[](vec3(0.08, 0.1, 0.4), vec3(0.1, 0.35, 0.8), vec3(0.1, 0.7, 0.7),
                              vec3(0.3, 0.8, 0.25), vec3(0.95, 0.9, 0.2), vec3(1, 0.55, 0.1),
                              vec3(0.9, 0.12, 0.1), vec3(1));
  float along = clamp(log2(max(layers, 1.0)), 0.0, 7.0);
  int low = min(int(along), 6);
  return layers < 0.5 ? vec3(0) : mix(ramp[low], ramp[low + 1], along - float(low));
}

void main() {
  vec4 texel = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0);
  vec3 color = texel.rgb;
#ifdef HEAT
  color = heat_color(texel.r);
#endif

#ifdef GRADE
#ifdef LINEAR
  color = clamp(color, 0.0, BRIGHTEST) * exposure;
#else
  color = decode(color) * exposure;
#endif
#ifdef BLOOM
  color += strength * glow_share() * textureLod(glow, uv, 0.0).rgb;
#endif
#ifdef LINEAR
  color = tone_map(color);
#endif
  color = encode(color) * (1.0 - vignette * smoothstep(0.25, 0.8, length(uv - 0.5)));
#endif

#if defined(ADDITIVE)
  result = vec4(min(color, 1.0), texel.a);
#elif defined(TRANSPARENT)
  // Most images have no additive light, so light brings the least coverage that can carry it.
  color = min(color, 1.0);
  result = vec4(color, max(texel.a, max3(color)));
#elif defined(GRADE)
  result = vec4(color + dither(), 1);
#else
  result = vec4(color, 1);
#endif
}

#endif
