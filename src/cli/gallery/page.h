/* The gallery's HTML. Everything that comes from a file is written as text. */
#ifndef MOTE_CLI_GALLERY_PAGE_H
#define MOTE_CLI_GALLERY_PAGE_H

#include "lint/cost.h"
#include "project/survey.h"

#include <stdio.h>

typedef struct mote_card {
  const char *path;
  const char *anchor;        /* letters, digits, "_" and "-" */
  const char *preview;       /* the same, for the name of its picture */
  const mote_effect *effect; /* NULL when the file has errors */
  const mote_report *report;
  const char *source;
  mote_survey timing;
  mote_cost cost;
} mote_card;

void mote_page_begin(FILE *page, const char *title, size_t count, int width, int height);
void mote_page_add(FILE *page, const mote_card *card);
void mote_page_end(FILE *page);

/* Whether the text is a page that these wrote. If so, adds the names of its previews. */
bool mote_page_read(const char *html, mote_strings *previews);

#endif
