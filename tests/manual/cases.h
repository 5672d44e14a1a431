/* Small effects that put one value at one key, for every key of the format. */
#ifndef MOTE_TESTS_MANUAL_CASES_H
#define MOTE_TESTS_MANUAL_CASES_H

#include "effect/fields.h"

/* An effect that is valid if the value is. The text lasts as test_format's does. */
const char *case_text(const mote_field_path *path, const char *value);

/* Loads with hooks under which every file exists. The report is the caller's to destroy. */
mote_report *case_report(const char *text);

#endif
