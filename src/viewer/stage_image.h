/* The effect's picture, kept in a texture so that the panels can redraw without it. */
#ifndef MOTE_VIEWER_STAGE_IMAGE_H
#define MOTE_VIEWER_STAGE_IMAGE_H

#include "stage/target.h"
#include "viewer/app.h"

typedef struct mote_stage_image {
  mote_painter *painter;
  mote_target target;
} mote_stage_image;

/* Paints it again if need be, then fills the window: the picture in the viewport, and the panels'
 * colour round it. */
void mote_stage_image_show(mote_stage_image *picture, mote_app *app, const mote_input_frame *input);
/* Returns the time, after waiting for the GPU if the frame is being timed. */
double mote_stage_image_finish(const mote_app *app);
/* Writes NAME-001.png, or the next number that is free, into the working folder. */
void mote_stage_image_save(const mote_stage_image *picture, mote_app *app);

#endif
