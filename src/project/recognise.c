#include "project/recognise.h"

#include "base/file.h"
#include "base/path.h"
#include "effect/document.h"
#include "os/heap.h"
#include "os/platform.h"
#include "project/evidence.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BASES = 8, HEAD_SIZE = 1 << 20 };

typedef struct candidate {
  const char *path;
  const void *bytes;
  size_t size;
  bool is_head; /* of a file that is too large to be read whole */
  mote_evidence keys;
} candidate;

static void *needed(const void *memory) {
  if (!memory) {
    mote_heap_exhausted();
  }
  return (void *)memory;
}

static void weigh(mote_arena *arena, candidate *file) {
  file->keys =
      mote_evidence_gather(needed(mote_source_create(arena, file->path, file->bytes, file->size)));
}

static size_t count_errors(const mote_report *report) {
  size_t errors = 0;
  for (size_t i = 0; i < mote_report_count(report); i++) {
    errors += mote_report_diagnostic(report, i)->severity == MOTE_SEVERITY_ERROR;
  }
  return errors;
}

static mote_document *load(const candidate *file) {
  mote_load_options options = mote_default_load_options();
  options.load_stage = true;
  return needed(mote_document_load_memory(file->bytes, file->size, file->path, &options));
}

/* The loader knows atlases and the files of other particle tools, which share many of our words. */
static bool loader_disowns(const candidate *file) {
  mote_document *document = load(file);
  bool disowned = false;
  for (size_t i = 0; i < mote_report_count(document->report); i++) {
    const mote_entry *entry = mote_report_entry(document->report, i);
    disowned |= entry->code == MOTE_CODE_FOREIGN_FILE &&
                strcmp(entry->diagnostic.file, document->json.source->path) == 0;
  }
  mote_document_destroy(document);
  return disowned;
}

/* Whether loading finds no error beyond those of punctuation and quotes. */
static bool values_fit(const candidate *file) {
  mote_arena arena = {0};
  mote_report *syntax = needed(mote_report_create(NULL));
  bool readable = mote_json_parse(&arena, file->path, file->bytes, file->size, syntax).root;
  mote_document *document = load(file);
  bool fit = readable && count_errors(document->report) == count_errors(syntax);
  mote_document_destroy(document);
  mote_report_destroy(syntax);
  mote_arena_destroy(&arena);
  return fit;
}

/* These may have no keys but "name", "version" or "extends". */
static bool has_a_tools_name(const char *path) {
  const char *name = mote_path_name(path);
  return strcmp(name, "package.json") == 0 || mote_starts_with(name, "tsconfig.") ||
         mote_starts_with(name, "jsconfig.");
}

static int count_ours(const mote_evidence *keys) {
  return keys->telling + keys->likely + keys->everyday + keys->misspelt + keys->borrowed;
}

static bool is_other(const candidate *file) {
  const mote_evidence *keys = &file->keys;
  if (keys->telling || !keys->opener) {
    return false;
  }
  if (keys->opener == '[') { /* an effect put in a list by mistake has only our keys */
    return !keys->likely || keys->unknown;
  }
  if (has_a_tools_name(file->path) && !keys->likely) {
    return true;
  }
  int ours = count_ours(keys) + 2 * keys->likely + 3 * keys->telling_inside + keys->likely_inside;
  if (ours && !keys->balanced && !file->is_head) {
    return false; /* a lost bracket moves keys to where they look unknown */
  }
  if (keys->unknown >= ours + 2 || (!ours && keys->unknown_container)) {
    return true;
  }
  return keys->unknown + keys->borrowed > 0 && !file->is_head && loader_disowns(file);
}

static mote_verdict judge(candidate *file, int bases_left);

static bool extends_an_effect(const candidate *file, int bases_left) {
  mote_span written = file->keys.base;
  if (!written.source || !bases_left) {
    return false;
  }
  mote_arena arena = {0};
  const char *name = needed(
      mote_arena_text(&arena, written.source->text + written.start, written.end - written.start));
  const char *path = needed(mote_path_beside(&arena, file->path, name));
  mote_file base;
  mote_asset_error error = {0};
  bool is_effect = mote_file_read(NULL, path, MOTE_SOURCE_LIMIT, &base, &error) &&
                   judge(&(candidate){.path = path, .bytes = base.data, .size = base.size},
                         bases_left - 1) == MOTE_VERDICT_EFFECT;
  mote_file_release(&base);
  mote_arena_destroy(&arena);
  return is_effect;
}

static bool is_effect(const candidate *file, int bases_left) {
  const mote_evidence *keys = &file->keys;
  if (keys->opener != '{') {
    return false;
  }
  bool mostly_ours = 2 * keys->unknown <= count_ours(keys);
  if (keys->telling > keys->is_group || extends_an_effect(file, bases_left)) {
    return mostly_ours;
  }
  if (keys->is_group) { /* sounds have emitters too */
    return mostly_ours && (keys->likely_in_emitter || values_fit(file));
  }
  if (keys->unknown || keys->borrowed) {
    return false;
  }
  /* One such word is not enough beside a name or a speed: an arrow has a lifetime too. */
  if (keys->likely > (keys->named || keys->everyday)) {
    return true;
  }
  /* Nothing sets it apart from game data but that every key and value is right. */
  return (keys->likely || (keys->sets_emitter && !keys->named)) && values_fit(file);
}

static mote_verdict judge(candidate *file, int bases_left) {
  mote_arena arena = {0};
  weigh(&arena, file);
  mote_verdict verdict = is_other(file)                ? MOTE_VERDICT_OTHER
                         : is_effect(file, bases_left) ? MOTE_VERDICT_EFFECT
                                                       : MOTE_VERDICT_DOUBTFUL;
  mote_arena_destroy(&arena);
  return verdict;
}

mote_verdict mote_recognise(const char *path, const void *bytes, size_t size) {
  return judge(&(candidate){.path = path, .bytes = bytes, .size = size}, MOST_BASES);
}

bool mote_is_plainly_other(const char *path) {
  mote_disk_entry entry = mote_entry_at(path);
  FILE *stream = entry.kind == MOTE_ENTRY_FILE ? fopen(path, "rb") : NULL;
  if (!stream) {
    return false;
  }
  candidate file = {.path = path, .is_head = entry.size > MOTE_SOURCE_LIMIT};
  size_t wanted = file.is_head ? HEAD_SIZE : (size_t)entry.size;
  char *bytes = mote_heap_array(wanted + 1, 1);
  file.bytes = bytes;
  file.size = fread(bytes, 1, wanted, stream);
  fclose(stream);
  mote_arena arena = {0};
  weigh(&arena, &file);
  bool other = is_other(&file);
  mote_arena_destroy(&arena);
  free(bytes);
  return other;
}
