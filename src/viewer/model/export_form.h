/* What has been chosen in the export dialog, and the `mote render` command that does it. No GL. */
#ifndef MOTE_VIEWER_MODEL_EXPORT_FORM_H
#define MOTE_VIEWER_MODEL_EXPORT_FORM_H

#include "stage/painter.h"
#include "viewer/model/playback.h"

typedef enum mote_export_kind {
  MOTE_EXPORT_STILL,
  MOTE_EXPORT_SHEET,
  MOTE_EXPORT_GIF,
  MOTE_EXPORT_WEBP,
  MOTE_EXPORT_SEQUENCE,
  MOTE_EXPORT_KIND_COUNT
} mote_export_kind;

typedef enum mote_export_alpha {
  MOTE_EXPORT_STRAIGHT,
  MOTE_EXPORT_PREMULTIPLIED,
  MOTE_EXPORT_ADDITIVE
} mote_export_alpha;

typedef enum mote_export_framing {
  MOTE_FRAMING_AUTOMATIC, /* the stage's camera, or else whatever holds the effect */
  MOTE_FRAMING_ANGLE,     /* whatever holds the effect, from the side that `view` is on */
  MOTE_FRAMING_VIEW       /* `view` */
} mote_export_framing;

/* Each kind of file remembers its own, since a good sheet would be a poor still. */
typedef struct mote_export_format {
  int width, height, padding, supersample;
  double fps;
  bool transparent;
  mote_export_alpha alpha;
} mote_export_format;

/* The rest of the command comes from the playback: the file, the seed, the params, the instant of a
 * still, and the loop range as the stretch of a clip. */
typedef struct mote_export_form {
  mote_export_kind kind;
  mote_export_format formats[MOTE_EXPORT_KIND_COUNT];
  int columns, rows;
  bool loop, lossless, full_bleed;
  bool fullest; /* a still's instant is left to mote */
  mote_paint_backdrop backdrop;
  mote_bloom_override bloom;
  mote_export_framing framing;
  mote_view view;
  char *folder; /* absolute */
  char *name;   /* with no extension; NULL is named after the effect */
} mote_export_form;

void mote_export_form_start(mote_export_form *form);
void mote_export_form_stop(mote_export_form *form);

/* These take what was typed. A name that ends in .gif, .webp or .png may change the kind. */
void mote_export_form_set_folder(mote_export_form *form, const char *typed);
void mote_export_form_set_name(mote_export_form *form, const char *typed);

/* These give text to free. The output of a sequence is a pattern, in a folder of its own. */
char *mote_export_form_name(const mote_export_form *form, const char *effect_path);
char *mote_export_form_output(const mote_export_form *form, const char *effect_path);

/* In whole degrees. */
mote_view_angle mote_export_angle_of(const mote_view *view);

/* Adds the words of the command, from "mote" on. The playback must have an effect. */
void mote_export_form_words(const mote_export_form *form, const mote_playback *playback,
                            mote_strings *words);

#endif
