/* Sheets that do not fit their grid, sprites that are empty or cut off, seams, and lost alpha. */
#include "base/builtins.h"
#include "effect/expr/program.h"
#include "effect/expr/shader.h"
#include "lint/linter.h"
#include "lint/pixels.h"

/* One use of a texture: by an emitter, its trail, or a layer of either. */
typedef struct texture_use {
  const mote_linter *linter;
  const mote_emitter *emitter;
  const mote_surface *surface;
  const mote_drawn *keys;
  int layer; /* 0 is the surface's own texture */
  const mote_texture *texture;
  const mote_item *item; /* NULL unless the loaded file wrote some of it */
} texture_use;

static bool is_builtin(const mote_texture *texture) {
  return mote_starts_with(texture->paths[0], MOTE_BUILTIN_PREFIX);
}

/* The first of the texture's keys that the loaded file wrote, or else the whole of it. */
static const mote_item *blame(const texture_use *use, const char *const *keys) {
  for (; *keys; keys++) {
    const mote_item *item = mote_item_get(use->item, *keys);
    if (item && !mote_item_is_inherited(item)) {
      return item;
    }
  }
  return use->item;
}

static bool fits_grid(const mote_image *image, int columns, int rows) {
  return image->width % columns == 0 && image->height % rows == 0;
}

static bool check_grid(const texture_use *use) {
  const mote_texture *texture = use->texture;
  const mote_image *image = texture->images[0]; /* several images have no grid */
  if (fits_grid(image, texture->columns, texture->rows)) {
    return true;
  }
  if (use->item) {
    mote_entry *entry = mote_linter_report(
        use->linter, MOTE_CODE_FLIPBOOK_FIT, blame(use, (const char *const[]){"grid", NULL}),
        "a grid of %d by %d does not divide an image of %d by %d pixels", texture->columns,
        texture->rows, image->width, image->height);
    mote_entry_help(entry, fits_grid(image, texture->rows, texture->columns)
                               ? "a grid is [columns, rows]: try them the other way round"
                               : "count the columns and rows again, or resize the image so "
                                 "that each frame is a whole number of pixels");
  }
  return false;
}

/* Played once, empty frames are only the end of a fade. */
static void check_empty_frames(const mote_linter *linter, const mote_emitter *emitter, int filled) {
  static const char *const keys[] = {"flipbook/frames", "texture/grid", "flipbook", "texture",
                                     NULL};
  const mote_flipbook *flipbook = emitter->flipbook;
  int used = flipbook ? flipbook->frames : mote_texture_frame_count(emitter->texture);
  if (flipbook ? flipbook->loop && !flipbook->has_row && used > filled : used > filled + 1) {
    mote_entry *entry = mote_linter_report(
        linter, MOTE_CODE_FLIPBOOK_FIT, mote_linter_blame(linter, emitter->node, keys),
        "only the first %d of the %d frames have anything in them", filled, used);
    mote_entry_help(entry, "use \"flipbook\": {\"frames\": %d%s}", filled,
                    flipbook ? "" : ", \"start\": \"random\", \"fps\": 0");
  }
}

/* Whether the picture's border may not be the sprite's, or the material may fade it away. */
static bool is_reshaped(const texture_use *use) {
  static const char *const moves[] = {"repeat", "offset", "scroll", "mapping"};
  static const char *const fades[] = {"alpha", "color", "rim/alpha", "gradient_map", "dissolve/by"};
  bool reshaped = false;
  for (size_t i = 0; i < MOTE_COUNT_OF(moves); i++) {
    reshaped |= mote_item_get(use->item, moves[i]) != NULL;
  }
  for (size_t i = 0; i < MOTE_COUNT_OF(fades); i++) {
    reshaped |= mote_item_find(use->keys->material, fades[i]) != NULL;
  }
  for (int i = 1; i < use->surface->layer_count; i++) {
    mote_layer_use how = use->surface->layers[i].use;
    reshaped |= how == MOTE_USE_MULTIPLY || how == MOTE_USE_MASK;
  }
  return reshaped;
}

