/* Sheets that do not fit their grid, and sprites that are empty or cut off. */
#include "base/builtins.h"
#include "lint/linter.h"

enum { SAMPLES_A_SIDE = 24, MOST_CELLS_SAMPLED = 12 };

typedef struct cell {
  const mote_image *image;
  bool by_brightness;
  int left, top, width, height;
} cell;

typedef enum side { LEFT, RIGHT, TOP, BOTTOM, NO_SIDE } side;

/* What is known of a texture's pixels. It is found once, however many emitters use it. */
typedef struct findings {
  bool made;
  int filled_frames;          /* up to the last that shows anything */
  int clipped_frame[NO_SIDE]; /* the first that is cut off on each side, from 1; or 0 */
} findings;

static int frame_count(const mote_texture *texture) {
  return texture->columns * texture->rows * texture->image_count;
}

static cell cell_of(const mote_texture *texture, int frame) {
  int cells = texture->columns * texture->rows;
  const mote_image *image = texture->images[frame / cells];
  int column = frame % cells % texture->columns, row = frame % cells / texture->columns;
  return (cell){image,
                texture->alpha == MOTE_ALPHA_BRIGHTNESS || !image->has_alpha,
                column * image->width / texture->columns,
                row * image->height / texture->rows,
                image->width / texture->columns,
                image->height / texture->rows};
}

/* How much a pixel shows, 0..255. Premultiplied light may have colour and no alpha. */
static int coverage(const cell *in, int x, int y, bool premultiplied) {
  const uint8_t *pixel = in->image->pixels + 4 * ((size_t)(in->top + y) * (size_t)in->image->width +
                                                  (size_t)(in->left + x));
  int brightest = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
  brightest = brightest > pixel[2] ? brightest : pixel[2];
  if (in->by_brightness) {
    return brightest * pixel[3] / 255;
  }
  return premultiplied && brightest > pixel[3] ? brightest : pixel[3];
}

static bool is_empty(const mote_texture *texture, int frame) {
  cell in = cell_of(texture, frame);
  for (int row = 0; row < in.height; row++) {
    int y = (row + in.height / 2) % in.height; /* the middle is likeliest to settle it */
    for (int x = 0; x < in.width; x++) {
      if (coverage(&in, x, y, texture->alpha == MOTE_ALPHA_PREMULTIPLIED)) {
        return false;
      }
    }
  }
  return true;
}

static int spread_over(int index, int size) {
  return (2 * index + 1) * size / (2 * SAMPLES_A_SIDE);
}

/* Mostly half-transparent, and not just a tinted pane. A solid shape may touch its border. */
static bool is_soft(const cell *in) {
  int shown = 0, partial = 0, least = 255, most = 0;
  for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
    int value = coverage(in, spread_over(i % SAMPLES_A_SIDE, in->width),
                         spread_over(i / SAMPLES_A_SIDE, in->height), false);
    least = value < least ? value : least;
    most = value > most ? value : most;
    shown += value > 8;
    partial += value > 8 && value < 240;
  }
  return partial * 5 > shown * 2 && most - least > 64;
}

/* A bubble is half-transparent too, but its outline is as sharp in a corner as where it touches the
 * border. `rim` is the most that shows on the border. */
static bool has_sharp_outline(const cell *in, int rim) {
  int size = in->width < in->height ? in->width : in->height, reach = size / 32 + 1, at = 0;
  while (at < size / 2 && coverage(in, at * in->width / size, at * in->height / size, false) <= 8) {
    at++;
  }
  int inside = at + reach;
  return at > 0 &&
         3 * coverage(in, inside * in->width / size, inside * in->height / size, false) > 2 * rim;
}

static bool is_cut(const cell *in, side edge) {
  int sum = 0, most = 0;
  for (int i = 0; i < SAMPLES_A_SIDE; i++) {
    int x = edge == LEFT ? 0 : edge == RIGHT ? in->width - 1 : spread_over(i, in->width);
    int y = edge == TOP ? 0 : edge == BOTTOM ? in->height - 1 : spread_over(i, in->height);
    int value = coverage(in, x, y, false);
    sum += value;
    most = value > most ? value : most;
  }
  return most >= 48 && sum >= 20 * SAMPLES_A_SIDE && !has_sharp_outline(in, most);
}

static findings examine(const mote_texture *texture) {
  findings found = {.made = true, .filled_frames = frame_count(texture)};
  while (found.filled_frames && is_empty(texture, found.filled_frames - 1)) {
    found.filled_frames--;
  }
  for (int frame = 0; frame < found.filled_frames;
       frame += found.filled_frames / MOST_CELLS_SAMPLED + 1) {
    cell in = cell_of(texture, frame);
    for (side edge = LEFT; edge < NO_SIDE && in.width >= 16 && in.height >= 16; edge++) {
      if (!found.clipped_frame[edge] && is_cut(&in, edge) && is_soft(&in)) {
        found.clipped_frame[edge] = frame + 1;
      }
    }
  }
  return found;
}

