/* The tables' `finish` hooks: defaults and checks that involve more than one key. */
#ifndef MOTE_EFFECT_LOAD_FINISH_H
#define MOTE_EFFECT_LOAD_FINISH_H

#include "effect/fields.h"

void mote_finish_param(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_emitter(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_event(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_carry(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_force(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_bounds(mote_loader *loader, const mote_item *item, void *object);
void mote_finish_trail(mote_loader *loader, const mote_item *item, void *object);

#endif
