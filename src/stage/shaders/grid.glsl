// A grid that fades with distance, with every tenth line stronger and the axes in colour.

uniform vec2 middle;
uniform float cell, radius, line_width;
uniform bool upright;

VARYING vec2 place; // metres

#ifdef VERTEX

void main() {
  place = middle + radius * (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0);
  gl_Position = projection * (view * (upright ? vec4(place, 0, 1) : vec4(place.x, 0, place.y, 1)));
}

#else

vec2 cover(vec2 metres_away, vec2 pixel) {
  return clamp(0.5 * line_width + 0.5 - metres_away / pixel, 0.0, 1.0);
}

// Lines fade out before they are close enough to shimmer.
float lines(float spacing, vec2 pixel) {
  vec2 shown = cover(abs(fract(place / spacing + 0.5) - 0.5) * spacing, pixel);
  shown *= clamp((spacing / pixel - 2.0) / 12.0, 0.0, 1.0);
  return max(shown.x, shown.y);
}

void main() {
  vec2 pixel = max(fwidth(place), 1e-12);
  vec2 axes = cover(abs(place), pixel);
  vec3 color = mix(vec3(0.55), upright ? vec3(0.4, 0.75, 0.4) : vec3(0.35, 0.5, 0.9), axes.x);
  color = mix(color, vec3(0.85, 0.38, 0.35), axes.y);
  float alpha = max(0.26 * lines(cell, pixel), 0.42 * lines(cell * 10.0, pixel));
  alpha = max(alpha, 0.5 * max(axes.x, axes.y));
  alpha *= 1.0 - smoothstep(0.2, 1.0, length(place - middle) / radius);
#ifdef LINEAR
  alpha *= 0.5; // thin lines look heavier in linear light
#endif
  result = vec4(to_target(color), 1) * alpha;
}

#endif
