#include "effect/load/loader.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 12 };

bool mote_load_stopped(const mote_loader *loader) {
  return loader->halted || loader->scratch->failed || loader->effect->arena.failed;
}

static void report(mote_loader *loader, const mote_item *item, mote_span span, mote_code code,
                   const char *format, va_list arguments) MOTE_PRINTF(5, 0);

static void report(mote_loader *loader, const mote_item *item, mote_span span, mote_code code,
                   const char *format, va_list arguments) {
  loader->entry = NULL;
  /* What goes wrong after a stop follows from it. */
  if (mote_load_stopped(loader)) {
    return;
  }
  loader->entry = mote_report_vadd(loader->report, code, span, format, arguments);
  if (loader->entry) {
    mote_item_set_pointer(item, loader->entry);
    mote_item_add_notes(item, loader->entry);
  }
}

void mote_load_error(mote_loader *loader, const mote_item *item, mote_code code, const char *format,
                     ...) {
  va_list arguments;
  va_start(arguments, format);
  report(loader, item, mote_item_span(item), code, format, arguments);
  va_end(arguments);
}

void mote_load_key_error(mote_loader *loader, const mote_item *item, mote_code code,
                         const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(loader, item, mote_item_key_span(item), code, format, arguments);
  va_end(arguments);
}

void mote_load_error_at(mote_loader *loader, const mote_item *item, mote_span span, mote_code code,
                        const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(loader, item, span, code, format, arguments);
  va_end(arguments);
}

static void help_with_names(mote_loader *loader, const char *word, const char *const *names,
                            size_t count) {
  const char *closest = mote_closest_word(word, names, count);
  if (closest) {
    mote_load_help(loader, "did you mean \"%s\"?", closest);
    return;
  }
  mote_text list = {.allocator = loader->options.allocator};
  for (size_t i = 0; i < count && i < MOST_NAMES_LISTED; i++) {
    mote_text_printf(&list, "%s\"%s\"", i ? ", " : "", names[i]);
  }
  if (count) {
    mote_load_help(loader, "%s %s%s", count == 1 ? "the only choice is" : "the choices are",
                   mote_text_string(&list), count > MOST_NAMES_LISTED ? " and more" : "");
  }
  mote_text_destroy(&list);
}

void mote_load_suggest(mote_loader *loader, const mote_item *item, const char *word,
                       const char *const *names, size_t count) {
  if (loader->entry && mote_load_spend(loader, item, count / 8)) {
    help_with_names(loader, word, names, count);
  }
}

void mote_load_suggest_member(mote_loader *loader, const char *word, const mote_item *object) {
  if (!loader->entry || !mote_item_is(object, MOTE_ITEM_OBJECT)) {
    return;
  }
  const char **names = MOTE_ARENA_NEW(loader->scratch, const char *, (size_t)object->count);
  size_t count = 0;
  for (int i = 0; names && i < object->count; i++) {
    const mote_item *child = object->children[i];
    if (child->kind != MOTE_ITEM_NULL && strcmp(child->key, word) != 0) {
      names[count++] = child->key;
    }
  }
  mote_load_suggest(loader, object, word, names, count);
}

void mote_load_cure(mote_loader *loader, const mote_item *item, const char *format, ...) {
  if (!loader->entry) {
    return;
  }
  mote_text cure = {.allocator = loader->options.allocator};
  va_list arguments;
  va_start(arguments, format);
  mote_text_vprintf(&cure, format, arguments);
  va_end(arguments);
  if (!cure.failed) {
    mote_load_help(loader, "write %s", mote_text_string(&cure));
    mote_entry_fix(loader->entry, mote_item_span(item), mote_text_string(&cure));
  }
  mote_text_destroy(&cure);
}

bool mote_load_spend(mote_loader *loader, const mote_item *item, size_t values) {
  loader->spent += values;
  if (loader->spent > MOTE_MAX_VALUES && !loader->halted) {
    mote_load_error(loader, item, MOTE_CODE_LIMIT,
                    "the effect is past the limit of 2 million values once expanded");
    loader->halted = true;
  }
  return !mote_load_stopped(loader);
}
