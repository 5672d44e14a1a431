#include "ports/godot/draw/draw.h"
static int x;
mote_draw_cache *mote_draw_cache_create(void){return (void*)&x;}
void mote_draw_cache_destroy(mote_draw_cache *c){(void)c;}
void mote_draw_cache_prepare(mote_draw_cache *c, const mote_effect *e, bool o){(void)c;(void)e;(void)o;}
void mote_draw_cache_trim(mote_draw_cache *c){(void)c;}
mote_drawing *mote_drawing_create(mote_draw_cache *c, mote_draw_locate *l, void *u){(void)l;(void)u;return (void*)c;}
void mote_drawing_destroy(mote_drawing *d){(void)d;}
void mote_drawing_draw_3d(mote_drawing *d, mote_world *w, void *a,void *const *c, int n){(void)d;(void)w;(void)a;(void)c;(void)n;}
void mote_drawing_draw_2d(mote_drawing *d, mote_world *w, float p,const float *s){(void)d;(void)w;(void)p;(void)s;}
mote_camera mote_draw_camera_of(void *c){(void)c;return mote_default_camera();}
