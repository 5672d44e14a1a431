/* Applies the cures that a report is certain of. */
#ifndef MOTE_JSON_FIX_H
#define MOTE_JSON_FIX_H

#include "base/report.h"

/* Appends to `out` the file's bytes with the fixes of those `entries` that are about it, and
 * returns how many were cured. One that overlaps an earlier one waits for another round. A file
 * with bytes that could not be decoded is left alone. */
size_t mote_json_fix(const mote_source *source, const mote_entry *const *entries, size_t count,
                     mote_text *out);

#endif