static bool check_grid(const mote_linter *linter, int node, const mote_texture *texture) {
  static const char *const keys[] = {"texture/grid", "texture", NULL};
  for (int i = 0; i < texture->image_count; i++) {
    const mote_image *image = texture->images[i];
    if (image->width % texture->columns || image->height % texture->rows) {
      mote_entry *entry =
          mote_linter_report(linter, MOTE_CODE_FLIPBOOK_FIT, mote_linter_blame(linter, node, keys),
                             "a grid of %d by %d does not divide an image of %d by %d pixels",
                             texture->columns, texture->rows, image->width, image->height);
      bool swapped = image->width % texture->rows == 0 && image->height % texture->columns == 0;
      mote_entry_help(entry, swapped ? "a grid is [columns, rows]: try them the other way round"
                                     : "count the columns and rows again, or resize the image so "
                                       "that each frame is a whole number of pixels");
      return false;
    }
  }
  return true;
}

/* Played once, empty frames are only the end of a fade. */
static void check_empty_frames(const mote_linter *linter, const mote_emitter *emitter, int filled) {
  static const char *const keys[] = {"flipbook/frames", "texture/grid", "flipbook", "texture",
                                     NULL};
  const mote_flipbook *flipbook = emitter->flipbook;
  int used = flipbook ? flipbook->frames : frame_count(emitter->texture);
  if (flipbook ? flipbook->loop && used > filled : used > filled + 1) {
    mote_entry *entry = mote_linter_report(
        linter, MOTE_CODE_FLIPBOOK_FIT, mote_linter_blame(linter, emitter->node, keys),
        "only the first %d of the %d frames have anything in them", filled, used);
    mote_entry_help(entry, "use \"flipbook\": {\"frames\": %d%s}", filled,
                    flipbook ? "" : ", \"start\": \"random\", \"fps\": 0");
  }
}

static void check_border(const mote_linter *linter, const mote_emitter *emitter,
                         const findings *found) {
  static const char *const names[] = {"left", "right", "top", "bottom"};
  const mote_item *item = mote_linter_own(linter, emitter->node, "texture");
  /* A built-in that reaches its border is meant to. */
  if (!item || emitter->texture->filter == MOTE_FILTER_NEAREST ||
      mote_starts_with(emitter->texture->paths[0], MOTE_BUILTIN_PREFIX)) {
    return;
  }
  for (side edge = LEFT; edge < NO_SIDE; edge++) {
    /* A ribbon's ends join up, and a sprite may stand on the edge that its pivot is on. */
    bool along = edge >= TOP;
    bool meant = (along && (emitter->ribbon || emitter->beam)) ||
                 !mote_value_is(&emitter->pivot.part[along], 0);
    if (found->clipped_frame[edge] && !meant) {
      bool sheet = emitter->texture->columns * emitter->texture->rows > 1;
      mote_entry *entry = mote_linter_report(linter, MOTE_CODE_CLIPPED_SPRITE, item,
                                             "the sprite is cut off at its %s edge", names[edge]);
      mote_entry_help(entry, "%sfade the image to nothing before its border",
                      sheet ? "check that \"grid\" matches the sheet, or " : "");
      if (frame_count(emitter->texture) > 1) {
        mote_entry_note(entry, (mote_span){0}, "see frame %d, counting from 0",
                        found->clipped_frame[edge] - 1);
      }
      return;
    }
  }
}

static void check_pixels(const mote_linter *linter, int index, findings *found) {
  const mote_emitter *emitter = &linter->effect->emitters[index];
  const mote_item *item = mote_linter_own(linter, emitter->node, "texture");
  if (!check_grid(linter, emitter->node, emitter->texture) || emitter->mesh.path ||
      emitter->blend == MOTE_BLEND_OPAQUE) {
    return;
  }
  *found = found->made ? *found : examine(emitter->texture);
  if (found->filled_frames) {
    check_empty_frames(linter, emitter, found->filled_frames);
    check_border(linter, emitter, found);
  } else if (item && !emitter->trail && !mote_lint_has_reactions(emitter)) {
    bool dark = cell_of(emitter->texture, 0).by_brightness;
    mote_entry *entry = mote_linter_report(linter, MOTE_CODE_NEVER_VISIBLE, item, "the image is %s",
                                           dark ? "all black, and black counts as transparent"
                                                : "wholly transparent");
    mote_entry_help(entry, "save it with an alpha channel that covers the sprite");
    linter->explained[index] = true;
  }
}

static void check_flipbook(const mote_linter *linter, const mote_emitter *emitter) {
  const mote_item *item = mote_linter_own(linter, emitter->node, "flipbook");
  if (item && emitter->flipbook && frame_count(emitter->texture) == 1) {
    mote_entry *entry = mote_linter_report(linter, MOTE_CODE_FLIPBOOK_FIT, item,
                                           "the flipbook has only one frame to play");
    mote_entry_help(entry, "cut the image into frames, as in \"texture\": {\"file\": "
                           "\"sheet.png\", \"grid\": [4, 4]}");
  }
}

void mote_lint_textures(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  findings *found = MOTE_ARENA_NEW(linter->arena, findings, (size_t)effect->texture_count);
  for (int i = 0; found && i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    const mote_texture *texture = emitter->texture;
    if (!texture || !(mote_linter_own(linter, emitter->node, "texture") ||
                      mote_linter_own(linter, emitter->node, "flipbook"))) {
      continue;
    }
    check_flipbook(linter, emitter);
    int index = 0;
    while (index + 1 < effect->texture_count && effect->textures[index] != texture) {
      index++;
    }
    if (texture->images && !mote_starts_with(texture->paths[0], MOTE_BUILTIN_PREFIX)) {
      check_pixels(linter, i, &found[index]);
    }
  }
}
