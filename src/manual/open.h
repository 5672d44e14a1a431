/* Opens a document for a command. */
#ifndef MOTE_MANUAL_OPEN_H
#define MOTE_MANUAL_OPEN_H

#include "effect/document.h"

/* Loads the file, or `text` in its place if that is not NULL, with its images and models, and
 * prints its diagnostics. Never NULL. */
mote_document *mote_document_open(const char *path, const char *text);

#endif