static void check_border(const texture_use *use, const mote_pixel_facts *facts) {
  static const char *const names[] = {"left", "right", "top", "bottom"};
  if (!use->item || use->texture->filter == MOTE_FILTER_NEAREST || is_reshaped(use)) {
    return;
  }
  for (mote_border edge = 0; edge < MOTE_BORDER_COUNT; edge++) {
    /* A strip's ends join up, and a sprite may stand on the edge that its pivot is on. */
    bool along = edge >= MOTE_BORDER_TOP;
    bool meant = (along && use->surface->material.kind == MOTE_BATCH_STRIP) ||
                 !mote_value_is(&use->emitter->pivot.part[along], 0);
    if (facts->clipped_frame[edge] && !meant) {
      bool sheet = use->texture->columns * use->texture->rows > 1;
      mote_entry *entry = mote_linter_report(use->linter, MOTE_CODE_CLIPPED_SPRITE, use->item,
                                             "the sprite is cut off at its %s edge", names[edge]);
      mote_entry_help(entry, "%sfade the image to nothing before its border",
                      sheet ? "check that \"grid\" matches the sheet, or " : "");
      if (mote_texture_frame_count(use->texture) > 1) {
        mote_entry_note(entry, (mote_span){0}, "see frame %d, counting from 0",
                        facts->clipped_frame[edge] - 1);
      }
      return;
    }
  }
}

static void check_sprite(const texture_use *use, const mote_pixel_facts *facts) {
  const mote_emitter *emitter = use->emitter;
  if (facts->filled_frames) {
    check_empty_frames(use->linter, emitter, facts->filled_frames);
    check_border(use, facts);
  } else if (use->item && !emitter->trail && !mote_lint_has_reactions(emitter)) {
    mote_entry *entry = mote_linter_report(
        use->linter, MOTE_CODE_NEVER_VISIBLE, use->item, "the image is %s",
        facts->by_brightness ? "all black, and black counts as transparent" : "wholly transparent");
    mote_entry_help(entry, "save it with an alpha channel that covers the sprite");
    use->linter->explained[emitter - use->linter->effect->emitters] = true;
  }
}

/* Whether one edge of the picture is drawn next to the opposite one. */
static bool joins_up(const texture_use *use, int axis) {
  const mote_surface *surface = use->surface;
  bool tiled = axis == 1 && surface->material.repeat;
  if (!surface->layers) {
    return tiled;
  }
  const mote_layer *layer = &surface->layers[use->layer];
  return layer->is_read && layer->sampler.wrap[axis] == MOTE_WRAP_REPEAT &&
         (tiled || layer->tiles[axis]);
}

static void check_seam(const texture_use *use, const mote_pixel_facts *facts) {
  bool meant = mote_item_is_word(mote_item_get(use->item, "wrap"), "repeat");
  for (int axis = 0; axis < 2 && !meant; axis++) {
    if (joins_up(use, axis) && mote_texture_has_seam(use->texture, facts, axis)) {
      mote_entry *entry = mote_linter_report(
          use->linter, MOTE_CODE_TEXTURE_SEAM,
          blame(use, (const char *const[]){"file", "files", "scroll", "repeat", "offset", NULL}),
          "the image repeats along %s, but its %s edges do not match, so a seam shows",
          axis ? "v" : "u", axis ? "top and bottom" : "left and right");
      mote_entry_help(entry, "use an image that tiles, or add \"wrap\": \"mirror\"; if the hard "
                             "edge is meant, say \"wrap\": \"repeat\"");
      return;
    }
  }
}

static bool reads_alpha(const mote_shader_function *function, int layer) {
  for (int i = 0; i < function->step_count; i++) {
    const mote_step *step = &function->steps[i];
    if (step->op == MOTE_OP_CHANNEL && step->index == 3 &&
        (function->steps[step->args[0].index].index & MOTE_READ_TEXTURE) == (uint32_t)layer) {
      return true;
    }
  }
  return false;
}

/* What goes wrong because the alpha is full everywhere, or NULL. Added black shows as nothing. */
static const char *harm_of_opacity(const texture_use *use, const mote_pixel_facts *facts) {
  const mote_material *material = &use->surface->material;
  mote_layer_use how = use->layer ? use->surface->layers[use->layer].use : MOTE_USE_MULTIPLY;
  if (how != MOTE_USE_MULTIPLY) {
    const mote_shader_code *code = mote_shader_code_of(material->shader);
    return reads_alpha(&code->pixel, use->layer) || reads_alpha(&code->displace, use->layer)
               ? "the material reads the same value all over it"
               : NULL;
  }
  bool is_model =
      material->kind == MOTE_BATCH_MESHES && !mote_item_is(use->keys->mesh, MOTE_ITEM_OBJECT);
  bool covers = material->blend == MOTE_BLEND_ALPHA || material->blend == MOTE_BLEND_MULTIPLY;
  return facts->is_on_black && covers && !is_model ? "its black ground is drawn too" : NULL;
}

