/* Text for a hover or a completion: Markdown, or plain for an editor that has none. */
#ifndef MOTE_LSP_MARKUP_H
#define MOTE_LSP_MARKUP_H

#include "effect/fields.h"
#include "os/json_print.h"

typedef struct mote_markup {
  bool markdown;
  mote_text text; /* our own words, which have `code` in backticks, may be added directly */
} mote_markup;

void mote_markup_paragraph(mote_markup *markup);
/* These two take a user's text, which stays text and on one line. Long code is cut short. */
void mote_markup_text(mote_markup *markup, const char *text);
void mote_markup_code(mote_markup *markup, const char *text);
/* The manual of a key: its help, its kind of value with limits and unit, and its default. */
void mote_markup_field(mote_markup *markup, const mote_field *field);
/* Adds it to a parent, unless it is empty, and destroys it. */
void mote_markup_put(cJSON *parent, const char *key, mote_markup *markup);

#endif
