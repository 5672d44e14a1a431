-- The part of mote's headers that a 2D game needs, for LuaJIT. Structs grow only at their end, so
-- one that is read through a pointer, or that an init function fills, may stop short here.
local ffi = require("ffi")
ffi.cdef([[
typedef struct { float x, y, z; } mote_vec3;
typedef struct { uint32_t index, generation; } mote_instance;
typedef struct { size_t struct_size; float view[16], projection[16]; } mote_camera;
typedef struct { size_t struct_size; int blending; bool in_world; float cell_size; } mote_triangles_def;
typedef struct { void *user; const uint8_t *pixels; int width, height, filter, index; } mote_triangle_image;
typedef struct { const void *vertices; int vertex_count, vertex_stride; mote_triangle_image *image; } mote_triangle_batch;
void *mote_assets_load_effect(const char *path, void **report);
void *mote_world_create(const void *def);
void mote_world_update(void *world, double dt);
mote_instance mote_world_play(void *world, void *effect, mote_vec3 position);
void mote_instance_seek(void *world, mote_instance instance, double time);
void mote_camera_init(mote_camera *camera, size_t struct_size);
void mote_camera_2d(mote_camera *camera, float left, float top, float width, float height, float pixels_per_metre);
mote_vec3 mote_point_2d(float x, float y, float pixels_per_metre);
void mote_triangles_def_init(mote_triangles_def *def, size_t struct_size);
void *mote_triangles_create(const mote_triangles_def *def);
size_t mote_triangles_build(void *triangles, void *world, const mote_camera *camera, int width, int height);
const mote_triangle_batch *mote_triangles_batch(const void *triangles, size_t index);
]])
return { core = ffi.load("mote"), assets = ffi.load("mote_assets") }
