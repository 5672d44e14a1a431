/* Reads libGDX's text by its section and key names, which covers every generation of the file. */
#include "import/gdx.h"

#include <math.h>
#include <string.h>

enum { MOST_KEYS = 256 };

typedef struct line {
  const char *text; /* trimmed */
  mote_span span;
  size_t next;
} line;

static mote_span trimmed(const mote_importer *im, size_t start, size_t end) {
  const char *text = im->source->text;
  while (start < end && (text[start] == ' ' || text[start] == '\t')) {
    start++;
  }
  while (end > start && (text[end - 1] == ' ' || text[end - 1] == '\t')) {
    end--;
  }
  return mote_importer_span(im, start, end);
}

static const char *span_text(mote_importer *im, mote_span span) {
  return span.end > span.start
             ? mote_importer_copy(im, im->source->text + span.start, span.end - span.start)
             : "";
}

static line read_line(mote_importer *im, size_t at) {
  const char *text = im->source->text;
  size_t end = at + strcspn(text + at, "\r\n"), next = end;
  while (text[next] == '\r' && (next == end || text[next + 1] == '\n')) {
    next++;
  }
  next += text[next] == '\n';
  mote_span span = trimmed(im, at, end);
  return (line){span_text(im, span), span, next > at ? next : im->source->length};
}

static bool is_heading(const line *l) {
  return strlen(l->text) > 4 && mote_starts_with(l->text, "- ") && mote_ends_with(l->text, " -");
}

static mote_datum *add_datum(mote_importer *im, mote_datum *parent, mote_datum_kind kind,
                             const char *key, mote_span span) {
  mote_datum *datum = MOTE_IMPORTER_NEW(im, mote_datum, 1);
  *datum = (mote_datum){.kind = kind, .key = key, .text = "", .span = span};
  if (parent && parent->count > MOST_KEYS * 8) {
    mote_importer_fail(im, MOTE_CODE_LIMIT, span, "a section has more than the limit of %d lines",
                       MOST_KEYS * 8);
  }
  if (parent) {
    mote_datum_append(parent, datum);
  }
  return datum;
}

static void add_entry(mote_importer *im, mote_datum *section, const line *l) {
  if (section && section->kind == MOTE_DATUM_LIST) {
    add_datum(im, section, MOTE_DATUM_TEXT, "", l->span)->text = l->text;
    return;
  }
  const char *colon = strchr(l->text, ':');
  if (!section || !colon) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, l->span,
                       "expected a heading such as \"- Life -\", or a line such as \"lowMin: 0\"");
  }
  size_t split = l->span.start + (size_t)(colon - l->text);
  const char *key = span_text(im, trimmed(im, l->span.start, split));
  add_datum(im, section, MOTE_DATUM_TEXT, key, l->span)->text =
      span_text(im, trimmed(im, split + 1, l->span.end));
}

static bool starts_emitter(mote_importer *im, const line *l) {
  return !strcmp(read_line(im, l->next).text, "- Delay -");
}

/* An emitter runs up to the name line of the next, which is whatever stands before "- Delay -". */
static mote_datum *read_sections(mote_importer *im, size_t *at) {
  line first = read_line(im, *at);
  while (!*first.text && first.next < im->source->length) {
    *at = first.next;
    first = read_line(im, *at);
  }
  if (!*first.text) {
    return NULL;
  }
  bool named = !is_heading(&first);
  mote_datum *root = add_datum(im, NULL, MOTE_DATUM_OBJECT, named ? first.text : "", first.span);
  mote_datum *section = NULL;
  for (*at = named ? first.next : *at; *at < im->source->length;) {
    line l = read_line(im, *at);
    if (section && starts_emitter(im, &l)) {
      break;
    }
    *at = l.next;
    if (is_heading(&l)) {
      const char *name = mote_importer_copy(im, l.text + 2, strlen(l.text) - 4);
      bool paths = mote_starts_with(name, "Image Path");
      section = add_datum(im, root, paths ? MOTE_DATUM_LIST : MOTE_DATUM_OBJECT, name, l.span);
    } else if (*l.text) {
      add_entry(im, section, &l);
    }
  }
  return root;
}

