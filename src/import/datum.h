/* A source file's values as one kind of tree, whether they came from XML, JSON or JavaScript.
 * It remembers what was read, so that whatever was not can be reported. */
#ifndef MOTE_IMPORT_DATUM_H
#define MOTE_IMPORT_DATUM_H

#include "import/importer.h"

enum { MOTE_DATUM_DEPTH_LIMIT = 64 };

typedef enum mote_datum_kind {
  MOTE_DATUM_NULL,
  MOTE_DATUM_NUMBER, /* true and false are 1 and 0 */
  MOTE_DATUM_TEXT,
  MOTE_DATUM_LIST,
  MOTE_DATUM_OBJECT,
  MOTE_DATUM_CODE /* JavaScript that is no literal; `text` is the first string in it, or empty */
} mote_datum_kind;

typedef struct mote_datum {
  mote_datum_kind kind;
  const char *key;  /* empty in a list */
  const char *text; /* never NULL */
  double number;
  mote_span span; /* of its key, where it has one */
  bool read, skipped;
  int count;
  struct mote_datum *first, *last, *next;
} mote_datum;

/* An XML property list's dictionary, or a pex file with its attributes as members named as a plist
 * would name them. The root's key is its element's name. */
mote_datum *mote_datum_from_xml(mote_importer *im);
/* The object that opens at `start`; NULL unless the whole source is JSON with unique keys. */
mote_datum *mote_datum_from_json(mote_importer *im, size_t start);
/* The JavaScript object that opens at `start`. */
mote_datum *mote_datum_from_literal(mote_importer *im, size_t start);

void mote_datum_append(mote_datum *parent, mote_datum *child);

/* All that follow take NULL for an absent value. */

/* The last member of that name in any letter case, now counted as read; NULL if absent or null. */
mote_datum *mote_datum_get(mote_datum *object, const char *key);
/* As mote_datum_get, but its absence, or a value that is not of that kind, is an error. */
mote_datum *mote_datum_need(mote_importer *im, mote_datum *object, const char *key,
                            mote_datum_kind kind);
/* Counts all of a value as read. */
void mote_datum_skip(mote_datum *datum);
/* A number, or text that spells one. Anything else is an error. */
double mote_datum_value(mote_importer *im, const mote_datum *datum, double fallback);
double mote_datum_number(mote_importer *im, mote_datum *object, const char *key, double fallback);
const char *mote_datum_text(mote_datum *object, const char *key); /* or empty */
/* Its own place, or the start of the file. */
mote_span mote_datum_span(const mote_importer *im, const mote_datum *datum);

void mote_datum_report_unread(mote_importer *im, const mote_datum *datum);

/* Reads all of a text as a number; a decimal comma will do, as some localised editors write it. */
bool mote_datum_parse_number(const char *text, double *value);

#endif
