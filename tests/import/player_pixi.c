#include "census.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER MOTE_SOURCE_DIR "/tests/import"

void play_pixi(const subject *s, census *c) {
  if (access(FOLDER "/node_modules", F_OK) != 0) {
    skip();
  }
  test_result result =
      test_run("node '" FOLDER "/player_pixi.js' '%s' rows %d %d %d %d %d", s->path,
               subject_image_count(s, 0), c->runs, c->frames[0], c->frames[1], c->frames[2]);
  assert_string_equal(result.err, "");
  size_t size;
  char *rows = test_read(test_path("rows"), &size);
  require(rows);
  double r[11];
  for (size_t at = 0; at + sizeof r <= size; at += sizeof r) {
    memcpy(r, rows + at, sizeof r);
    double width = r[4] * subject_width(s, 0, (int)r[10]);
    sighting seen = {r[2],  -r[3],
                     width, width * subject_aspect(s, 0, (int)r[10]),
                     -r[5], {r[6], r[7], r[8], r[9]}};
    census_add(c, (int)r[0], (int)r[1], &seen);
  }
  free(rows);
}
