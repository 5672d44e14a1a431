// The fragment stage. It finds a premultiplied colour as the target holds it: linear light, or sRGB
// values on an ordinary canvas and under Compatibility.

#if defined(CANVAS)
#define IS_LINEAR LINEAR_CANVAS
#elif defined(COMPATIBILITY)
#define IS_LINEAR false
#else
#define IS_LINEAR true
#endif

vec3 to_target(vec3 srgb) { return IS_LINEAR ? as_light(srgb) : srgb; }

#ifdef COMPATIBILITY
// This renderer decodes ALBEDO with a cubic, and encodes the result with a power that does not
// quite undo it. Dark colours would be lost, so both are inverted here.
vec3 as_albedo(vec3 srgb, float share) {
  vec3 light = pow((clamp(srgb, 0.0, 16.0) + 0.055) / 1.055, vec3(2.4)) * step(0.002, srgb) * share;
  vec3 x = sqrt(light);
  for (int i = 0; i < 2; i++) {
    x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - light) / (x * (x * 0.915918 + 1.364342) + 0.012523);
  }
  return x;
}
#else
vec3 as_albedo(vec3 light, float share) { return light * share; }
#endif

#ifdef OWN_FOG
// The share of a colour that the Environment's fog leaves, at a distance and a height.
float fog_visibility(float far, float height) {
  float amount = 1.0 - exp(-far * FOG_TERMS.x);
  if (FOG_TERMS.y > 0.0) {
    amount = pow(smoothstep(FOG_RANGE.x, FOG_RANGE.y, far), FOG_RANGE.z) * FOG_TERMS.y;
  }
  return clamp(min(1.0 - amount, exp(min((height - FOG_TERMS.z) * FOG_TERMS.w, 0.0))), 0.0, 1.0);
}

// Mixes in linear light, as Godot's own fog does. Matter takes the fog's colour, and light fades.
vec3 fogged(vec4 color, float visibility) {
  if (IS_LINEAR || visibility >= 1.0) {
    return color.rgb * visibility;
  }
  float cover = max(max(color.a, max3(color.rgb)), 1e-5);
  vec3 fog = as_light(FOG_COLOR * (color.a / cover)) * FOG_ENERGY;
  return as_srgb(mix(fog, as_light(color.rgb / cover), visibility)) * cover;
}
#endif

#ifdef HAZE
vec3 picture_at(vec2 place, vec2 size) {
#ifdef COMPATIBILITY
  // It reads the nearest pixel, whatever the sampler asks for.
  vec2 share = fract(place * size - 0.5), low = place - share / size, high = low + 1.0 / size;
  return mix(mix(textureLod(picture, low, 0.0), textureLod(picture, vec2(high.x, low.y), 0.0), share.x),
             mix(textureLod(picture, vec2(low.x, high.y), 0.0), textureLod(picture, high, 0.0), share.x), share.y).rgb;
#else
  return textureLod(picture, place, 0.0).rgb;
#endif
}
#endif

void fragment() {
#ifdef CANVAS
  Pixel pixel = Pixel(UV, SCREEN_UV, 1.0 / SCREEN_PIXEL_SIZE, vec4(0.0, 0.0, 1.0, 0.0), 1e9);
#else
  vec4 eye = PROJECTION_MATRIX[2].w != 0.0 ? INV_VIEW_MATRIX[3] : INV_VIEW_MATRIX[2];
  Pixel pixel = Pixel(UV, SCREEN_UV, VIEWPORT_SIZE, eye, 1e9);
#endif

  float fade = 1.0, visibility = 1.0;
#ifdef READS_DEPTH
  float z = textureLod(scene_depth, SCREEN_UV, 0.0).r;
#ifdef COMPATIBILITY
  vec4 scenery = INV_PROJECTION_MATRIX * vec4(vec3(SCREEN_UV, z) * 2.0 - 1.0, 1.0);
#else
  vec4 scenery = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, z, 1.0);
#endif
  pixel.gap = scenery.w > 1e-9 ? VERTEX.z - scenery.z / scenery.w : 1e9;
  fade = HARDNESS > 0.0 ? clamp(pixel.gap * HARDNESS, 0.0, 1.0) : 1.0;
