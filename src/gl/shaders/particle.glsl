// Sprites, meshes and strips. A plain sprite costs one texture read and one multiplication.
// Under MATERIAL, the functions that mote_shader_source prints come before this.

#if defined(MESH) || defined(STRIP)
#define PER_PARTICLE smooth
#else
#define PER_PARTICLE flat
#endif

uniform vec4 viewport;
uniform vec4 clip_terms; // see mote_gl_destination

VARYING vec2 uv;
#ifdef LIT
smooth VARYING vec4 tint; // premultiplied
#else
PER_PARTICLE VARYING vec4 tint;
#endif
PER_PARTICLE VARYING vec2 slide; // additive, erosion
flat VARYING vec3 frames;        // this one, the next, and the mix
#if defined(FOG) || defined(DEPTH)
VARYING vec3 seen;
#endif

// Under MIXED, one call draws several batches, and each sprite looks its settings up: see mix.h.
#ifdef MIXED
#define SETTING(type, name) type name = type(0)
flat VARYING float slot, hardness;
#else
#define SETTING(type, name) uniform type name
#endif

#ifdef MATERIAL
VARYING vec3 world_point, world_normal;
#ifdef STRIP
smooth VARYING vec4 item_values[MOTE_VALUE_VECTORS];
#else
flat VARYING vec4 item_values[MOTE_VALUE_VECTORS];
#endif

// `on_screen` is 0..1 across the viewport, from the bottom left.
void see(inout mote_surface s, vec3 point, vec3 normal, vec2 on_screen) {
  s.world = point;
  s.fresnel = fresnel_of(normal, toward_eye(point));
  s.screen = vec2(0.5 + (on_screen.x - 0.5) * viewport.z / viewport.w, 1.0 - on_screen.y);
}
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 shape; // width, height and angle, or a strip's u and v
layout(location = 2) in vec4 color;
#ifdef STRIP
const float frame = 0.0;
#else
layout(location = 3) in float frame;
#endif
#if defined(MIXED)
layout(location = 4) in vec4 given_orientation;
vec4 orientation = vec4(0);
#elif defined(EXTRAS) && !defined(STRIP)
layout(location = 4) in vec4 orientation;
#else
const vec4 orientation = vec4(0, 0, 0, 1);
#endif
#if defined(MIXED)
layout(location = 5) in vec4 given_look;
vec4 look = vec4(0);
#elif defined(EXTRAS)
layout(location = 5) in vec4 look; // intensity, additive, erosion, and a mesh's thickness
#else
const vec4 look = vec4(1, 0, 0, 0);
#endif

SETTING(vec3, last_frame); // see frame_after

float next_frame() {
#ifdef MIXED
  if (last_frame.z == 0.0) {
    return floor(frame);
  }
#endif
  return frame_after(frame, last_frame);
}

vec3 item_frames() { return vec3(floor(frame), next_frame(), fract(frame)); }

#ifdef MATERIAL
// A vertex input cannot be an array in OpenGL ES.
layout(location = 10) in vec4 values_0;
layout(location = 11) in vec4 values_1;
layout(location = 12) in vec4 values_2;
layout(location = 13) in vec4 values_3;
layout(location = 14) in vec4 values_4;
layout(location = 15) in vec4 values_5;

mote_surface item_surface(vec2 place) {
  vec4 given[6] = vec4[6](values_0, values_1, values_2, values_3, values_4, values_5);
  mote_surface s;
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    s.values[i] = given[i];
  }
  s.uv = place;
  s.screen = vec2(0);
  s.world = vec3(0);
  s.frames = item_frames();
  s.fresnel = 0.0;
  s.gap = 1e9;
  return s;
}
#endif

SETTING(int, facing);
SETTING(vec2, pivot);
SETTING(float, stretch);
SETTING(float, near_fade);
SETTING(float, depth_offset);
SETTING(float, least_additive);
SETTING(float, lit);

struct Surface {
  vec3 point, normal;
  vec4 color;
  float wrap;
};

#if defined(STRIP)

