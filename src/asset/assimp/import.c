/* Runs Assimp. It is opened on first use, because linking it slows the start of every command. */
#include "asset/assimp/scene.h"
#include "asset/assimp/system.h"
#include "base/path.h"
#include "thread/thread.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

typedef struct assimp {
  const struct aiScene *(*import)(const char *path, unsigned steps, struct aiFileIO *files);
  void (*release)(const struct aiScene *scene);
  const char *(*last_error)(void);
} assimp;

/* Assimp keeps its last error in a global. */
static mote_lock assimp_lock = MOTE_LOCK_INIT;

#ifndef MOTE_ASSIMP_LIBRARY /* it is linked in */
static bool assimp_open(assimp *library, mote_asset_error *error) {
  (void)error;
  *library = (assimp){aiImportFileEx, aiReleaseImport, aiGetErrorString};
  return true;
}
#else
static bool assimp_open(assimp *library, mote_asset_error *error) {
  library->import =
      (const struct aiScene *(*)(const char *, unsigned, struct aiFileIO *))mote_system_function(
          MOTE_ASSIMP_LIBRARY, "aiImportFileEx");
  library->release = (void (*)(const struct aiScene *))mote_system_function(MOTE_ASSIMP_LIBRARY,
                                                                            "aiReleaseImport");
  library->last_error =
      (const char *(*)(void))mote_system_function(MOTE_ASSIMP_LIBRARY, "aiGetErrorString");
  return (library->import && library->release && library->last_error) ||
         mote_asset_fail(error, "models of this kind need Assimp, and " MOTE_ASSIMP_LIBRARY
                                " is not installed");
}
#endif

/* ---- Files as Assimp sees them: the bytes that were hashed are the bytes that it parses ---- */

typedef struct stream {
  struct aiFile face; /* first, so that a pointer to it is one to the stream */
  mote_file file;
  size_t at;
} stream;

static size_t stream_read(struct aiFile *face, char *to, size_t item_size, size_t count) {
  stream *from = (stream *)face;
  size_t left = item_size ? (from->file.size - from->at) / item_size : 0;
  count = count < left ? count : left;
  if (count) {
    memcpy(to, (const char *)from->file.data + from->at, count * item_size);
    from->at += count * item_size;
  }
  return count;
}

static size_t stream_tell(struct aiFile *face) { return ((stream *)face)->at; }
static size_t stream_size(struct aiFile *face) { return ((stream *)face)->file.size; }

static enum aiReturn stream_seek(struct aiFile *face, size_t offset, enum aiOrigin origin) {
  stream *item = (stream *)face;
  size_t from = origin == aiOrigin_END ? item->file.size : item->at;
  size_t to = origin == aiOrigin_SET ? offset : from + offset;
  if (to > item->file.size) {
    return aiReturn_FAILURE;
  }
  item->at = to;
  return aiReturn_SUCCESS;
}

typedef struct import_job {
  struct aiFileIO files; /* first, as above */
  assimp library;
  mote_ai_scene scene;
} import_job;

/* Assimp joins a glTF URI to the model's folder without decoding it. */
static const char *decode_path(mote_builder *b, const char *path) {
  size_t folder = (size_t)(mote_path_name(b->input->path) - b->input->path);
  const char *name =
      strncmp(path, b->input->path, folder) == 0 ? mote_builder_decode_uri(b, path + folder) : NULL;
  const char *decoded =
      name ? mote_arena_printf(&b->scratch, "%.*s%s", (int)folder, path, name) : NULL;
  return decoded ? decoded : path;
}

static struct aiFile *stream_open(struct aiFileIO *files, const char *path, const char *mode) {
  const mote_ai_scene *scene = &((import_job *)files)->scene;
  mote_builder *b = scene->b;
  stream *item = mode[0] == 'r' ? MOTE_ARENA_NEW(&b->scratch, stream, 1) : NULL;
  mote_asset_error ignored = {0};
  if (!item) {
    return NULL;
  }
  if (strcmp(path, b->input->path) == 0) {
    item->file = (mote_file){.data = b->input->data, .size = b->input->size};
  } else if (!mote_builder_read(b, scene->is_gltf ? decode_path(b, path) : path, &item->file,
                                &ignored)) {
    return NULL;
  }
  item->face = (struct aiFile){.ReadProc = stream_read,
                               .TellProc = stream_tell,
                               .FileSizeProc = stream_size,
                               .SeekProc = stream_seek};
  return &item->face;
}

static void stream_close(struct aiFileIO *files, struct aiFile *face) {
  (void)files;
  mote_asset_release(&((stream *)face)->file.owner);
}

/* ---- The import ---- */

static bool import_run(import_job *job) {
  unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                   aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs;
  job->scene.source = job->library.import(job->scene.b->input->path, steps, &job->files);
  if (!job->scene.source) {
    const char *cause = job->library.last_error();
    return mote_asset_fail(job->scene.b->error, "the model cannot be read: %.*s",
                           (int)strcspn(cause, "\r\n"), cause);
  }
  bool made = mote_ai_convert(&job->scene);
  job->library.release(job->scene.source);
  return made;
}

bool mote_read_with_assimp(mote_builder *b) {
  const mote_asset_input *input = b->input;
  mote_asset_error *error = b->error;
  import_job job = {.files = {.OpenProc = stream_open, .CloseProc = stream_close},
                    .scene = {.b = b, .is_fbx = mote_path_has_extension(input->path, ".fbx")}};
  job.scene.is_gltf = mote_model_is_gltf(input->path);
  if (input->trial && !input->trial(input->path, input->data, input->size, error)) {
    return false;
  }
  mote_lock_acquire(&assimp_lock);
  bool made = assimp_open(&job.library, error) && import_run(&job);
  mote_lock_release(&assimp_lock);
  return made;
}
