/* The source line under a diagnostic, with its span underlined. */
#ifndef MOTE_BASE_EXCERPT_H
#define MOTE_BASE_EXCERPT_H

#include "base/source.h"

/* Appends two lines that are safe for a terminal. A long line is cut to the part near the span. */
void mote_excerpt_add(mote_text *out, mote_span span);

#endif