Surface place() {
  uv = shape.xy;
  return Surface(position, toward_eye(position), color, 1.0);
}

#elif defined(MESH)

layout(location = 6) in vec3 mesh_position;
layout(location = 7) in vec3 mesh_normal;
layout(location = 8) in vec2 mesh_uv;
layout(location = 9) in vec4 mesh_color;
uniform bool two_sided;

#ifdef SHAPE
vec3 shape_at(float u, float v) { return mote_shape(item_surface(vec2(u, v))); }

// From the slopes along u and v, taken a little way in from a pole, where u has none.
Surface vertex() {
  float u = mesh_uv.x, v = clamp(mesh_uv.y, SHAPE_REACH, 1.0 - SHAPE_REACH);
  vec3 normal = shape_normal(shape_at(u + SHAPE_REACH, v) - shape_at(u - SHAPE_REACH, v),
                             shape_at(u, v + SHAPE_REACH) - shape_at(u, v - SHAPE_REACH), mesh_normal);
  return Surface(shape_at(u, mesh_uv.y), normal, color, 0.0);
}
#else
Surface vertex() { return Surface(mesh_position, mesh_normal, color * mesh_color, 0.0); }
#endif

Surface place() {
  uv = mesh_uv;
  Surface at = vertex();
  at.point = position + turn(orientation, (at.point - vec3(pivot, 0)) * mesh_scale(shape.xy, look.w));
  at.normal = turn(orientation, scaled_normal(at.normal, shape.xy, look.w));
#ifdef DISPLACE
  mote_surface s = item_surface(uv);
  vec4 clip = projection * (view * vec4(at.point, 1));
  see(s, at.point, at.normal, clip.xy / max(clip.w, 1e-9) * 0.5 + 0.5);
  at.point += at.normal * (shape.x == 0.0 ? 0.0 : mote_displace(s));
#endif
#ifdef MATERIAL
  world_normal = at.normal;
#endif
  if (two_sided && dot(at.normal, toward_eye(at.point)) < 0.0) {
    at.normal = -at.normal;
  }
  return at;
}

#else

SETTING(float, least_pixels);

#ifdef MIXED
uniform vec4 parts[12 * 4];
uniform int part_ends[12];
int first_box = 0; // or -1

void take_settings() {
  int part = 0;
  while (part < 11 && gl_InstanceID >= part_ends[part]) {
    part++;
  }
  vec4 a = parts[4 * part], b = parts[4 * part + 1], c = parts[4 * part + 2], d = parts[4 * part + 3];
  facing = int(a.x), pivot = a.yz, stretch = a.w;
  near_fade = b.x, depth_offset = b.y, least_additive = b.z, lit = b.w;
  last_frame = c.xyz, least_pixels = c.w;
  slot = d.x, hardness = d.y, first_box = int(d.z);
  orientation = d.w > 0.0 ? given_orientation : vec4(0, 0, 0, 1);
  look = d.w > 0.0 ? given_look : vec4(1, 0, 0, 0);
}
#endif

float metres_a_pixel() {
  float w = (projection * (view * vec4(position, 1))).w;
  // A 2D host may turn the picture in its projection.
  return abs(2.0 * w / (length(vec2(projection[0][1], projection[1][1])) * viewport.w));
}

#ifdef TRIM
#ifdef MIXED
uniform vec4 boxes[120];

vec4 box_of(float shown) { return first_box < 0 ? vec4(0, 0, 1, 1) : boxes[first_box + (int(shown) & 63)]; }
#else
uniform vec4 boxes[64];

vec4 box_of(float shown) { return boxes[int(shown) & 63]; }
#endif

// The part of the frame that is not empty, with room for the blur of its mipmaps. `size` is that of
// the whole frame as the camera sees it.
vec4 drawn_part(vec2 size) {
  vec4 box = box_of(frame);
#ifdef FRAME_BLEND
  vec4 next = box_of(next_frame());
  box = vec4(min(box.xy, next.xy), max(box.zw, next.zw));
#endif
  return clamp(box + vec4(-3, -3, 3, 3) * metres_a_pixel() / max(min(size.x, size.y), 1e-12), 0.0, 1.0);
}
#else
vec4 drawn_part(vec2 size) { return vec4(0, 0, 1, 1); }
#endif

