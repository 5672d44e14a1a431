/* Prints JSON values on one line, as an artist would type them: { "size": [1, 2] }. Each function
 * appends to `out`. */
#ifndef MOTE_JSON_ONE_LINE_H
#define MOTE_JSON_ONE_LINE_H

#include "json/json.h"

/* A NULL value prints as null. */
void mote_print_value(mote_text *out, const cJSON *value);

/* The same, but `print_string` writes each string value, with its quotes. Keys stay as they are. */
typedef void mote_string_printer(void *user, const cJSON *string, mote_text *out);
void mote_print_value_with(mote_text *out, const cJSON *value, mote_string_printer *print_string,
                           void *user);

void mote_print_number(mote_text *out, double value);
void mote_print_numbers(mote_text *out, const double *values, int count);
/* Starts a member of the object that `out` has open: any comma, and the key. */
void mote_print_key(mote_text *out, const char *key);

#endif