static mote_datum *need_section(mote_importer *im, mote_datum *root, const char *name) {
  mote_datum *section = mote_datum_get(root, name);
  if (!section) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, root->span,
                       "this emitter has no \"- %s -\" section; is the file cut short?", name);
  }
  return section;
}

static double need_number(mote_importer *im, mote_datum *section, const char *key) {
  return mote_datum_value(im, mote_datum_need(im, section, key, MOTE_DATUM_TEXT), 0);
}

static double need_item(mote_importer *im, mote_datum *section, const char *list, int index) {
  return need_number(im, section, mote_importer_printf(im, "%s%d", list, index));
}

static mote_track read_track(mote_importer *im, mote_datum *section, const char *list, int width,
                             bool *timed) {
  double count = need_number(im, section, "timelineCount");
  double values = need_number(im, section, mote_importer_printf(im, "%sCount", list));
  if (count < 1 || count > MOST_KEYS || values != floor(count) * width) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, section->span,
                       "this section needs from 1 to %d times, and a value for each", MOST_KEYS);
  }
  mote_track track = mote_track_create(im, (int)count);
  for (int i = 0; i < track.count; i++) {
    track.keys[i].time = need_item(im, section, "timeline", i);
    for (int j = 0; j < width; j++) {
      track.keys[i].value[j] = need_item(im, section, list, i * width + j);
    }
  }
  *timed = track.count > 1;
  return mote_track_tidy(im, track, section->span);
}

static mote_gdx_value read_value(mote_importer *im, mote_datum *section, bool scaled) {
  mote_gdx_value value = {.span = mote_datum_span(im, section),
                          .curve = mote_track_constant(im, 0)};
  value.independent = mote_datum_number(im, section, "independent", 0) != 0;
  value.active = section && mote_datum_number(im, section, "active", 1) != 0;
  if (!value.active) {
    mote_datum_skip(section);
    return value;
  }
  value.low =
      mote_formula_range(need_number(im, section, "lowMin"), need_number(im, section, "lowMax"));
  if (scaled) {
    value.high = mote_formula_range(need_number(im, section, "highMin"),
                                    need_number(im, section, "highMax"));
    value.relative = need_number(im, section, "relative") != 0;
    value.curve = read_track(im, section, "scaling", 1, &value.timed);
  }
  return value;
}

static mote_gdx_value read_scaled(mote_importer *im, mote_datum *root, const char *name) {
  return read_value(im, need_section(im, root, name), true);
}

bool mote_gdx_read(mote_importer *im, size_t *offset, mote_gdx_emitter *emitter) {
  mote_datum *root = read_sections(im, offset);
  if (!root) {
    return false;
  }
  mote_gdx_emitter e = {.name = root->key, .sections = root};
  e.delay = read_value(im, need_section(im, root, "Delay"), false);
  e.duration = read_value(im, need_section(im, root, "Duration"), false);
  e.count = need_section(im, root, "Count");
  e.emission = read_scaled(im, root, "Emission");
  e.life = read_scaled(im, root, "Life");
  e.life_offset = read_scaled(im, root, "Life Offset");
  e.x_offset = read_scaled(im, root, "X Offset");
  e.y_offset = read_scaled(im, root, "Y Offset");
  e.shape = need_section(im, root, "Spawn Shape");
  e.spawn_width = read_scaled(im, root, "Spawn Width");
  e.spawn_height = read_scaled(im, root, "Spawn Height");
  e.x_scale = read_scaled(im, root, mote_datum_get(root, "X Scale") ? "X Scale" : "Scale");
  e.y_scale = read_value(im, mote_datum_get(root, "Y Scale"), true);
  e.velocity = read_scaled(im, root, "Velocity");
  e.angle = read_scaled(im, root, "Angle");
  e.rotation = read_scaled(im, root, "Rotation");
  e.wind = read_scaled(im, root, "Wind");
  e.gravity = read_scaled(im, root, "Gravity");
  bool timed;
  e.tint = read_track(im, need_section(im, root, "Tint"), "colors", 3, &timed);
  e.transparency = read_scaled(im, root, "Transparency");
  e.transparency.relative = false;
  e.options = need_section(im, root, "Options");
  need_number(im, e.options, "additive");
  e.images = mote_datum_get(root, "Image Paths");
  e.images = e.images ? e.images : mote_datum_get(root, "Image Path");
  *emitter = e;
  return true;
}