Surface place() {
  vec3 back = toward_eye(position);
  Sheet sheet = face(facing, shape.xy, orientation, stretch, transpose(mat3(view)), back);
  widen(sheet, least_pixels * metres_a_pixel());
  vec4 part = drawn_part(abs(sheet.size * dot(cross(sheet.right, sheet.up), back)));
  // A mirrored sprite takes its corners in the other order, so that its front stays its front.
  uv = mix(part.xw, part.zy, abs(vec2(gl_VertexID & 1, gl_VertexID >> 1) - vec2(lessThan(sheet.size, vec2(0)))));
  vec2 corner = vec2(uv.x - 0.5, 0.5 - uv.y);
  return Surface(position + along_sheet(sheet, shape.z, (corner - pivot) * sheet.size),
                 sheet_normal(sheet, shape.z, corner, back), vec4(color.rgb, color.a * sheet.share), 1.0);
}

#endif

void main() {
#ifdef MIXED
  take_settings();
#endif
  frames = item_frames();
  Surface surface = place();
  vec3 point = (view * vec4(surface.point, 1)).xyz;
  float depth = -(view * vec4(position, 1)).z;
  float near = max(eye_depth(clip_terms.z), 0.0);

  if (is_perspective()) {
    point *= nearer_by(depth_offset, depth, near);
  } else {
    point.z += depth_offset;
  }
  gl_Position = projection * vec4(point, 1);
#if defined(FOG) || defined(DEPTH)
  seen = point;
#endif
#ifdef MATERIAL
  mote_surface s = item_surface(uv);
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    item_values[i] = s.values[i];
  }
  world_point = surface.point;
#ifndef MESH
  world_normal = surface.normal;
#endif
#endif

  float alpha = surface.color.a;
  if (near_fade > 0.0) {
    alpha *= clamp((depth - near) / near_fade, 0.0, 1.0);
  }
#if !defined(STRIP) && !defined(MESH)
  if (alpha <= 0.0) {
    gl_Position = vec4(2, 2, 2, 1);
  }
#endif
  vec3 rgb = surface.color.rgb * look.x;
#ifdef LIT
  rgb *= mix(vec3(1), light_at(surface.point, surface.normal, surface.wrap, 1.0), lit);
#endif
  tint = vec4(rgb * alpha, alpha);
  slide = vec2(max(look.y, least_additive), look.z);
}

#else

#ifdef DEPTH
uniform sampler2D scene_depth;

// Metres from this pixel to the scenery behind it. The far plane may be at infinity, and the near
// one aslant, as for a reflection.
float gap() {
  float z = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r * clip_terms.x + clip_terms.y;
  float slant = projection[0][2] * seen.x + projection[1][2] * seen.y;
  if (!is_perspective()) {
    return eye_depth(z - slant) + seen.z;
  }
  float nearness = (z * projection[2][3] - projection[2][2] - slant / seen.z) /
                   (z * projection[3][3] - projection[3][2]);
  return (nearness > 1e-9 ? 1.0 / nearness : 1e9) + seen.z;
}
#else
float gap() { return 1e9; }
#endif

#ifdef MATERIAL
#ifdef HAZE
// Haze reads the surface to either side, so all that a material can name must move with u and v.
vec2 pixels_to(vec2 place) { return pixels_along(place - uv, dFdx(uv), dFdy(uv)); }
#define MOVED(value, pixels) (value + dFdx(value) * pixels.x + dFdy(value) * pixels.y)
#else
vec2 pixels_to(vec2 place) { return vec2(0); }
#define MOVED(value, pixels) value
#endif

