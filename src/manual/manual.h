/* What is written from the field table and the list of codes. Each function appends to `out`. */
#ifndef MOTE_MANUAL_MANUAL_H
#define MOTE_MANUAL_MANUAL_H

#include "effect/document.h"

void mote_manual_schema(mote_text *out);
void mote_manual_project_schema(mote_text *out);

/* The files in the repository that these make. The list ends with a NULL path. */
typedef struct mote_generated_file {
  const char *path;
  void (*write)(mote_text *out);
} mote_generated_file;

extern const mote_generated_file mote_generated_files[];

/* For a terminal. A topic is a code, a key such as "radius" or "shape.radius", or a type such as
 * "turbulence". False, with nothing written, if it is none of these. */
bool mote_explain_topic(const char *topic, mote_text *out);
const char *mote_explain_closest(const char *topic); /* or NULL */
void mote_explain_index(mote_text *out);
/* As mote_field_default_json. A default that depends on other keys is read back from `member`,
 * which is what the loader made of the row, or NULL. */
bool mote_resolved_default(const mote_field *row, const void *member, char *json, size_t size);
/* Every resolved value of a document that has an effect, and where it came from. */
void mote_explain_document(const mote_document *document, bool with_defaults, mote_text *out);
/* The manual of the key at an offset of the document's text, which may have errors. False, with
 * nothing written, if no key of the format is there. */
bool mote_explain_place(const mote_document *document, size_t offset, mote_text *out);

#endif
