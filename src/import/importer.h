/* The state of one conversion. All of its memory is in one arena, so an error simply jumps out. */
#ifndef MOTE_IMPORT_IMPORTER_H
#define MOTE_IMPORT_IMPORTER_H

#include "import/import.h"

#include <setjmp.h>

/* The frame rate that the other tools' editors preview at. */
#define MOTE_IMPORT_FPS 60.0
/* The largest number that a source may hold or a result be given. */
#define MOTE_IMPORT_HUGE 1e9
/* Seconds past which a duration is taken to mean endless. */
#define MOTE_IMPORT_LONGEST 1e6

typedef struct mote_importer {
  mote_arena *arena;
  const mote_import_options *options;
  mote_report *report;
  const mote_source *source;
  jmp_buf escape;
  const char *tool; /* what made the source, for the description */
  struct mote_draft *drafts, *last_draft;
  int draft_count;
  struct mote_picture_library *library;
  int texture_searches;
  const mote_import_file *files;
} mote_importer;

/* Reports an error and ends the conversion. */
_Noreturn void mote_importer_fail(mote_importer *im, mote_code code, mote_span span,
                                  const char *format, ...) MOTE_PRINTF(4, 5);
/* Gives `memory` back, or ends the conversion if it is NULL. */
void *mote_importer_need(mote_importer *im, void *memory);

/* None of these returns NULL. */
void *mote_importer_array(mote_importer *im, size_t count, size_t item_size);
#define MOTE_IMPORTER_NEW(im, type, count) ((type *)mote_importer_array(im, count, sizeof(type)))
char *mote_importer_printf(mote_importer *im, const char *format, ...) MOTE_PRINTF(2, 3);
char *mote_importer_copy(mote_importer *im, const char *text, size_t length);

/* A text that grows in the arena and needs no destroying, and its content once complete. */
mote_text mote_importer_text(mote_importer *im);
const char *mote_importer_string(mote_importer *im, const mote_text *text);
/* Starts the next item of a comma-separated list that began with a bracket. */
void mote_importer_separate(mote_text *list);

mote_span mote_importer_span(const mote_importer *im, size_t start, size_t end);
/* Metres in one of the source's pixels. */
double mote_importer_unit(const mote_importer *im);
/* Players release for whole frames, which lengthens a very short duration. */
double mote_importer_whole_frames(double seconds);

#endif
