#include "lsp/positions.h"

#include "lsp/files.h"
#include "json/token.h"

#include <string.h>

enum { BOM_SIZE = 3 };

static size_t units_of(const mote_lsp *server, size_t bytes) {
  mote_lsp_units units = server->client.units;
  return units == MOTE_LSP_UTF8 ? bytes : units == MOTE_LSP_UTF16 && bytes == 4 ? 2 : 1;
}

/* A byte that is not UTF-8 counts as a character. */
static size_t character_size(const char *text, size_t left) {
  uint32_t c = 0;
  size_t size = mote_utf8_decode(text, left, &c);
  return size ? size : 1;
}

static bool find_offset(const mote_lsp *server, const char *text, size_t length, size_t margin,
                        const cJSON *position, size_t *offset) {
  const cJSON *line = mote_json_member(position, "line");
  const cJSON *column = mote_json_member(position, "character");
  if (!cJSON_IsNumber(line) || !cJSON_IsNumber(column) || line->valueint < 0 ||
      column->valueint < 0) {
    return false;
  }
  size_t at = 0;
  for (int passed = 0; at < length && passed < line->valueint; at++) {
    passed += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
  }
  for (size_t units = line->valueint ? 0 : margin; at < length && !mote_is_line_break(text[at]);) {
    size_t size = character_size(text + at, length - at);
    units += units_of(server, size);
    if (units > (size_t)column->valueint) {
      break;
    }
    at += size;
  }
  *offset = at;
  return true;
}

/* A source has no byte order mark, but the editor counts one that it has sent us. */
static size_t margin_of(const mote_lsp *server, const mote_source *source) {
  return source->has_bom && mote_lsp_file_at(server, source->path) ? units_of(server, BOM_SIZE) : 0;
}

bool mote_lsp_offset(const mote_lsp *server, const mote_text *text, const cJSON *position,
                     size_t *offset) {
  return find_offset(server, mote_text_string(text), text->length, 0, position, offset);
}

bool mote_lsp_read_place(mote_lsp_request *request, const char *pointer, size_t *offset) {
  const mote_source *source = request->file->source;
  if (!find_offset(request->server, source->text, source->length,
                   margin_of(request->server, source), mote_lsp_get(request->params, pointer),
                   offset)) {
    mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "%s is not a position", pointer + 1);
  }
  return !request->error;
}

/* A file may be one long line with thousands of positions, so this does not decode. */
static size_t count_beyond_basic_plane(const char *text, const char *end) {
  size_t count = 0;
  for (int lead = 0xf0; lead <= 0xf4; lead++) {
    for (const char *at = text; (at = memchr(at, lead, (size_t)(end - at))); at++) {
      count++;
    }
  }
  return count;
}

static void put_position(const mote_lsp *server, cJSON *range, const char *key,
                         const mote_source *source, size_t offset) {
  offset = offset < source->length ? offset : source->length;
  mote_place place = mote_source_place(source, offset);
  size_t bytes = offset - place.line_start, characters = (size_t)place.column - 1;
  size_t column = server->client.units == MOTE_LSP_UTF8 ? bytes : characters;
  if (server->client.units == MOTE_LSP_UTF16 && bytes >= characters + 3) {
    column += count_beyond_basic_plane(source->text + place.line_start, source->text + offset);
  }
  cJSON *position = mote_put_object(range, key);
  mote_put_int(position, "line", place.line - 1);
  mote_put_count(position, "character", column + (place.line == 1 ? margin_of(server, source) : 0));
}

cJSON *mote_lsp_put_range(const mote_lsp *server, cJSON *parent, const char *key, mote_span span) {
  cJSON *range = mote_put_object(parent, key);
  put_position(server, range, "start", span.source, span.start);
  put_position(server, range, "end", span.source, span.end > span.start ? span.end : span.start);
  return range;
}

cJSON *mote_lsp_put_location(const mote_lsp *server, cJSON *parent, const char *key,
                             mote_span span) {
  mote_arena arena = {0};
  cJSON *location = mote_put_object(parent, key);
  mote_put_text(location, "uri", mote_lsp_uri_of(server, &arena, span.source->path));
  mote_lsp_put_range(server, location, "range", span);
  mote_arena_destroy(&arena);
  return location;
}

cJSON *mote_lsp_put_edit(const mote_lsp *server, cJSON *parent, const char *key, mote_span span,
                         const char *text) {
  cJSON *edit = mote_put_object(parent, key);
  mote_lsp_put_range(server, edit, "range", span);
  mote_put_text(edit, "newText", text);
  return edit;
}

cJSON *mote_lsp_put_edits(const mote_lsp *server, cJSON *workspace_edit, const char *path) {
  mote_arena arena = {0};
  const char *uri = mote_lsp_uri_of(server, &arena, path);
  cJSON *all = workspace_edit->child, *edits = NULL;
  if (server->client.versioned_edits) {
    const mote_lsp_file *file = mote_lsp_file_at(server, path);
    cJSON *change =
        mote_put_object(all ? all : mote_put_list(workspace_edit, "documentChanges"), NULL);
    cJSON *document = mote_put_object(change, "textDocument");
    mote_put_text(document, "uri", uri);
    mote_put(document, "version", file ? cJSON_CreateNumber(file->version) : cJSON_CreateNull());
    edits = mote_put_list(change, "edits");
  } else {
    edits = mote_put_list(all ? all : mote_put_object(workspace_edit, "changes"), uri);
  }
  mote_arena_destroy(&arena);
  return edits;
}

static bool can_cut(const char *text, size_t at) {
  return (text[at] & 0xc0) != 0x80 && !(at && text[at - 1] == '\r' && text[at] == '\n');
}

mote_lsp_edit mote_lsp_difference(mote_arena *arena, const mote_source *source, const char *text,
                                  size_t length) {
  const char *old = source->text;
  size_t start = 0, old_end = source->length, end = length;
  while (start < old_end && start < end && old[start] == text[start]) {
    start++;
  }
  while (start && !(can_cut(old, start) && can_cut(text, start))) {
    start--;
  }
  while (old_end > start && end > start && old[old_end - 1] == text[end - 1]) {
    old_end--, end--;
  }
  while (end < length && !(can_cut(old, old_end) && can_cut(text, end))) {
    old_end++, end++;
  }
  return (mote_lsp_edit){{source, start, old_end},
                         mote_keep_format(arena, "%.*s", (int)(end - start), text + start)};
}
