/* The `finish` hooks of the stage's tables. */
#ifndef MOTE_EFFECT_STAGE_CHECK_H
#define MOTE_EFFECT_STAGE_CHECK_H

#include "effect/stage_def.h"

void mote_stage_finish_background(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_ground(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_camera(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_bloom(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_fog(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_model(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish_key(mote_loader *loader, const mote_item *item, void *object);
void mote_stage_finish(mote_loader *loader, const mote_item *item, void *object);

#endif