#endif
#ifdef OWN_FOG
  visibility = fog_visibility(length(VERTEX), (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).y);
#endif

#ifdef HAZE
  vec4 around = vec4(texel_at(pixel, LENS_REACH).a, texel_at(pixel, -LENS_REACH).a,
                     texel_at(pixel, LENS_REACH.yx).a, texel_at(pixel, -LENS_REACH.yx).a);
  float strength = tint.a * fade * visibility;
  vec2 shift = lens_shift(around, dFdx(UV), dFdy(UV), DISTORTION * strength);
  vec4 result = vec4(picture_at(SCREEN_UV + shift / pixel.size, pixel.size), 1.0) * lens_cover(around, strength);
#else
  vec4 texel = texel_at(pixel, vec2(0.0));
  vec4 color = texel * tint * fade;
#if defined(CUTOUT)
  if (color.a < 0.5) {
    discard;
  }
  vec4 result = vec4(to_target(color.rgb / color.a), 1.0);
#elif defined(MULTIPLY) || defined(MULTIPLY_BEHIND)
  vec4 result = vec4(mix(vec3(1.0), to_target(1.0 + color.rgb - color.a), visibility), 1.0);
#else
  float cover = max(covered_share(texel, tint.a * fade, slide.x), 1e-5);
  vec4 result = vec4(to_target(color.rgb / cover) * cover, color.a * (1.0 - slide.x));
#ifdef OWN_FOG
  result.rgb = fogged(result, visibility);
#endif
#endif
#endif

  // Blending scales all three channels behind by one alpha. The picture makes up the difference.
#if defined(SCREEN)
  vec3 added = min(result.rgb, 1.0), behind = textureLod(picture, SCREEN_UV, 0.0).rgb;
  result.a = dot(added, added) / max(added.r + added.g + added.b, 1e-6);
  result.rgb = max(added + behind * (result.a - added), 0.0);
#elif defined(MULTIPLY_BEHIND)
  float kept = clamp(-max3(-result.rgb), 0.0, 1.0);
  result = vec4(textureLod(picture, SCREEN_UV, 0.0).rgb * (result.rgb - kept), 1.0 - kept);
#endif

#ifdef HALVES
  if (into_half < 0.0) {
    discard;
  }
#endif
#if defined(SIDED) && defined(CANVAS)
  // A canvas does not tell which way a triangle is wound, but its slope and its normal do.
  vec3 facet = cross(dFdx(world_point), dFdy(world_point));
  if (side * dot(facet, world_normal) * facet.z < 0.0) {
    discard;
  }
#elif defined(SIDED)
  if (side * (FRONT_FACING ? -1.0 : 1.0) < 0.0) { // Godot's fronts are clockwise
    discard;
  }
#endif

#ifdef CANVAS
  COLOR = result;
#else
#if defined(STRAIGHT)
  ALPHA = clamp(max(result.a, max3(result.rgb)), 0.0, 1.0);
  result.rgb /= max(ALPHA, 1e-5);
#elif !defined(CUTOUT) && !defined(MULTIPLY)
  ALPHA = result.a;
#ifndef COMPATIBILITY
  // Godot lights and fogs ALBEDO, and only then multiplies by this factor. Since that is the alpha,
  // fog gives its own colour to matter and next to none to light.
  float factor = max(max(result.a, max3(result.rgb) / 1024.0), 1e-7);
  PREMUL_ALPHA_FACTOR = factor;
  result.rgb /= factor;
#endif
#endif
#ifdef GODOT_LIGHTS
  ALBEDO = as_albedo(result.rgb, LIT_SHARE);
  EMISSION = as_albedo(result.rgb, 1.0 - LIT_SHARE);
  NORMAL = unit_or(seen_normal, vec3(0.0, 0.0, 1.0));
  SPECULAR = 0.0;
#else
  ALBEDO = as_albedo(result.rgb, 1.0);
#endif
#endif
}

#if defined(GODOT_LIGHTS) && !defined(CANVAS)
void light() {
  vec3 normal = WRAP > 0.0 ? seen_normal : NORMAL;
  DIFFUSE_LIGHT += LIGHT_COLOR * (ATTENUATION * diffuse(normal, LIGHT, WRAP) / PI);
}
#endif
