// Where a vertex goes. It is worked out here for the camera in use, whichever that is.

// In metres, with Y up, on a canvas too.
struct View {
  mat3 axes;
  vec3 eye;
  bool perspective;
  float near;
  float pixel;    // its height, at a depth of 1 under perspective
  mat4 to_screen; // gives a material's `screen`, times w
};

vec3 toward_eye(View view, vec3 point) {
  return view.perspective ? unit_or(view.eye - point, view.axes[2]) : view.axes[2];
}

float depth_of(View view, vec3 point) { return dot(view.eye - point, view.axes[2]); }

// The number of the camera, among those that batches were built for, that is most like this one.
// `zoom` is its projection's scale, or 0 where that is not known.
int nearest_camera(View view, vec2 zoom) {
  int count = int(words_at(0).x), nearest = 0;
  float least = 1e30;
  for (int i = 0; i < count && count > 1; i++) {
    vec4 eye = vector_at(2 + 4 * i), back = vector_at(4 + 4 * i);
    float gap = distance(eye.xyz, view.eye) + distance(back.xyz, view.axes[2]) +
                distance(vec2(eye.w, back.w), zoom) * sign(zoom.x);
    if (gap < least) {
      least = gap;
      nearest = i;
    }
  }
  return nearest;
}

struct Item {
  vec3 position, shape; // width, height and angle, or a strip's u and v
  vec4 color, orientation;
  vec4 look;   // intensity, additive, erosion, and a mesh's thickness
  vec3 frames; // this one, the next, and the mix
  int values;  // the texel at which they start
};

// `batch` is a mote_draw_header.
Item item_at(ivec4 batch, int index) {
  Item item;
#ifdef SORTED
  index = int(words_at(batch.x + 4 * batch.w + index).y);
#endif
  item.orientation = vec4(0.0, 0.0, 0.0, 1.0);
  item.look = vec4(1.0, 0.0, 0.0, 0.0);
#ifdef STRIP
  int word = 2 * batch.x + 9 * index;
  item.position = vec3(number_at(word), number_at(word + 1), number_at(word + 2));
  item.shape = vec3(number_at(word + 3), number_at(word + 4), 0.0);
  item.color = color_of(word_at(word + 5));
  item.look.xyz = vec3(number_at(word + 6), number_at(word + 7), number_at(word + 8));
  item.frames = vec3(0.0);
#else
  vec4 first = vector_at(batch.x + 4 * index);
  uvec4 second = row_at(batch.x + 4 * index + 2);
  float frame = uintBitsToFloat(second.w);
  item.position = first.xyz;
  item.shape = vec3(first.w, uintBitsToFloat(second.xy));
  item.color = color_of(second.z);
  item.frames = vec3(floor(frame), frame_after(frame, LAST_FRAME), fract(frame));
#ifdef EXTRAS
  item.orientation = vector_at(batch.y + 4 * index);
  item.look = vector_at(batch.y + 4 * index + 2);
#endif
#endif
#ifdef MATERIAL
  item.values = batch.z + 2 * MOTE_VALUE_VECTORS * index;
#endif
  return item;
}

struct Corner {
  vec3 point, normal;
  vec3 lit_normal; // turned to the eye, if both sides are lit
  vec2 uv;
  vec4 color;
  float side; // the faces to keep: 1 for anticlockwise, -1 for clockwise, 0 for all
};

// The sign of the faces that a mote_sides keeps.
float side_sign(int sides) { return sides == 1 ? 1.0 : (sides == 2 ? -1.0 : 0.0); }

#if defined(STRIP)

Corner place(View view, Item item) {
  vec3 back = toward_eye(view, item.position);
  return Corner(item.position, back, back, item.shape.xy, item.color, side_sign(SIDES));
}

#elif defined(MESH)

#if defined(SHAPE) || defined(DISPLACE)
mote_surface surface_of(Item item, vec2 uv) {
  mote_surface s;
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    s.values[i] = vector_at(item.values + 2 * i);
  }
  s.uv = uv;
  s.screen = vec2(0.0);
  s.world = vec3(0.0);
  s.frames = item.frames;
  s.fresnel = 0.0;
  s.gap = 1e9;
  return s;
}
#endif

#ifdef SHAPE
vec3 shape_at(mote_surface s, float u, float v) {
  s.uv = vec2(u, v);
  return mote_shape(s);
}
#endif

// `position` and `normal` each end in two bytes of the vertex's colour: see meshes.c.
Corner place(View view, Item item, vec4 position, vec4 normal, vec2 uv, float side) {
  Corner at = Corner(position.xyz, normal.xyz, normal.xyz, uv, item.color, side);
#if defined(SHAPE) || defined(DISPLACE)
  mote_surface s = surface_of(item, uv);
#endif
#ifdef SHAPE
  // A little way in from a pole, where u has no slope.
  float v = clamp(uv.y, SHAPE_REACH, 1.0 - SHAPE_REACH);
  at.normal = shape_normal(shape_at(s, uv.x + SHAPE_REACH, v) - shape_at(s, uv.x - SHAPE_REACH, v),
                           shape_at(s, uv.x, v + SHAPE_REACH) - shape_at(s, uv.x, v - SHAPE_REACH), at.normal);
  at.point = mote_shape(s);
#else
  at.color *= color_of(uint(position.w) | (uint(normal.w) << 16u));
#endif
  vec3 scale = mesh_scale(item.shape.xy, item.look.w);
  at.point = item.position + turn(item.orientation, (at.point - vec3(PIVOT, 0.0)) * scale);
  at.normal = turn(item.orientation, scaled_normal(at.normal, item.shape.xy, item.look.w));
#ifdef DISPLACE
  vec4 screen = view.to_screen * vec4(at.point, 1.0);
  s.screen = screen.xy / max(screen.w, 1e-9);
  s.world = at.point;
  s.fresnel = fresnel_of(at.normal, toward_eye(view, at.point));
  at.point += at.normal * (item.shape.x == 0.0 ? 0.0 : mote_displace(s));
#endif
  at.lit_normal = TWO_SIDED && dot(at.normal, toward_eye(view, at.point)) < 0.0 ? -at.normal : at.normal;
#ifndef CANVAS
  at.side *= item.shape.x < 0.0 ? -1.0 : 1.0; // a mirrored mesh is wound the other way
#endif
  return at;
}

#else

Corner place(View view, Item item, vec2 uv) {
  vec3 back = toward_eye(view, item.position);
  Sheet sheet = face(FACING, item.shape.xy, item.orientation, STRETCH, view.axes, back);
  widen(sheet, LEAST_PIXELS * view.pixel * (view.perspective ? abs(depth_of(view, item.position)) : 1.0));
  vec2 corner = vec2(uv.x - 0.5, 0.5 - uv.y);
  vec3 point = item.position + along_sheet(sheet, item.shape.z, (corner - PIVOT) * sheet.size);
  vec3 normal = sheet_normal(sheet, item.shape.z, corner, back);
  bool turned_away = side_sign(SIDES) * dot(cross(sheet.right, sheet.up), back) < 0.0;
  return Corner(point, normal, normal, uv, vec4(item.color.rgb, turned_away ? 0.0 : item.color.a * sheet.share), 0.0);
}

#endif

// The point as `depth_offset` moves it.
vec3 brought_nearer(View view, vec3 point, float depth) {
  if (!view.perspective) {
    return point + view.axes[2] * DEPTH_OFFSET;
  }
  return point + (point - view.eye) * (nearer_by(DEPTH_OFFSET, depth, view.near) - 1.0);
}
