// A gradient, a sky, an image or chequers behind everything.

VARYING vec2 place; // -1..1
VARYING vec3 ray;

#ifdef VERTEX

void main() {
  place = screen_corner();
  ray = vec3(0);
#ifdef SKY
  ray = vec3(place / vec2(projection[0][0], projection[1][1]), -1) * mat3(view);
#endif
  gl_Position = vec4(place, 0, 1);
}

#else

uniform vec3 top, horizon, bottom;
uniform sampler2DArray image;
uniform vec2 crop;
uniform float square;

void main() {
#ifdef CHECKER
  vec2 cell = floor(gl_FragCoord.xy / square);
  vec3 color = vec3(0.32 + 0.14 * mod(cell.x + cell.y, 2.0));
#else
#ifdef SKY
  // Level at the horizon, where fog must meet it, and complete 30 degrees from there.
  float left = 1.0 - smoothstep(0.0, 0.5, abs(ray.y) * inversesqrt(dot(ray, ray)));
  vec3 color = mix(ray.y > 0.0 ? top : bottom, horizon, left * left);
#else
  vec3 color = mix(horizon, place.y > 0.0 ? top : bottom, abs(place.y));
#endif
#ifdef IMAGE
  color *= texture(image, vec3(0.5 + vec2(0.5, -0.5) * place * crop, 0)).rgb;
#endif
#ifndef LINEAR
  color += dither();
#endif
#endif
  result = vec4(to_target(color), 1);
}

#endif
