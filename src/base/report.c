#include "base/report.h"

#include "base/excerpt.h"
#include "base/hash.h"

#include <string.h>

enum { CAPACITY = 2 * MOTE_REPORT_LIMIT + 1, LONGEST_MESSAGE = 1200 };

typedef struct tried_path {
  const char *path;
  uint64_t hash;
} tried_path;

struct mote_report {
  mote_arena arena;
  mote_entry *entries[CAPACITY];
  size_t count, kept[2]; /* `kept` is by severity */
  size_t error_count;
  bool overflowed;
  tried_path *paths;
  size_t path_count, path_capacity;
};

static const mote_entry out_of_memory = {.diagnostic = {MOTE_SEVERITY_ERROR, "out-of-memory", "", 1,
                                                        1, "memory ran out", "", "",
                                                        "error: memory ran out [out-of-memory]\n"},
                                         .code = MOTE_CODE_OUT_OF_MEMORY,
                                         .end_line = 1,
                                         .end_column = 1};

mote_report *mote_report_create(const mote_allocator *allocator) {
  mote_arena arena = {.allocator = allocator ? *allocator : (mote_allocator){0}};
  mote_report *report = MOTE_ARENA_NEW(&arena, mote_report, 1);
  if (report) {
    report->arena = arena;
  }
  return report;
}

void mote_report_destroy(mote_report *report) {
  if (report) {
    mote_arena_destroy(&report->arena);
  }
}

mote_allocator mote_report_allocator(const mote_report *report) {
  return report ? report->arena.allocator : (mote_allocator){0};
}

static mote_text new_text(const mote_report *report) {
  return (mote_text){.allocator = report->arena.allocator};
}

/* Formats users' text safely. The middle of a huge message, always their text, is left out. */
MOTE_PRINTF(2, 0) static void add_message(mote_text *out, const char *format, va_list arguments) {
  mote_text raw = {.allocator = out->allocator};
  mote_text_vprintf(&raw, format, arguments);
  const char *text = mote_text_string(&raw);
  size_t tail = 0;
  if (raw.length > LONGEST_MESSAGE) {
    size_t head = LONGEST_MESSAGE / 8;
    tail = raw.length - head;
    while (head && (text[head] & 0xc0) == 0x80) {
      head--;
    }
    while ((text[tail] & 0xc0) == 0x80) {
      tail++;
    }
    mote_text_add_safe(out, text, head);
    mote_text_add(out, "...");
  }
  mote_text_add_safe(out, text + tail, raw.length - tail);
  out->failed |= raw.failed;
  mote_text_destroy(&raw);
}

static void add_location(mote_text *out, const char *path, mote_place place) {
  mote_text_add_safe(out, path, strlen(path));
  mote_text_printf(out, "%s%d:%d: ", *path ? ":" : "", place.line, place.column);
}

/* Keeps the text and gives it; or gives `otherwise` if memory ran out. */
static const char *keep(mote_report *report, mote_text *text, const char *otherwise) {
  const char *kept = mote_text_finish(text, &report->arena);
  return kept ? kept : otherwise;
}

static void compose(mote_entry *entry) {
  mote_text text = new_text(entry->report);
  mote_text_add(&text, entry->head);
  if (*entry->diagnostic.help) {
    mote_text_printf(&text, "      = help: %s\n", entry->diagnostic.help);
  }
  mote_text_add(&text, entry->notes);
  entry->diagnostic.text = keep(entry->report, &text, entry->head);
}

static bool is_repeat(const mote_report *report, mote_code code, const char *path, mote_place place,
                      const char *message) {
  for (size_t i = 0; i < report->count; i++) {
    const mote_diagnostic *old = &report->entries[i]->diagnostic;
    if (old->line == place.line && old->column == place.column &&
        report->entries[i]->code == code && strcmp(old->file, path) == 0 &&
        strcmp(old->message, message) == 0) {
      return true;
    }
  }
  return false;
}

