#include "base/codes.h"

#include <string.h>

static const mote_code_info codes[MOTE_CODE_COUNT] = {
#define MOTE_CODE(symbol, name, severity, manual) {name, MOTE_SEVERITY_##severity, manual},
#include "base/codes.def"
#undef MOTE_CODE
};

const mote_code_info *mote_code_describe(mote_code code) { return &codes[code]; }

bool mote_code_find(const char *name, mote_code *code) {
  for (int i = 0; i < MOTE_CODE_COUNT; i++) {
    if (strcmp(codes[i].name, name) == 0) {
      *code = (mote_code)i;
      return true;
    }
  }
  return false;
}
