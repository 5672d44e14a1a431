/* Bytes that cross from one WebAssembly module to another. A parcel starts with its own size in
 * four bytes, which is all that package/src/models.ts knows of it. Both ends are built together, so
 * a struct with no pointers may cross as it is. */
#ifndef MOTE_PORTS_WEB_MODELS_PARCEL_H
#define MOTE_PORTS_WEB_MODELS_PARCEL_H

#include "base/text.h"

/* ---- Writing, into a text that starts zeroed ---- */

void mote_parcel_add_number(mote_text *parcel, uint64_t number);
void mote_parcel_add_block(mote_text *parcel, const void *bytes, size_t size);
void mote_parcel_add_string(mote_text *parcel, const char *string);
void mote_parcel_add_error(mote_text *parcel, const mote_asset_error *error);
/* The finished parcel, which the text still owns. NULL if memory ran out. */
const void *mote_parcel_seal(mote_text *parcel);

/* ---- Reading ---- */

/* A damaged model may have scribbled on its reader's memory, so nothing in a parcel is trusted.
 * Once `damaged` is set, all that is read is zero or empty. */
typedef struct mote_parcel_reader {
  const uint8_t *at, *end;
  bool damaged;
} mote_parcel_reader;

mote_parcel_reader mote_parcel_open(const void *parcel);
uint64_t mote_parcel_number(mote_parcel_reader *reader, uint64_t most);
/* How many items follow, each of which takes at least a byte. */
size_t mote_parcel_count(mote_parcel_reader *reader);
/* These two point into the parcel, and are aligned for any number. */
const void *mote_parcel_block(mote_parcel_reader *reader, size_t *size);
const char *mote_parcel_string(mote_parcel_reader *reader);
void mote_parcel_error(mote_parcel_reader *reader, mote_asset_error *error);

/* ---- What a module exports, so that it can be sent parcels ---- */

/* Memory for a parcel that is on its way in, or NULL. Whoever is handed the parcel frees it. */
__attribute__((export_name("mote_parcel_room"))) void *mote_parcel_room(size_t size);
/* The reply lasts until the next call, and is NULL if memory ran out. */
__attribute__((export_name("mote_parcel_answer"))) const void *mote_parcel_answer(void *question);

#endif