static mote_entry *append(mote_report *report, mote_code code, const char *path, mote_span span,
                          const char *message) {
  const mote_code_info *info = mote_code_describe(code);
  mote_place start = {1, 1, 0}, end = start;
  if (span.source) {
    start = mote_source_place(span.source, span.start);
    end = mote_source_place(span.source, span.end > span.start ? span.end : span.start);
  }
  if (is_repeat(report, code, path, start, message)) {
    return NULL;
  }
  mote_text head = new_text(report);
  if (*path || span.source) {
    add_location(&head, path, start);
  }
  mote_text_printf(&head, "%s: %s [%s]\n",
                   info->severity == MOTE_SEVERITY_ERROR ? "error" : "warning", message,
                   info->name);
  if (span.source && span.source->length) {
    mote_excerpt_add(&head, span);
  }
  const char *text = mote_text_finish(&head, &report->arena);
  path = mote_arena_string(&report->arena, path);
  message = mote_arena_string(&report->arena, message);
  mote_entry *entry = MOTE_ARENA_NEW(&report->arena, mote_entry, 1);
  if (!text || !path || !message || !entry) {
    return NULL;
  }
  *entry = (mote_entry){.diagnostic = {info->severity, info->name, path, start.line, start.column,
                                       message, "", "", text},
                        .code = code,
                        .end_line = end.line,
                        .end_column = end.column,
                        .report = report,
                        .head = text,
                        .notes = ""};
  report->entries[report->count++] = entry;
  report->kept[info->severity]++;
  return entry;
}

MOTE_PRINTF(5, 0)
static mote_entry *add(mote_report *report, mote_code code, const char *path, mote_span span,
                       const char *format, va_list arguments) {
  if (!report) {
    return NULL;
  }
  mote_severity severity = mote_code_describe(code)->severity;
  report->error_count += severity == MOTE_SEVERITY_ERROR;
  if (report->kept[severity] >= MOTE_REPORT_LIMIT) {
    if (!report->overflowed) {
      report->overflowed = true;
      append(report, MOTE_CODE_TOO_MANY_PROBLEMS, path, span,
             "there are more problems than are shown");
    }
    return NULL;
  }
  mote_text message = new_text(report);
  add_message(&message, format, arguments);
  report->arena.failed |= message.failed;
  mote_entry *entry =
      message.failed ? NULL : append(report, code, path, span, mote_text_string(&message));
  mote_text_destroy(&message);
  return entry;
}

mote_entry *mote_report_vadd(mote_report *report, mote_code code, mote_span span,
                             const char *format, va_list arguments) {
  return add(report, code, span.source ? span.source->path : "", span, format, arguments);
}

mote_entry *mote_report_add(mote_report *report, mote_code code, mote_span span, const char *format,
                            ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = mote_report_vadd(report, code, span, format, arguments);
  va_end(arguments);
  return entry;
}

mote_entry *mote_report_add_file(mote_report *report, mote_code code, const char *path,
                                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  mote_entry *entry = add(report, code, path ? path : "", (mote_span){0}, format, arguments);
  va_end(arguments);
  return entry;
}

mote_entry *mote_report_encoding(mote_report *report, const mote_source *source) {
  mote_span span = {source, source->first_damage, source->first_damage + 3}; /* U+FFFD */
  if (source->unmarked_utf16) {
    mote_entry *entry = mote_report_add_file(report, MOTE_CODE_ENCODING, source->path,
                                             "the file is not UTF-8: every other byte is zero");
    mote_entry_help(entry, "save it as UTF-8; UTF-16 is read only if it starts with a BOM");
    return entry;
  }
  mote_entry *entry = mote_report_add(report, MOTE_CODE_ENCODING, span, "these bytes are not %s",
                                      source->encoding == MOTE_ENCODING_UTF8 ? "UTF-8" : "UTF-16");
  mote_entry_help(entry, "save it as UTF-8, and type this character again if it is still wrong");
  return entry;
}

void mote_entry_help(mote_entry *entry, const char *format, ...) {
  if (!entry) {
    return;
  }
  mote_text help = new_text(entry->report);
  va_list arguments;
  va_start(arguments, format);
  add_message(&help, format, arguments);
  va_end(arguments);
  entry->diagnostic.help = keep(entry->report, &help, "");
  compose(entry);
}

void mote_entry_note(mote_entry *entry, mote_span span, const char *format, ...) {
  if (!entry) {
    return;
  }
  mote_text notes = new_text(entry->report);
  mote_text_printf(&notes, "%s      = note: ", entry->notes);
  if (span.source) {
    add_location(&notes, span.source->path, mote_source_place(span.source, span.start));
  }
  va_list arguments;
  va_start(arguments, format);
  add_message(&notes, format, arguments);
  va_end(arguments);
  mote_text_add_char(&notes, '\n');
  entry->notes = keep(entry->report, &notes, entry->notes);
  compose(entry);
}

