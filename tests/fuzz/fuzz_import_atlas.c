/* Both kinds of atlas, cutting the frame "spark" from a small page. */
#include "import_checks.h"

#include "import/atlas.h"
#include "json/json.h"

static void cut(mote_importer *im, const char *bytes, size_t size) {
  const cJSON *json = mote_json_parse(im->arena, "", bytes, size, NULL).root;
  mote_atlas_frame frame;
  if (mote_atlas_find_json(json, "spark", &frame) ||
      mote_atlas_find_gdx(im, bytes, "spark", &frame)) {
    static uint8_t pixels[16 * 8 * 4];
    mote_atlas_cut(im, &(mote_picture){"page", pixels, 16, 8, 1, NULL}, &frame, "spark");
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  fuzz_import_part(data, size, cut);
  return 0;
}
