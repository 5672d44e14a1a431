// The least alpha that can carry each pixel's colour in a premultiplied picture.

#ifdef VERTEX

void main() { gl_Position = vec4(screen_corner(), 0, 1); }

#else

uniform sampler2D scene_color;

void main() {
  vec3 color = texelFetch(scene_color, ivec2(gl_FragCoord.xy), 0).rgb;
  result = vec4(0, 0, 0, min(max3(color), 1.0));
}

#endif
