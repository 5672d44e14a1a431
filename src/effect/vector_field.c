/* Tools differ in where they put commas and line breaks, so any run of those is one separator. A
 * lost or added number still shows, because the header says how many there must be. */
#include "effect/vector_field.h"

#include "base/number.h"
#include "effect/fields.h"

typedef struct fga_reader {
  mote_report *report;
  mote_span word; /* the latest; empty at the end of the file */
} fga_reader;

static bool is_separator(char c) {
  return c == ',' || c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

static bool next_word(fga_reader *reader) {
  const mote_source *source = reader->word.source;
  size_t start = reader->word.end;
  while (start < source->length && is_separator(source->text[start])) {
    start++;
  }
  size_t end = start;
  while (end < source->length && !is_separator(source->text[end])) {
    end++;
  }
  reader->word.start = end > start ? start : reader->word.end;
  reader->word.end = end > start ? end : reader->word.end;
  return end > start;
}

#define REFUSE(reader, code, ...)                                                                  \
  mote_report_add((reader)->report, MOTE_CODE_##code, (reader)->word, __VA_ARGS__)

static bool word_as_number(const fga_reader *reader, float *number) {
  const char *text = reader->word.source->text + reader->word.start;
  size_t length = reader->word.end - reader->word.start;
  double value;
  if (mote_number_parse(text, length, &value) != length) {
    mote_entry_help(REFUSE(reader, BAD_FIELD, "this is not a number"),
                    "an .fga file holds only numbers such as -0.25 or 1e-3, with commas between");
    return false;
  }
  if (fabs(value) > MOTE_HUGE) {
    REFUSE(reader, LIMIT, "this number is past the limit of 1,000,000,000 in size");
    return false;
  }
  *number = (float)value;
  return true;
}

static bool read_header_number(fga_reader *reader, float *number) {
  if (!next_word(reader)) {
    REFUSE(reader, BAD_FIELD, "the file ends before its resolutions and corners are complete");
    return false;
  }
  return word_as_number(reader, number);
}

/* Returns the number of cells, or 0. */
static size_t read_resolutions(fga_reader *reader, mote_vector_field *field) {
  double cells = 1;
  for (int axis = 0; axis < 3; axis++) {
    float count;
    if (!read_header_number(reader, &count)) {
      return 0;
    }
    if (count < 1 || count != floorf(count)) {
      REFUSE(reader, BAD_FIELD, "a resolution is a whole number of cells, 1 or more");
      return 0;
    }
    cells *= count;
    if (count > MOTE_FIELD_MOST_A_SIDE || cells > MOTE_FIELD_MOST_CELLS) {
      mote_entry_help(REFUSE(reader, LIMIT,
                             "the field is past the limit of %d cells a side and %d in all",
                             MOTE_FIELD_MOST_A_SIDE, MOTE_FIELD_MOST_CELLS),
                      "export it at a lower resolution; 32 a side is usually plenty");
      return 0;
    }
    field->cells[axis] = (int)count;
  }
  return (size_t)cells;
}

static bool read_corners(fga_reader *reader, mote_vector_field *field) {
  for (int axis = 0; axis < 3; axis++) {
    if (!read_header_number(reader, &field->low[axis])) {
      return false;
    }
  }
  for (int axis = 0; axis < 3; axis++) {
    if (!read_header_number(reader, &field->high[axis])) {
      return false;
    }
    bool is_sheet = field->cells[axis] == 1 && field->high[axis] == field->low[axis];
    if (field->high[axis] <= field->low[axis] && !is_sheet) {
      REFUSE(reader, BAD_FIELD, "the high corner's %c is not above the low corner's, which is %s",
             "XYZ"[axis], mote_number_float(field->low[axis]).text);
      return false;
    }
  }
  return true;
}

static bool read_vectors(fga_reader *reader, const mote_vector_field *field, size_t cells,
                         float *numbers) {
  const int *side = field->cells;
  for (size_t i = 0; i < 3 * cells; i++) {
    if (!next_word(reader)) {
      mote_entry_help(REFUSE(reader, BAD_FIELD,
                             "the file ends after %zu of the %zu vectors of its %d x %d x %d field",
                             i / 3, cells, side[0], side[1], side[2]),
                      "it may have been cut off while being saved; export it again");
      return false;
    }
    if (!word_as_number(reader, &numbers[i])) {
      return false;
    }
  }
  if (next_word(reader)) {
    mote_entry_help(REFUSE(reader, BAD_FIELD,
                           "the %d x %d x %d field ends here, but the file goes on", side[0],
                           side[1], side[2]),
                    "check the resolutions, and that decimals have a point and not a comma");
    return false;
  }
  return true;
}

const mote_vector_field *mote_vector_field_read(mote_arena *arena, const mote_source *source,
                                                mote_report *report) {
  if (source->too_large) {
    mote_report_add_file(report, MOTE_CODE_LIMIT, source->path,
                         "the file is larger than the limit of %zu MiB",
                         mote_source_limit(source->path) >> 20);
    return NULL;
  }
  if (source->damaged) {
    mote_report_encoding(report, source);
    return NULL;
  }
  fga_reader reader = {report, {source, 0, 0}};
  mote_vector_field *field = MOTE_ARENA_NEW(arena, mote_vector_field, 1);
  size_t cells = field ? read_resolutions(&reader, field) : 0;
  if (!cells || !read_corners(&reader, field)) {
    return NULL;
  }
  /* A short file with a grand header must not cost more memory than its text could fill. */
  size_t room = 3 * cells < source->length / 2 ? 3 * cells : source->length / 2;
  float *numbers = MOTE_ARENA_NEW(arena, float, room + 1);
  field->vectors = numbers;
  return numbers && read_vectors(&reader, field, cells, numbers) ? field : NULL;
}
