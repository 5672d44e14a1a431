/* Makes a stage repeat exactly, with every particle living out its own life.
 *
 * A copy of the effect is let release for one period only. Such copies, drawn together one period
 * apart, have the density of the steady effect, and after one period each stands where the one
 * before it began. What cannot be cut up so (ribbons, "forever" particles, full pools, the stage)
 * stays with the stage's own instance, for the caller to dissolve. */
#ifndef MOTE_EXPORT_LOOP_H
#define MOTE_EXPORT_LOOP_H

#include "project/play.h"
#include "stage/stage.h"

typedef struct mote_loop mote_loop;

/* The loop shows what is released from `start` for `period` seconds. It lives in the stage's
 * world, and takes over the stage's time: at phase 0 that is start + period. */
mote_loop *mote_loop_create(mote_stage *stage, const mote_play *play, double start, double period);
void mote_loop_destroy(mote_loop *loop); /* accepts NULL */

/* `phase` only grows, from -period to period. */
void mote_loop_seek(mote_loop *loop, double phase);

#endif
