/* libGDX effects. */
#include "import_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_import(data, size, MOTE_IMPORT_LIBGDX);
  return 0;
}
