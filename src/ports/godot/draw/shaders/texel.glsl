// The premultiplied sRGB colour of a surface, from its texture or its material.

// What the fragment stage knows of a pixel, which Godot keeps from other functions.
struct Pixel {
  vec2 uv;
  vec2 on_screen, size; // 0..1 from the top left, of a viewport of so many pixels
  vec4 eye;             // a place, or with a w of 0 the way to it
  float gap;
};

#ifdef MATERIAL

// Haze reads the surface to either side, so all that a material can name must move with u and v.
#ifdef HAZE
#define MOVED(value) (value + dFdx(value) * pixels.x + dFdy(value) * pixels.y)
#else
#define MOVED(value) value
#endif

vec4 unworn_texel(Pixel pixel, vec2 way) {
#ifdef HAZE
  vec2 pixels = pixels_along(way, dFdx(pixel.uv), dFdy(pixel.uv));
#else
  vec2 pixels = vec2(0.0);
#endif
  mote_surface s;
  for (int i = 0; i < MOTE_VALUE_VECTORS; i++) {
    s.values[i] = MOVED(item_values[i]);
  }
  vec2 on_screen = pixel.on_screen + pixels / pixel.size;
  s.uv = pixel.uv + way;
  s.screen = vec2(0.5 + (on_screen.x - 0.5) * pixel.size.x / pixel.size.y, on_screen.y);
  s.world = MOVED(world_point);
  s.frames = frames;
  s.fresnel = fresnel_of(MOVED(world_normal), unit_or(pixel.eye.xyz - s.world * pixel.eye.w, vec3(0.0, 0.0, 1.0)));
  s.gap = pixel.gap;
  return tame(mote_pixel(s));
}

#else

vec4 frame_at(vec2 uv, float frame) {
#ifdef WRAPS
  return mote_sample(mote_texture_0, 0, vec3(uv, frame), dFdx(uv), dFdy(uv));
#else
  return texture(mote_texture_0, vec3(uv, frame));
#endif
}

vec4 unworn_texel(Pixel pixel, vec2 way) {
#ifdef FRAME_BLEND
  return mix(frame_at(pixel.uv + way, frames.x), frame_at(pixel.uv + way, frames.y), frames.z);
#else
  return frame_at(pixel.uv + way, frames.x);
#endif
}

#endif

// `way` leads from the pixel's own u and v.
vec4 texel_at(Pixel pixel, vec2 way) {
#ifdef EXTRAS
  return erode(unworn_texel(pixel, way), slide.y);
#else
  return unworn_texel(pixel, way);
#endif
}
