/* Each of these turns one tool's source into the importer's drafts. */
#ifndef MOTE_IMPORT_READERS_H
#define MOTE_IMPORT_READERS_H

#include "import/datum.h"
#include "import/draft.h"

bool mote_designer_recognise(mote_datum *root);
/* `pex` picks Starling's rules over those of Cocos2d. */
void mote_designer_convert(mote_importer *im, mote_datum *root, bool pex);

/* The part of that which sets lifetime, rate and caps. */
void mote_designer_convert_release(mote_draft *draft, mote_datum *root, bool starling);

bool mote_pixi_recognise(mote_datum *root);
void mote_pixi_convert(mote_importer *im, mote_datum *root);

void mote_gdx_convert(mote_importer *im);

#endif
