/* A model in a parcel, less what mote_model_finish works out again. */
#ifndef MOTE_PORTS_WEB_MODELS_MODEL_PARCEL_H
#define MOTE_PORTS_WEB_MODELS_MODEL_PARCEL_H

#include "asset/asset.h"
#include "ports/web/models/parcel.h"

/* A reader's reply starts with this. A failure is followed by its error, and success by the model.
 */
typedef enum mote_model_outcome {
  MOTE_MODEL_READ,
  MOTE_MODEL_FAILED,
  MOTE_MODEL_NEEDS_ASSIMP
} mote_model_outcome;

void mote_parcel_add_model(mote_text *parcel, const mote_asset *asset);
/* Fills a new asset, which will point into the parcel. Afterwards, look whether the reader is
 * `damaged` or the asset's arena has `failed`, and then finish the model. */
void mote_parcel_model(mote_parcel_reader *reader, mote_asset *asset);

#endif
