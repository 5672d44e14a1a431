// The formulas of docs/rendering.md that depend on nothing but their arguments. The Godot add-on
// draws with this file too, so it keeps to what GLSL and Godot's language share.

const float BRIGHTEST = 4096.0; // leaves half floats room to add up

float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }
vec3 unit_or(vec3 v, vec3 fallback) { return dot(v, v) > 1e-12 ? normalize(v) : fallback; }
vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// `wrap` is 0 for a solid, and 1 for smoke, which passes light on to its far side.
float diffuse(vec3 normal, vec3 to_light, float wrap) {
  return max(dot(normal, to_light) + wrap, 0.0) / (1.0 + wrap);
}

float sky_share(vec3 normal) { return 0.8 + 0.2 * normal.y; }

float fresnel_of(vec3 normal, vec3 back) {
  return 1.0 - min(abs(dot(normal, back)) / max(length(normal), 1e-10), 1.0);
}

// `last` has, within a row: the last frame's number, that of the frame after it, and the row's length.
float frame_after(float frame, vec3 last) {
  float shown = floor(frame), first = floor((shown + 0.5) / max(last.z, 1.0)) * last.z;
  return shown - first < last.x ? shown + 1.0 : first + last.y;
}

// A sprite before its angle turns it.
struct Sheet {
  vec3 right, up;
  vec2 size;
  float share; // of its alpha that is left
  bool is_ball;
};

// `facing` is a mote_facing. `camera` has the camera's axes, and `back` points at the eye.
Sheet face(int facing, vec2 size, vec4 orientation, float stretch, mat3 camera, vec3 back) {
  Sheet sheet = Sheet(camera[0], camera[1], size, 1.0, facing != 2 && facing != 4);
  if (facing == 1) {
    // Upright. From the line of sight, which a roll of the camera does not change, unless that is upright.
    vec3 level = unit_or(vec3(camera[0].x, 0.0, camera[0].z), vec3(1.0, 0.0, 0.0));
    sheet.up = vec3(0.0, 1.0, 0.0);
    vec3 across = cross(sheet.up, camera[2]);
    sheet.right = dot(across, across) > 1e-6 ? normalize(across) : level;
  } else if (facing == 2) { // ground
    sheet.right = vec3(1.0, 0.0, 0.0);
    sheet.up = vec3(0.0, 0.0, -1.0);
  } else if (facing == 3) { // velocity
    vec3 visible = orientation.xyz - back * dot(orientation.xyz, back);
    sheet.size.y += stretch * length(visible);
    sheet.up = unit_or(visible, sheet.up);
    sheet.right = unit_or(cross(sheet.up, back), sheet.right);
  } else if (facing == 4) { // oriented
    sheet.right = turn(orientation, vec3(1.0, 0.0, 0.0));
    sheet.up = turn(orientation, vec3(0.0, 1.0, 0.0));
  }
  return sheet;
}

// Thinner than a pixel, it would twinkle and break up. It is drawn wider and as much fainter.
void widen(inout Sheet sheet, float least) {
  vec2 grown = max(abs(sheet.size), max(least, 1e-12));
  vec2 share = abs(sheet.size) / grown;
  sheet.size = grown * sign(sheet.size);
  sheet.share = share.x * share.y;
}

// The way from the particle to a place on the sheet, which is given in metres before `angle` turns it.
vec3 along_sheet(Sheet sheet, float angle, vec2 place) {
  float turned = radians(mod(angle, 360.0)), c = cos(turned), s = sin(turned);
  return (sheet.right * c + sheet.up * s) * place.x + (sheet.up * c - sheet.right * s) * place.y;
}

// A billboard is shaded as the ball that it stands for, and a leaf as the sheet that it is. The
// ball's normal is linear in the corner, so trimming the quad does not change its shading.
vec3 sheet_normal(Sheet sheet, float angle, vec2 corner, vec3 back) {
  if (sheet.is_ball) {
    return along_sheet(sheet, angle, corner * sign(sheet.size) * 1.38) + back * 0.21;
  }
  vec3 normal = cross(sheet.right, sheet.up);
  return dot(normal, back) < 0.0 ? -normal : normal;
}

// A generated mesh's normal comes from its slopes over this much of u and v, either way.
const float SHAPE_REACH = 1.0 / 512.0;

vec3 shape_normal(vec3 along_u, vec3 along_v, vec3 fallback) {
  return unit_or(cross(unit_or(along_v * 1e3, vec3(0.0)), unit_or(along_u * 1e3, vec3(0.0))), fallback);
}

// A `thickness` of 0 stands for the width.
vec3 mesh_scale(vec2 size, float thickness) { return vec3(size, thickness > 0.0 ? thickness : abs(size.x)); }

vec3 scaled_normal(vec3 normal, vec2 size, float thickness) {
  float depth = thickness > 0.0 ? thickness / max(abs(size.x), 1e-12) : 1.0; // in widths
  vec3 mirrored = vec3(size.x < 0.0 ? -normal.x : normal.x, normal.yz);
  return unit_or(mirrored * vec3(size.y * depth, mesh_scale(size, thickness).z, size.y), mirrored);
}

// The factor that moves a point toward the eye at the same size, and never through the near plane.
float nearer_by(float offset, float depth, float near) {
  return depth > near ? max(depth - offset, min(depth, near * 2.0)) / depth : 1.0;
}

// Alpha becomes (alpha - erosion) / (1 - erosion).
vec4 erode(vec4 texel, float erosion) {
  float coverage = max(texel.a, 1e-4);
  return texel * (max(coverage - erosion, 0.0) / max(coverage * (1.0 - erosion), 1e-9));
}

// One NaN would spread over the whole picture in a bloom.
vec4 tame(vec4 texel) {
  return all(lessThan(abs(texel), vec4(1e30))) ? clamp(texel, vec4(0.0), vec4(vec3(BRIGHTEST), 1.0)) : vec4(0.0);
}

// Matter covers a share of the pixel, so its colour is decoded without its alpha. Light is decoded
// with it, which keeps a glow the width that its texture shows. `fade` is all that scales the texel.
float covered_share(vec4 texel, float fade, float additive) {
  return mix(max(texel.a, min(max3(texel.rgb), 1.0)) * fade, 1.0, additive);
}

// How many pixels across and up the screen a step `way` in u and v is, given their slopes.
vec2 pixels_along(vec2 way, vec2 right, vec2 up) {
  float area = right.x * up.y - right.y * up.x;
  return area == 0.0 ? vec2(0.0) : vec2(way.x * up.y - way.y * up.x, way.y * right.x - way.x * right.y) / area;
}

// Under haze, the texture's alpha is the thickness of a lens, which bends the view down its slope.
// `around` is that alpha at LENS_REACH to either side in u, and then in v.
const vec2 LENS_REACH = vec2(0.04, 0.0);

vec2 lens_shift(vec4 around, vec2 right, vec2 up, float distortion) {
  vec2 du = vec2(right.x, up.x), dv = vec2(right.y, up.y);
  vec2 slope = (around.x - around.y) * du / max(dot(du, du), 1e-12) +
               (around.z - around.w) * dv / max(dot(dv, dv), 1e-12);
  return slope * (0.15 * distortion);
}

float lens_cover(vec4 around, float strength) { return min(dot(around, vec4(8.0)) * strength, 1.0); }
