#ifndef MOTE_EFFECT_LOAD_MESH_WARNINGS_H
#define MOTE_EFFECT_LOAD_MESH_WARNINGS_H

#include "effect/effect.h"
#include "effect/fields.h"

/* Reports, at `item`, the mesh's warnings about any of `uses`, which are bits of mote_mesh_use. */
void mote_report_mesh_warnings(mote_loader *loader, const mote_item *item, mote_mesh_ref ref,
                               unsigned uses);

#endif
