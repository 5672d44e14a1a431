// The vertex stage. One of Godot's instances is a mesh, or a run of sprites or of a strip's triangles.

#if defined(MESH) || defined(STRIP)
#define PER_PARTICLE smooth
#else
#define PER_PARTICLE flat
#endif

varying vec4 tint;               // premultiplied
varying PER_PARTICLE vec2 slide; // additive, erosion
varying flat vec3 frames;
#ifdef SIDED
varying flat float side;
#endif
#ifdef HALVES
varying float into_half;
#endif
#if defined(MATERIAL) || (defined(SIDED) && defined(CANVAS))
#define KNOWS_WORLD
varying vec3 world_point;
varying vec3 world_normal;
#endif
#if defined(GODOT_LIGHTS) && !defined(CANVAS)
varying vec3 seen_normal;
#endif
#if defined(MATERIAL) && defined(STRIP)
varying vec4 item_values[MOTE_VALUE_VECTORS];
#elif defined(MATERIAL)
varying flat vec4 item_values[MOTE_VALUE_VECTORS];
#endif

#ifdef CANVAS

// As mote_camera_2d sees the world.
View view_of(mat4 canvas, mat4 screen) {
  vec2 size = 2.0 / abs(vec2(screen[0].x, screen[1].y));
  mat4 to_canvas = mat4(vec4(PIXELS_PER_METRE, 0.0, 0.0, 0.0), vec4(0.0, -PIXELS_PER_METRE, 0.0, 0.0),
                        vec4(0.0), vec4(0.0, 0.0, 0.0, 1.0));
  mat4 from_pixels = mat4(vec4(1.0 / size.y, 0.0, 0.0, 0.0), vec4(0.0, 1.0 / size.y, 0.0, 0.0), vec4(0.0),
                          vec4(0.5 - 0.5 * size.x / size.y, 0.0, 0.0, 1.0));
  float pixel = 1.0 / (PIXELS_PER_METRE * length(canvas[1].xy));
  return View(mat3(1.0), vec3(0.0, 0.0, 500.0), false, 0.0, pixel, from_pixels * canvas * to_canvas);
}

#else

// Godot's depth is reversed, and it may turn the picture upside down.
View view_of(mat4 camera, mat4 to_eye, mat4 projection, mat4 from_clip, vec2 size) {
  vec4 near = from_clip * vec4(0.0, 0.0, 1.0, 1.0);
  mat4 from_ndc = mat4(vec4(0.5 * size.x / size.y, 0.0, 0.0, 0.0), vec4(0.0, -0.5 * sign(projection[1].y), 0.0, 0.0),
                       vec4(0.0), vec4(0.5, 0.5, 0.0, 1.0));
  return View(mat3(camera), camera[3].xyz, projection[2].w != 0.0, max(-near.z / near.w, 0.0),
              2.0 / abs(projection[1].y * size.y), from_ndc * projection * to_eye);
}

#endif

#ifdef MESH
const float WRAP = 0.0;
#else
const float WRAP = 1.0;
#endif

// The light of mote_gl's default scene.
vec3 fixed_light(vec3 normal) {
  return vec3(0.42, 0.44, 0.5) * sky_share(normal) +
         vec3(0.7, 0.68, 0.62) * diffuse(normal, normalize(vec3(-0.5, 0.75, 0.45)), WRAP);
}

void vertex() {
  ivec4 batch = ivec4(row_at(int(words_at(0).y) + 2 * SLOT));
#ifdef CANVAS
  View view = view_of(CANVAS_MATRIX, SCREEN_MATRIX);
  bool shown = true;
#else
  // For a shadow too, a sprite turns to the camera and not to the light.
  View view = view_of(MAIN_CAM_INV_VIEW_MATRIX, VIEW_MATRIX, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, VIEWPORT_SIZE);
  vec2 zoom = IN_SHADOW_PASS ? vec2(0.0) : abs(vec2(PROJECTION_MATRIX[0].x, PROJECTION_MATRIX[1].y));
  bool shown = nearest_camera(view, zoom) == CAMERA;
#endif

#if defined(STRIP)
  Item item = item_at(batch, min(INSTANCE_ID * STRIP_RUN + VERTEX_ID, batch.w - 1));
  Corner at = place(view, item);
#elif defined(HALVES)
  // In place of a depth buffer: the far half of every mesh is drawn, and then the near half of each.
  // That keeps a cartoon's outline, which is a shell turned inside out, behind what it surrounds.
  Item item = item_at(batch, INSTANCE_ID % batch.w);
  Corner at = place(view, item, CUSTOM0, CUSTOM1, UV, 1.0);
  into_half = (at.point.z - item.position.z) * (INSTANCE_ID < batch.w ? -1.0 : 1.0);
#elif defined(MESH)
  // For both sides, each mesh is drawn twice: its back faces, and then its front ones.
  bool twice = SIDES == 3;
  Item item = item_at(batch, twice ? INSTANCE_ID >> 1 : INSTANCE_ID);
  Corner at = place(view, item, CUSTOM0, CUSTOM1, UV, side_sign(twice ? 2 - (INSTANCE_ID & 1) : SIDES));
#else
  int index = INSTANCE_ID * SPRITE_RUN + (VERTEX_ID >> 2);
  Item item = item_at(batch, min(index, batch.w - 1));
  Corner at = place(view, item, vec2(float(VERTEX_ID & 1), float((VERTEX_ID >> 1) & 1)));
  shown = shown && index < batch.w && at.color.a > 0.0;
#endif

  float depth = depth_of(view, item.position);
  vec4 color = vec4(at.color.rgb * item.look.x, at.color.a);
#ifdef CANVAS
  VERTEX = shown ? at.point.xy * vec2(PIXELS_PER_METRE, -PIXELS_PER_METRE) : vec2(0.0);
  color *= vec4(LINEAR_CANVAS ? as_srgb(COLOR.rgb) : COLOR.rgb, COLOR.a); // the node's modulation
#else
  vec3 point = IN_SHADOW_PASS ? at.point : brought_nearer(view, at.point, depth);
  VERTEX = shown ? (VIEW_MATRIX * vec4(point, 1.0)).xyz : vec3(0.0, 0.0, 1.0);
#ifdef CUTOUT
  VERTEX.x += 0.0 * TIME; // tells Godot that its shadow changes in every frame
#endif
#ifdef GODOT_LIGHTS
  seen_normal = mat3(VIEW_MATRIX) * at.lit_normal;
  NORMAL = unit_or(seen_normal, vec3(0.0, 0.0, 1.0));
#endif
#endif

  if (NEAR_FADE > 0.0) {
    color.a *= clamp((depth - view.near) / NEAR_FADE, 0.0, 1.0);
  }
#ifdef FIXED_SUN
  color.rgb *= mix(vec3(1.0), fixed_light(at.lit_normal), LIT_SHARE);
#endif
  UV = at.uv;
  tint = vec4(color.rgb * color.a, color.a);
  slide = vec2(max(item.look.y, LEAST_ADDITIVE), item.look.z);
  frames = item.frames;
#ifdef SIDED
  side = at.side;
#endif
#ifdef KNOWS_WORLD
  world_point = at.point;
  world_normal = at.normal;
#endif
#ifdef MATERIAL
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    item_values[i] = vector_at(item.values + 2 * i);
  }
#endif
}