static void check_opacity(const texture_use *use, const mote_pixel_facts *facts) {
  const mote_item *file = blame(use, (const char *const[]){"file", "files", NULL});
  bool suspect = facts->is_opaque && file != use->item && !mote_item_get(use->item, "alpha");
  const char *harm = suspect ? harm_of_opacity(use, facts) : NULL;
  if (!harm) {
    return;
  }
  mote_entry *entry =
      mote_linter_report(use->linter, MOTE_CODE_OPAQUE_ALPHA, file,
                         "the image's alpha channel is opaque everywhere, so %s", harm);
  mote_entry_help(entry, "give the texture \"alpha\": \"brightness\", or save the image without "
                         "an alpha channel");
  mote_span start = mote_item_span(file), end = start;
  start.end = start.start;
  end.start = end.end;
  bool is_bare = file->json == use->item->json;
  if (is_bare) {
    mote_entry_fix(entry, start, "{ \"file\": ");
  }
  mote_entry_fix(entry, end,
                 is_bare ? ", \"alpha\": \"brightness\" }" : ", \"alpha\": \"brightness\"");
}

static void check_use(texture_use use, mote_pixel_facts *all_facts) {
  const mote_effect *effect = use.linter->effect;
  bool is_own = !use.layer && use.surface == &use.emitter->surface;
  use.item = use.item && !mote_item_is_inherited(use.item) ? use.item : NULL;
  bool written = use.item || (is_own && mote_linter_own(use.linter, use.emitter->node, "flipbook"));
  if (!written || !use.texture || !use.texture->images || !check_grid(&use)) {
    return;
  }
  /* A built-in that reaches its border is meant to. */
  if (is_builtin(use.texture) && !joins_up(&use, 0) && !joins_up(&use, 1)) {
    return;
  }
  int index = 0;
  while (index + 1 < effect->texture_count && effect->textures[index] != use.texture) {
    index++;
  }
  mote_pixel_facts *facts = &all_facts[index];
  *facts = facts->found ? *facts : mote_examine_pixels(use.texture);
  if (use.item) {
    check_seam(&use, facts);
    check_opacity(&use, facts);
  }
  if (is_own && !is_builtin(use.texture) && !use.emitter->mesh.path &&
      use.emitter->blend != MOTE_BLEND_OPAQUE) {
    check_sprite(&use, facts);
  }
}

static void check_surface(texture_use use, mote_pixel_facts *facts) {
  use.texture = use.surface->material.texture;
  use.item = use.keys->texture;
  check_use(use, facts);
  for (use.layer = 1; use.layer < use.surface->layer_count; use.layer++) {
    const mote_layer *layer = &use.surface->layers[use.layer];
    use.texture = layer->sampler.texture;
    use.item = mote_item_get(mote_item_get(use.keys->material, "layers"), layer->name);
    check_use(use, facts);
  }
}

static void check_flipbook(const mote_linter *linter, const mote_emitter *emitter) {
  const mote_item *item = mote_linter_own(linter, emitter->node, "flipbook");
  if (item && emitter->flipbook && emitter->texture &&
      mote_texture_frame_count(emitter->texture) == 1) {
    mote_entry *entry = mote_linter_report(linter, MOTE_CODE_FLIPBOOK_FIT, item,
                                           "the flipbook has only one frame to play");
    mote_entry_help(entry, "cut the image into frames, as in \"texture\": {\"file\": "
                           "\"sheet.png\", \"grid\": [4, 4]}");
  }
}

void mote_lint_textures(const mote_linter *linter) {
  const mote_effect *effect = linter->effect;
  mote_pixel_facts *facts =
      MOTE_ARENA_NEW(linter->arena, mote_pixel_facts, (size_t)effect->texture_count);
  for (int i = 0; facts && i < effect->emitter_count; i++) {
    const mote_emitter *emitter = &effect->emitters[i];
    mote_drawn drawn[MOTE_MOST_DRAWN];
    check_flipbook(linter, emitter);
    for (int n = mote_linter_drawn(linter, emitter, drawn); n-- > 0;) {
      check_surface((texture_use){linter, emitter, drawn[n].surface, .keys = &drawn[n]}, facts);
    }
  }
}
