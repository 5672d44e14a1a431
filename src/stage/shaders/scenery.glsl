// The ground, a model or a billboard; or, when CASTING, its depth as the sun sees it.

VARYING vec3 point, normal, color;
VARYING vec2 uv;
VARYING float opacity;
#ifdef GROUND
VARYING vec2 from_middle; // 1 long at the edge
#endif

#ifdef VERTEX

uniform mat4 model;
uniform vec3 tint;
uniform float tile;

#if !defined(GROUND) && !defined(BILLBOARD)
layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
#endif

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  color = tint;
  opacity = 1.0;
#if defined(GROUND)
  from_middle = corner * 2.0 - 1.0;
  point = (model * vec4(from_middle.x, 0, -from_middle.y, 1)).xyz;
  normal = vec3(0, 1, 0);
  uv = point.xz / tile;
#elif defined(BILLBOARD)
  point = (model * vec4(corner.x - 0.5, corner.y, 0, 1)).xyz;
  normal = model[2].xyz * 0.6 + normalize(model[0].xyz) * (corner.x - 0.5) + vec3(0, 0.6, 0);
  uv = vec2(corner.x, 1.0 - corner.y);
#else
  mat3 axes = mat3(model);
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  point = (model * vec4(mesh_position, 1)).xyz;
  normal = cofactors * mesh_normal * sign(dot(axes[0], cofactors[0]));
  normal /= max(length(normal), 1e-20);
  uv = mesh_uv;
  color *= mesh_color.rgb;
  opacity = mesh_color.a;
#endif
  gl_Position = projection * (view * vec4(point, 1));
}

#else

uniform sampler2DArray image, glow;
uniform vec3 cut; // the alpha that is drawn, from and below; and whether the vertices' counts
uniform vec3 emissive;
uniform float lit;

#ifdef SHADOWED
uniform sampler2DShadow shadow_map;
uniform mat4 to_shadow;
uniform float shadow_strength, shadow_texel;

float sunshine(vec3 outward) {
#ifdef BILLBOARD
  return 1.0; // it would lie in the shadow of its own twin, which faces the sun
#else
  vec3 place = (to_shadow * vec4(point + outward * (1.5 * shadow_texel), 1)).xyz;
  float inside = clamp((1.0 - max3(abs(place))) * 8.0, 0.0, 1.0);
  place = place * 0.5 + 0.5;
  vec3 step = vec3(0.9, 0.4, 0) / float(textureSize(shadow_map, 0).x);
  vec3 turned = vec3(-step.y, step.x, 0);
  float clear = texture(shadow_map, place + step) + texture(shadow_map, place - step) +
                texture(shadow_map, place + turned) + texture(shadow_map, place - turned);
  return mix(1.0, clear / 4.0, shadow_strength * inside);
#endif
}
#else
float sunshine(vec3 outward) { return 1.0; }
#endif

void main() {
#if !defined(TEXTURED)
  vec4 texel = vec4(1);
#elif defined(GROUND)
  vec4 texel = texture(image, vec3(uv, 0), -0.8); // mipmaps overblur what is seen at a slant
#else
  vec4 texel = texture(image, vec3(uv, 0));
#endif
#ifdef GLOWING
  vec3 emitted = emissive * texture(glow, vec3(uv, 0)).rgb;
#else
  vec3 emitted = emissive;
#endif
#ifdef CUT
  float alpha = texel.a * mix(1.0, opacity, cut.z) + 1e-5; // rounding must not cut at a cutoff of 1
  if (alpha < cut.x || alpha >= cut.y) {
    discard;
  }
#endif
  vec3 surface = color * (texel.rgb / max(texel.a, 1e-4));

#ifdef CASTING
  result = vec4(1);
#else
  #ifdef GROUND
  const vec3 outward = vec3(0, 1, 0);
#else
  vec3 outward = normal * inversesqrt(max(dot(normal, normal), 1e-20));
  outward = gl_FrontFacing ? outward : -outward;
#endif
  surface = surface * mix(vec3(1), light_at(point, outward, 0.0, sunshine(outward)), lit) + emitted;
#ifdef FOG
  surface = mix(fog_color, surface, fog_visibility((view * vec4(point, 1)).xyz));
#endif
#ifndef LINEAR
  surface += dither();
#endif
  result = vec4(to_target(surface), 1);
#ifdef BLENDED
  result *= alpha;
#endif
#ifdef GROUND
  result *= 1.0 - smoothstep(0.2, 1.0, length(from_middle));
#endif
#endif
}

#endif
