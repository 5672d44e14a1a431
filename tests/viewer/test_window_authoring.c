/* An artist's path through the real window, from an empty file to a sprite sheet. */
#include "screen.h"

#include "asset/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 4, SIDE = 48 };

static void add(const char *item, const char *name) {
  click("add emitter");
  click(item);
  xdotool("key F2");
  xdotool(test_format("type %s", name));
  xdotool("key Return");
}

static void drag(const char *control, const char *to, double across) {
  point_at(control, 0.5);
  xdotool("mousedown 1");
  point_at(to, across);
  xdotool("mouseup 1");
}

/* The number after the first `text` in the effect. */
static double number_after(const char *text) {
  char *file = test_read(test_path("ward.json"), NULL);
  const char *found = strstr(file, text);
  double number = found ? strtod(found + strlen(text), NULL) : 0;
  free(file);
  require(found);
  return number;
}

/* The pixels of a cell that are plainly the shield's blue, or the orange of the rest. */
typedef struct cell {
  int blue, orange;
  double blue_x, orange_x; /* their means */
} cell;

static cell measure(const mote_image *sheet, int index) {
  cell c = {0};
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      const uint8_t *pixel = sheet->pixels + 4 * (y * sheet->width + index * SIDE + x);
      int warmth = pixel[3] > 16 ? pixel[0] - pixel[2] : 0;
      c.blue += warmth < -30;
      c.blue_x += warmth < -30 ? x : 0;
      c.orange += warmth > 30;
      c.orange_x += warmth > 30 ? x : 0;
    }
  }
  c.blue_x /= c.blue ? c.blue : 1;
  c.orange_x /= c.orange ? c.orange : 1;
  return c;
}

TEST(a_shield_and_a_projectile_with_an_impact_become_a_sheet) {
  test_write("ward.json", "");
  viewer_start("--size 900x600 --paused ward.json");

  add("New mesh", "shield");
  enter("find a key", "layers");
  enter("emitters/shield/material/layers add", "shimmer");
  assert_true(file_has("ward.json", "\"dome\"") && file_has("ward.json", "\"shimmer\""));
  click("clear search");

  add("New projectile", "bolt");
  xdotool("key f");
  drag("handle/move x", "picture", 0.2);
  assert_true(number_after("\"position\": [") < -0.5);
  enter("find a key", "on death");
  click("emitters/bolt/on_death add");
  enter("search files", "impact_sp");
  click("impact_sparks.json");
  assert_true(file_has("ward.json", "\"on_death\": [{ \"play\": \"impact_sparks\" }]"));
  assert_true(file_has("ward.json", "\"extends\": \"impact_sparks.json\""));
  assert_true(file_has("impact_sparks.json", "\"scorch\""));

  /* The impact's bar follows the bolt's, which lasts 0.5 s. The shield's lasts 2 s. */
  WAIT_FOR(probe_box("bar/impact_sparks").x > probe_box("bar/bolt").x + 8);
  drag("bar/bolt", "bar/shield", 0.5);
  double delay = number_after("\"delay\": ");
  assert_near(delay, 0.75, 0.06);
  WAIT_FOR(fabs(2.0 * (probe_box("bar/impact_sparks").x - probe_box("bar/shield").x) /
                    probe_box("bar/shield").width -
                (delay + 0.5)) < 0.06);

  click("export");
  enter("columns", test_format("%d", CELLS));
  enter("rows", "1");
  enter("export width", test_format("%d", SIDE));
  enter("export height", test_format("%d", SIDE));
  enter("export length", "1.8");
  click("Export");
  WAIT_FOR(strstr(probe_text("export message"), "Saved"));
  assert_int_equal(test_run("mote check ward.json").status, 0);

  /* The cells are at 0, 0.45, 0.9 and 1.35 s: the shield alone twice, the bolt, and its impact. */
  size_t size;
  char *png = test_read(test_path("ward_sheet.png"), &size);
  mote_image sheet;
  mote_asset_error error;
  require(png && mote_image_decode(png, size, &sheet, &error));
  require(sheet.width == CELLS * SIDE && sheet.height == SIDE);
  cell waiting = measure(&sheet, 1), flying = measure(&sheet, 2), hit = measure(&sheet, 3);
  mote_asset_release(&sheet.owner);
  free(png);
  assert_true(waiting.blue > 20 && waiting.orange == 0);
  assert_true(flying.orange > 0 && flying.orange_x < waiting.blue_x);
  assert_true(hit.orange > 3 * flying.orange && hit.orange_x > flying.orange_x);
}

TEST(from_the_desktop_a_new_effect_is_kept_in_documents_and_listed_next_time) {
  static const char arguments[] = "--size 900x600 --paused --desktop";
  test_write("home/Documents/letter.txt", "");
  setenv("HOME", test_path("home"), 1);
  viewer_start(arguments);
  WAIT_FOR(probe_number("listed") > 0);
  double shipped = probe_number("listed");
  click("New");
  click("Create");
  WAIT_FOR(file_has("home/Documents/mote effects/effect.json", "{"));
  click("export");
  WAIT_FOR(strstr(probe_text("export command"), "mote effects/effect_sheet.png"));
  assert_int_equal(viewer_stop(NULL), 0);

  viewer_start(arguments);
  WAIT_FOR(probe_number("listed") == shipped + 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WINDOW_TEST(a_shield_and_a_projectile_with_an_impact_become_a_sheet),
      WINDOW_TEST(from_the_desktop_a_new_effect_is_kept_in_documents_and_listed_next_time)};
  return screen_start() ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
