// Smooth lines of any width, which core OpenGL does not have.

uniform vec2 half_size; // of the viewport, in pixels
uniform float line_width;

flat VARYING vec4 tint;
VARYING float across; // pixels from the middle

#ifdef VERTEX

layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

// `end`, or where the line from `other` to it crosses the near plane.
vec4 clipped(vec4 end, vec4 other) {
  float inside = end.z + end.w, other_inside = other.z + other.w;
  return inside < 0.0 ? mix(end, other, inside / (inside - other_inside)) : end;
}

void main() {
  vec4 a = projection * (view * vec4(from, 1)), b = projection * (view * vec4(to, 1));
  bool behind = a.z < -a.w && b.z < -b.w;
  vec4 start = clipped(a, b), end = clipped(b, a);
  vec2 along = (end.xy / end.w - start.xy / start.w) * half_size;
  vec2 side = vec2(-along.y, along.x) / max(length(along), 1e-6);
  vec4 point = gl_VertexID < 2 ? start : end;
  across = (float(gl_VertexID & 1) - 0.5) * (line_width + 1.0);
  tint = vec4(color.rgb, 1) * color.a;
  gl_Position = behind ? vec4(2, 2, 2, 1) : vec4(point.xy / point.w + side * across / half_size, 0, 1);
}

#else

void main() { result = tint * clamp(0.5 * line_width + 0.5 - abs(across), 0.0, 1.0); }

#endif
