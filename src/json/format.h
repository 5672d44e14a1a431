/* The one layout of an effect file. */
#ifndef MOTE_JSON_FORMAT_H
#define MOTE_JSON_FORMAT_H

#include "json/json.h"

/* Appends a valid document as UTF-8 with the source's line ends, keeping its comments, its order
 * and the spelling of its numbers and strings. */
void mote_json_format(const mote_json *json, mote_text *out);

/* The same from text that a program wrote. False if it is not valid or memory ran out. */
bool mote_json_format_text(const char *text, size_t length, mote_text *out);

#endif