vec4 unworn_texel(vec2 place) {
  vec2 pixels = pixels_to(place);
  mote_surface s;
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    s.values[i] = MOVED(item_values[i], pixels);
  }
  s.uv = place;
  s.frames = frames;
  s.gap = gap();
  vec2 on_screen = (gl_FragCoord.xy + pixels - viewport.xy) / viewport.zw;
  on_screen.y = clip_terms.w < 0.0 ? 1.0 - on_screen.y : on_screen.y;
  see(s, MOVED(world_point, pixels), MOVED(world_normal, pixels), on_screen);
  return tame(mote_pixel(s));
}
#elif defined(MIXED)
uniform sampler2DArray sprites[4];

// Slopes are taken outside the branches, where they are defined.
vec4 read_sprite(vec3 place, vec2 right, vec2 up) {
  if (slot < 0.5) {
    return textureGrad(sprites[0], place, right, up);
  } else if (slot < 1.5) {
    return textureGrad(sprites[1], place, right, up);
  } else if (slot < 2.5) {
    return textureGrad(sprites[2], place, right, up);
  }
  return textureGrad(sprites[3], place, right, up);
}

vec4 unworn_texel(vec2 place) {
  vec2 right = dFdx(place), up = dFdy(place);
  vec4 texel = read_sprite(vec3(place, frames.x), right, up);
  if (frames.y != frames.x) {
    texel = mix(texel, read_sprite(vec3(place, frames.y), right, up), frames.z);
  }
  return texel;
}
#else
uniform sampler2DArray sprite;

vec4 unworn_texel(vec2 place) {
  vec4 texel = texture(sprite, vec3(place, frames.x));
#ifdef FRAME_BLEND
  texel = mix(texel, texture(sprite, vec3(place, frames.y)), frames.z);
#endif
  return texel;
}
#endif

vec4 texel_at(vec2 place) {
#ifdef EXTRAS
  return erode(unworn_texel(place), slide.y);
#else
  return unworn_texel(place);
#endif
}

#ifdef SOFT
#ifndef MIXED
uniform float hardness;
#endif

float soft_edge() { return clamp(gap() * hardness, 0.0, 1.0); }
#else
float soft_edge() { return 1.0; }
#endif

#ifdef FOG
float visibility() { return fog_visibility(seen); }
#else
const vec3 fog_color = vec3(0);
float visibility() { return 1.0; }
#endif

#if defined(OVERDRAW)

void main() { result = vec4(1); }

#elif defined(HAZE)

uniform sampler2D scene_color;
uniform float distortion;

void main() {
  vec4 around = vec4(texel_at(uv + LENS_REACH).a, texel_at(uv - LENS_REACH).a,
                     texel_at(uv + LENS_REACH.yx).a, texel_at(uv - LENS_REACH.yx).a);
  float strength = tint.a * soft_edge() * visibility();
  vec2 pixel = gl_FragCoord.xy + lens_shift(around, dFdx(uv), dFdy(uv), distortion * strength);
  pixel = clamp(pixel, viewport.xy + 0.5, viewport.xy + viewport.zw - 0.5);
  result = vec4(textureLod(scene_color, pixel / vec2(textureSize(scene_color, 0)), 0.0).rgb, 1);
  result *= lens_cover(around, strength);
}

#else

void main() {
  vec4 texel = texel_at(uv);
  vec4 color = texel * tint * soft_edge();
#if defined(CUTOUT)
  if (color.a < 0.5) {
    discard;
  }
  result = vec4(to_target(mix(fog_color, color.rgb / color.a, visibility())), 1);
#elif defined(MULTIPLY)
  vec3 factor = 1.0 + (color.rgb - color.a) * visibility();
  result = vec4(to_target(factor), clamp(1.0 - dot(factor, vec3(1.0 / 3.0)), 0.0, 1.0));
#else
  result = vec4(color.rgb, color.a * (1.0 - slide.x));
#ifdef FOG
  result.rgb = mix(fog_color * result.a, result.rgb, visibility());
#endif
#ifdef LINEAR
  float cover = covered_share(texel, tint.a * soft_edge(), slide.x);
  result.rgb = decode(result.rgb / max(cover, 1e-5)) * cover;
#endif
#ifdef SCREEN
  result.rgb = min(result.rgb, 1.0);
#endif
#endif
}

#endif
#endif
