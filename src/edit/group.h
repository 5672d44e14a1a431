/* Makes a one-emitter file into a group, so that it can hold more. */
#ifndef MOTE_EDIT_GROUP_H
#define MOTE_EDIT_GROUP_H

#include "json/json.h"

/* Appends the file's new bytes. The emitter's keys go into an emitter called "main", each with the
 * comments above and beside it. `root` is an object. */
void mote_group_wrap(const mote_json *json, mote_text *out);

#endif
