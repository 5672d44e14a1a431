/* The hooks that give mote_load_options its images, meshes and sounds. All are thread-safe. */
#ifndef MOTE_ASSET_ASSETS_H
#define MOTE_ASSET_ASSETS_H

#include "mote/mote.h"

/* Keeps decoded assets by the content of their files. Every load still reads the file, so no
 * change is missed, but equal bytes are decoded once. */
typedef struct mote_asset_cache mote_asset_cache;

/* Past `max_bytes` the least recently used are dropped. NULL if memory ran out. */
mote_asset_cache *mote_asset_cache_create(size_t max_bytes);
/* Accepts NULL. Assets that were handed out live until their owners release them. */
void mote_asset_cache_destroy(mote_asset_cache *cache);

/* Given a model's file and its bytes. False, with the error, refuses it. */
typedef bool mote_model_trial(const char *path, const void *data, size_t size,
                              mote_asset_error *error);

#define MOTE_ASSIMP_CRASHED "the model is damaged: Assimp crashes on it, or takes over 10 s"

/* Assimp can crash or hang on a damaged model. After this call, made before any load, a model has
 * to pass `trial` before Assimp is given it. */
void mote_asset_cache_isolate(mote_asset_cache *cache, mote_model_trial *trial);

/* For one pass over files that stay as they are: a path that has been loaded is not read again. */
void mote_asset_cache_trust_paths(mote_asset_cache *cache);

/* Sets load_image, load_mesh, load_sound and `user`, and read_file if it is NULL: ours tells when
 * only a path's letter case is wrong. `cache` may be NULL. */
void mote_asset_hooks(mote_load_options *options, mote_asset_cache *cache);

/* The hooks themselves; `cache` is a mote_asset_cache or NULL. */
bool mote_asset_read_effect(void *cache, const char *path, mote_file *file,
                            mote_asset_error *error);
bool mote_asset_load_image(void *cache, const char *path, mote_image *image,
                           mote_asset_error *error);
bool mote_asset_load_mesh(void *cache, const char *path, mote_mesh *mesh, mote_asset_error *error);
bool mote_asset_load_sound(void *cache, const char *path, mote_sound *sound,
                           mote_asset_error *error);

/* A model from bytes that were read from `path`, with no cache and no trial. */
bool mote_model_decode(const char *path, const void *data, size_t size, mote_mesh *mesh,
                       mote_asset_error *error);

/* The hooks for a game: with no cache, and reading every file with mote_read_file. */
bool mote_asset_host_image(const char *path, mote_image *image, mote_asset_error *error);
bool mote_asset_host_mesh(const char *path, mote_mesh *mesh, mote_asset_error *error);
bool mote_asset_host_sound(const char *path, mote_sound *sound, mote_asset_error *error);

/* Gives back anything that asset/ made. A zeroed owner is fine. */
void mote_asset_release(mote_asset_owner *owner);

#endif
