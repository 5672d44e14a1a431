// The start of every shader, after a #define for each of its features in programs.h.

#ifdef CANVAS
shader_type canvas_item;
#else
shader_type spatial;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define COMPATIBILITY
#endif
#endif

// Godot has no blend mode for these, so they start from the picture behind them.
#if defined(HAZE) || defined(SCREEN) || defined(MULTIPLY_BEHIND)
#define READS_PICTURE
#endif

// Godot's lights and fog treat a colour as that of matter. They do not suit what filters the scene.
#if defined(READS_PICTURE) || defined(MULTIPLY)
#define FILTERS
#endif
#if defined(LIT) && !defined(FILTERS)
#define GODOT_LIGHTS
#else
render_mode unshaded;
#endif
#if defined(LIT) && (defined(CANVAS) || defined(FILTERS))
#define FIXED_SUN
#endif

// Compatibility lacks PREMUL_ALPHA_FACTOR, so it would light, fog and tone-map a colour with its alpha
// in it. It is given straight colours, unless one may be brighter than its alpha and is not lit.
#if defined(COMPATIBILITY) && !defined(FILTERS) && !defined(CUTOUT)
#if defined(ADDS) || defined(LIT) || !(defined(EXTRAS) || defined(MATERIAL))
#define STRAIGHT
#endif
#endif

render_mode skip_vertex_transform;
#if defined(MULTIPLY)
render_mode blend_mul;
#elif defined(STRAIGHT) && defined(ADDS)
render_mode blend_add;
#elif defined(CANVAS) || !(defined(CUTOUT) || defined(STRAIGHT))
render_mode blend_premul_alpha;
#endif

#ifndef CANVAS
render_mode cull_disabled, specular_disabled;
#ifndef CUTOUT
render_mode depth_draw_never;
#elif defined(READS_DEPTH)
render_mode depth_draw_always;
#endif
#if defined(FILTERS) || (defined(COMPATIBILITY) && !defined(CUTOUT) && (defined(ADDS) || !defined(STRAIGHT)))
#define OWN_FOG
render_mode fog_disabled;
#endif
#endif
