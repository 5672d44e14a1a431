#ifndef MOTE_BASE_BASE64_H
#define MOTE_BASE_BASE64_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Takes both the standard and the URL alphabet, and skips white space. `bytes` has room for
 * strlen(text). False if the text is not base64. */
bool mote_base64_decode(const char *text, uint8_t *bytes, size_t *size);

#endif