void mote_entry_pointer(mote_entry *entry, const char *pointer) {
  const char *copy = entry ? mote_arena_string(&entry->report->arena, pointer) : NULL;
  if (copy) {
    entry->diagnostic.pointer = copy;
  }
}

void mote_entry_fix(mote_entry *entry, mote_span span, const char *replacement) {
  if (span.source && span.source->damaged) {
    return; /* such a file is never rewritten, so no cure may be promised */
  }
  if (!entry) {
    return;
  }
  mote_arena *arena = &entry->report->arena;
  mote_fix *fix = MOTE_ARENA_NEW(arena, mote_fix, 1);
  replacement = mote_arena_string(arena, replacement);
  if (fix && replacement) {
    *fix = (mote_fix){span.start, span.end, replacement, entry->fix};
  }
  /* Part of a cure is no cure. */
  entry->fix = arena->failed ? NULL : fix;
}

void mote_report_add_path(mote_report *report, const char *path) {
  if (!report) {
    return;
  }
  uint64_t hash = mote_hash_bytes(0, path, strlen(path));
  for (size_t i = 0; i < report->path_count; i++) {
    if (report->paths[i].hash == hash && strcmp(report->paths[i].path, path) == 0) {
      return;
    }
  }
  path = mote_arena_string(&report->arena, path);
  tried_path *paths = mote_arena_grow(&report->arena, report->paths, report->path_count,
                                      &report->path_capacity, sizeof *paths);
  report->paths = paths ? paths : report->paths;
  if (paths && path) {
    paths[report->path_count++] = (tried_path){path, hash};
  }
}

void mote_report_out_of_memory(mote_report *report) {
  if (report) {
    report->arena.failed = true;
  }
}

size_t mote_report_error_count(const mote_report *report) {
  return report ? report->error_count + report->arena.failed : 0;
}

bool mote_report_is_full(const mote_report *report) {
  return !report || (report->overflowed && report->kept[MOTE_SEVERITY_ERROR] >= MOTE_REPORT_LIMIT);
}

void mote_report_drop(mote_report *report, const bool codes[MOTE_CODE_COUNT]) {
  size_t count = 0;
  for (size_t i = 0; report && i < report->count; i++) {
    report->entries[count] = report->entries[i];
    count += !codes[report->entries[i]->code];
  }
  if (report) {
    report->count = count;
  }
}

static uint64_t sort_key(const mote_report *report, const mote_entry *entry) {
  if (entry->code == MOTE_CODE_TOO_MANY_PROBLEMS) {
    return UINT64_MAX;
  }
  uint64_t file = 0;
  while (strcmp(report->entries[file]->diagnostic.file, entry->diagnostic.file) != 0) {
    file++;
  }
  return file << 52 | (uint64_t)entry->diagnostic.line << 26 | (uint64_t)entry->diagnostic.column;
}

void mote_report_sort(mote_report *report) {
  uint64_t keys[CAPACITY];
  size_t count = report ? report->count : 0;
  for (size_t i = 0; i < count; i++) {
    keys[i] = sort_key(report, report->entries[i]);
  }
  /* An insertion sort, because equal places must keep their order. */
  for (size_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    mote_entry *entry = report->entries[i];
    size_t j = i;
    for (; j > 0 && keys[j - 1] > key; j--) {
      keys[j] = keys[j - 1];
      report->entries[j] = report->entries[j - 1];
    }
    keys[j] = key;
    report->entries[j] = entry;
  }
}

size_t mote_report_count(const mote_report *report) {
  return report ? report->count + report->arena.failed : 0;
}

const mote_entry *mote_report_entry(const mote_report *report, size_t index) {
  if (!report || index >= mote_report_count(report)) {
    return NULL;
  }
  return index < report->count ? report->entries[index] : &out_of_memory;
}

const mote_diagnostic *mote_report_diagnostic(const mote_report *report, size_t index) {
  const mote_entry *entry = mote_report_entry(report, index);
  return entry ? &entry->diagnostic : NULL;
}

size_t mote_report_path_count(const mote_report *report) { return report ? report->path_count : 0; }

const char *mote_report_path(const mote_report *report, size_t index) {
  return report && index < report->path_count ? report->paths[index].path : NULL;
}
