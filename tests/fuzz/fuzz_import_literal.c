/* PixiJS configs and Particle Designer's JSON. */
#include "import_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_import(data, size, MOTE_IMPORT_LITERAL);
  return 0;
}
