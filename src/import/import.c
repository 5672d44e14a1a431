#include "import/readers.h"

#include <string.h>

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\r\n"); }

/* The `lifetime: {` that every PixiJS config has. */
static const char *find_lifetime(const char *text) {
  for (const char *key = strstr(text, "lifetime"); key; key = strstr(key + 1, "lifetime")) {
    const char *after = key + strlen("lifetime");
    after = skip_spaces(after + (*after == '"' || *after == '\''));
    if (*after == ':' && *skip_spaces(after + 1) == '{') {
      return key;
    }
  }
  return NULL;
}

/* Where the first config opens, even within a script or a web page. */
static const char *find_script_config(const char *text) {
  const char *at = find_lifetime(text);
  for (size_t depth = 1; at && at > text;) {
    at--;
    depth += *at == '}';
    depth -= *at == '{';
    if (!depth) {
      return at;
    }
  }
  return NULL;
}

static void report_further_configs(mote_importer *im) {
  const char *text = im->source->text, *first = find_lifetime(text);
  const char *second = first ? find_lifetime(first + 1) : NULL;
  if (second) {
    size_t at = (size_t)(second - text);
    mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED,
                    mote_importer_span(im, at, at + strlen("lifetime")),
                    "only a file's first config is imported; give this one a file of its own");
  }
}

static const char *find_object(const char *text) {
  const char *config = find_script_config(text);
  const char *start = skip_spaces(text);
  if (config || (*start != '{' && *start != '/')) {
    return config;
  }
  return strchr(start, '{');
}

mote_import_format mote_import_detect(const mote_source *source) {
  const char *start = skip_spaces(source->text);
  if (*start == '<' && !find_script_config(start)) {
    return MOTE_IMPORT_XML;
  }
  /* An emitter's first line is its name, which may be empty. */
  if (mote_starts_with(start, "- Delay -") ||
      mote_starts_with(skip_spaces(start + strcspn(start, "\r\n")), "- Delay -")) {
    return MOTE_IMPORT_LIBGDX;
  }
  return find_object(start) ? MOTE_IMPORT_LITERAL : MOTE_IMPORT_UNKNOWN;
}

static const char *describe_stranger(const mote_source *source, mote_datum *root) {
  if (!*skip_spaces(source->text)) {
    return "it is empty, or is not text";
  }
  if (mote_starts_with(source->text, "bplist")) {
    return "it is a binary plist, which `plutil -convert xml1` turns into XML";
  }
  if (mote_datum_get(root, "frames")) {
    return "it is a texture atlas, which is found when the effect that uses it is imported";
  }
  if (mote_datum_get(root, "emitters") && mote_datum_get(root, "images")) {
    return "it is an editor's texture map, which is read when the configs beside it are imported";
  }
  if (strstr(source->text, "com.badlogic.gdx.graphics.g3d")) {
    return "it is a libGDX 3D effect";
  }
  return "it is not from Particle Designer, PixiJS or libGDX";
}

static mote_datum *parse_object(mote_importer *im) {
  size_t start = (size_t)(find_object(im->source->text) - im->source->text);
  mote_datum *json = mote_datum_from_json(im, start);
  return json ? json : mote_datum_from_literal(im, start);
}

static mote_datum *parse(mote_importer *im, mote_import_format format) {
  switch (format) {
  case MOTE_IMPORT_XML: return mote_datum_from_xml(im);
  case MOTE_IMPORT_LITERAL: return parse_object(im);
  default: return NULL;
  }
}

static void read_source(mote_importer *im) {
  mote_import_format format = mote_import_detect(im->source);
  if (format == MOTE_IMPORT_LIBGDX) {
    mote_gdx_convert(im);
    return;
  }
  mote_datum *root = parse(im, format);
  if (root && mote_designer_recognise(root)) {
    mote_designer_convert(im, root, format == MOTE_IMPORT_XML && strcmp(root->key, "plist") != 0);
  } else if (root && format == MOTE_IMPORT_LITERAL && mote_pixi_recognise(root)) {
    mote_pixi_convert(im, root);
    report_further_configs(im);
  } else {
    mote_importer_fail(im, MOTE_CODE_IMPORT_FORMAT, mote_importer_span(im, 0, 0),
                       "this is not an effect that can be imported: %s",
                       describe_stranger(im->source, root));
  }
  mote_datum_report_unread(im, root);
}

/* A source may hold values beyond this format's limits. */
static void require_loadable(mote_importer *im, const char *effect) {
  mote_load_options options = mote_default_load_options();
  options.allocator = im->options->allocator;
  mote_report *report = NULL;
  mote_effect *loaded = mote_effect_load_memory(effect, strlen(effect), NULL, &options, &report);
  mote_effect_release(loaded);
  char *why = NULL;
  for (size_t i = 0; !loaded && !why && i < mote_report_count(report); i++) {
    const mote_diagnostic *diagnostic = mote_report_diagnostic(report, i);
    if (diagnostic->severity == MOTE_SEVERITY_ERROR) {
      why = mote_arena_printf(im->arena, "%s (at %s)", diagnostic->message, diagnostic->pointer);
    }
  }
  mote_report_destroy(report);
  if (!loaded) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "the converted effect would not load: %s",
                       (const char *)mote_importer_need(im, why));
  }
}

static const char *convert(mote_importer *im, const char *path, const void *bytes, size_t size,
                           mote_import_result *result) {
  if (setjmp(im->escape)) {
    return NULL;
  }
  im->source = mote_source_create(im->arena, path, bytes, size);
  if (!im->source) {
    mote_report_out_of_memory(im->report);
    return NULL;
  }
  if (im->source->too_large) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, mote_importer_span(im, 0, 0),
                       "the file is larger than the limit of 8 MiB");
  }
  if (im->source->unmarked_utf16) {
    mote_report_encoding(im->report, im->source);
    return NULL;
  }
  read_source(im);
  const char *effect = mote_draft_finish(im);
  require_loadable(im, effect);
  result->is_effect = true;
  /* This comes last, so that a file which is no effect at all is told that instead. */
  if (im->source->damaged) {
    mote_report_encoding(im->report, im->source);
    return NULL;
  }
  return effect;
}

mote_import_result mote_import(const char *path, const void *bytes, size_t size,
                               const mote_import_options *options, mote_report *report) {
  mote_import_result result = {.arena = {.allocator = options->allocator}};
  mote_importer im = {.arena = &result.arena, .options = options, .report = report};
  result.effect = convert(&im, path, bytes, size, &result);
  result.textures = result.effect ? im.files : NULL;
  mote_report_sort(report);
  return result;
}

bool mote_import_is_foreign(const void *bytes, size_t size) {
  mote_import_options options = {.pixels_per_meter = 100, .self_contained = true};
  mote_import_result result = mote_import("", bytes, size, &options, NULL);
  mote_arena_destroy(&result.arena);
  return result.is_effect;
}
