/* Diagnostic codes. Their names are stable: users' scripts and --ignore depend on them. */
#ifndef MOTE_BASE_CODES_H
#define MOTE_BASE_CODES_H

#include "mote/mote.h"

typedef enum mote_code {
#define MOTE_CODE(symbol, name, severity, manual) MOTE_CODE_##symbol,
#include "base/codes.def"
#undef MOTE_CODE
  MOTE_CODE_COUNT
} mote_code;

typedef struct mote_code_info {
  const char *name; /* such as "unknown-key" */
  mote_severity severity;
  const char *manual; /* one paragraph, not wrapped; its first sentence stands alone */
} mote_code_info;

const mote_code_info *mote_code_describe(mote_code code);
bool mote_code_find(const char *name, mote_code *code);

#endif
