#include "ports/web/models/model_parcel.h"

#include "asset/image.h"

/* A part has three images. Each goes as its number, from 1, in the order in which they are first
 * met, and at that meeting the image itself follows. */
enum { IMAGES_A_PART = 3 };

typedef struct parcel_images {
  const mote_image **items;
  size_t count;
} parcel_images;

static parcel_images new_images(mote_arena *arena, size_t part_count) {
  return (parcel_images){MOTE_ARENA_NEW(arena, const mote_image *, IMAGES_A_PART *part_count + 1),
                         0};
}

static size_t pixel_bytes(const mote_image *image) {
  return (size_t)image->width * (size_t)image->height * 4;
}

/* ---- Writing ---- */

#define ADD_ARRAY(parcel, items, count)                                                            \
  mote_parcel_add_block(parcel, items, (items) ? (count) * sizeof *(items) : 0)

static void add_names(mote_text *parcel, const char *const *names, size_t count) {
  mote_parcel_add_number(parcel, count);
  for (size_t i = 0; i < count; i++) {
    mote_parcel_add_string(parcel, names[i]);
  }
}

static void add_image(mote_text *parcel, parcel_images *met, const mote_image *image) {
  size_t index = 0;
  while (index < met->count && met->items[index] != image) {
    index++;
  }
  mote_parcel_add_number(parcel, image ? index + 1 : 0);
  if (image && index == met->count) {
    met->items[met->count++] = image;
    mote_parcel_add_number(parcel, image->content_id);
    mote_parcel_add_number(parcel, (uint64_t)image->width);
    mote_parcel_add_number(parcel, (uint64_t)image->height);
    mote_parcel_add_number(parcel, image->has_alpha);
    mote_parcel_add_block(parcel, image->pixels, pixel_bytes(image));
  }
}

static void add_parts(mote_text *parcel, const mote_model *model) {
  mote_arena arena = {0};
  parcel_images met = new_images(&arena, model->part_count);
  parcel->failed |= !met.items;
  ADD_ARRAY(parcel, model->parts, model->part_count); /* the reader replaces their pointers */
  for (size_t i = 0; met.items && i < model->part_count; i++) {
    add_image(parcel, &met, model->parts[i].texture);
    add_image(parcel, &met, model->parts[i].cut_texture);
    add_image(parcel, &met, model->parts[i].glow.image);
  }
  mote_arena_destroy(&arena);
}

static void add_track(mote_text *parcel, const mote_model_track *track) {
  ADD_ARRAY(parcel, track->keys, track->count);
  ADD_ARRAY(parcel, track->slopes, track->count);
  mote_parcel_add_number(parcel, track->stepped);
}

static void add_animations(mote_text *parcel, const mote_model *model) {
  add_names(parcel, model->mesh.animation_names, model->mesh.animation_count);
  for (size_t i = 0; i < model->mesh.animation_count; i++) {
    const mote_model_animation *animation = &model->animations[i];
    mote_parcel_add_block(parcel, &animation->duration, sizeof animation->duration);
    mote_parcel_add_number(parcel, animation->channel_count);
    for (size_t c = 0; c < animation->channel_count; c++) {
      mote_parcel_add_number(parcel, (uint64_t)animation->channels[c].bone);
      add_track(parcel, &animation->channels[c].position);
      add_track(parcel, &animation->channels[c].rotation);
      add_track(parcel, &animation->channels[c].scale);
    }
  }
}

void mote_parcel_add_model(mote_text *parcel, const mote_asset *asset) {
  const mote_model *model = &asset->model;
  const mote_mesh *mesh = &model->mesh;
  ADD_ARRAY(parcel, mesh->vertices, mesh->vertex_count);
  ADD_ARRAY(parcel, mesh->indices, mesh->index_count);
  add_parts(parcel, model);
  add_names(parcel, mesh->bone_names, mesh->bone_count);
  ADD_ARRAY(parcel, model->bones, mesh->bone_count);
  ADD_ARRAY(parcel, model->joints, model->joint_count);
  ADD_ARRAY(parcel, model->bindings, mesh->vertex_count);
  add_animations(parcel, model);
  mote_parcel_add_number(parcel, mesh->warning_count);
  for (size_t i = 0; i < mesh->warning_count; i++) {
    mote_parcel_add_string(parcel, mesh->warnings[i].message);
    mote_parcel_add_string(parcel, mesh->warnings[i].help);
    mote_parcel_add_number(parcel, mesh->warnings[i].uses);
  }
  mote_parcel_add_number(parcel, asset->source_count);
  for (size_t i = 0; i < asset->source_count; i++) {
    mote_parcel_add_string(parcel, asset->sources[i].path);
    mote_parcel_add_number(parcel, asset->sources[i].hash);
  }
}

/* ---- Reading ---- */

static void expect(mote_parcel_reader *reader, bool holds) { reader->damaged |= !holds; }

/* NULL if it is empty. */
static const void *read_array(mote_parcel_reader *reader, size_t item_size, size_t *count) {
  size_t size = 0;
  const void *items = mote_parcel_block(reader, &size);
  *count = size / item_size;
  return *count ? items : NULL;
}

/* If memory runs out, the count becomes 0. */
static void *new_list(mote_arena *arena, size_t item_size, size_t wanted, size_t *count) {
  void *items = mote_arena_array(arena, wanted + 1, item_size);
  *count = items ? wanted : 0;
  return items;
}

static const char *const *read_names(mote_parcel_reader *reader, mote_arena *arena, size_t *count) {
  const char **names = new_list(arena, sizeof *names, mote_parcel_count(reader), count);
  for (size_t i = 0; i < *count; i++) {
    names[i] = mote_parcel_string(reader);
  }
  return names;
}

static void read_geometry(mote_parcel_reader *reader, mote_mesh *mesh) {
  mesh->vertices = read_array(reader, sizeof *mesh->vertices, &mesh->vertex_count);
  mesh->indices = read_array(reader, sizeof *mesh->indices, &mesh->index_count);
  expect(reader, mesh->index_count % 3 == 0);
  for (size_t i = 0; i < mesh->index_count; i++) {
    expect(reader, mesh->indices[i] < mesh->vertex_count);
  }
}

static const mote_image *read_image(mote_parcel_reader *reader, mote_arena *arena,
                                    parcel_images *met) {
  size_t number = (size_t)mote_parcel_number(reader, met->count + 1), size = 0;
  if (number <= met->count) {
    return number ? met->items[number - 1] : NULL;
  }
  mote_image *image = MOTE_ARENA_NEW(arena, mote_image, 1);
  if (image) {
    image->content_id = mote_parcel_number(reader, UINT64_MAX);
    image->width = (int)mote_parcel_number(reader, MOTE_IMAGE_MAX_SIDE);
    image->height = (int)mote_parcel_number(reader, MOTE_IMAGE_MAX_SIDE);
    image->has_alpha = mote_parcel_number(reader, 1);
    image->pixels = mote_parcel_block(reader, &size);
    expect(reader, size > 0 && size == pixel_bytes(image));
    met->items[met->count++] = image;
  }
  return image;
}

static bool is_sampling(mote_filter filter, const mote_wrap wrap[2]) {
  return filter <= MOTE_FILTER_NEAREST && wrap[0] <= MOTE_WRAP_MIRROR &&
         wrap[1] <= MOTE_WRAP_MIRROR;
}

static void read_parts(mote_parcel_reader *reader, mote_arena *arena, mote_model *model) {
  size_t count = 0, indices = model->mesh.index_count;
  const mote_model_part *sent = read_array(reader, sizeof *sent, &count);
  parcel_images met = new_images(arena, count);
  mote_model_part *parts = new_list(arena, sizeof *parts, met.items ? count : 0, &count);
  for (size_t i = 0; i < count; i++) {
    mote_model_part part = sent[i];
    expect(reader, part.first_index <= indices && part.index_count <= indices - part.first_index);
    expect(reader, is_sampling(part.filter, part.wrap) && part.coverage <= MOTE_COVERAGE_BLEND &&
                       is_sampling(part.glow.filter, part.glow.wrap));
    part.texture = read_image(reader, arena, &met);
    part.cut_texture = read_image(reader, arena, &met);
    part.glow.image = read_image(reader, arena, &met);
    parts[i] = part;
  }
  model->parts = parts;
  model->part_count = count;
}

static void read_skeleton(mote_parcel_reader *reader, mote_arena *arena, mote_model *model) {
  size_t bones = 0, bindings = 0;
  model->mesh.bone_names = read_names(reader, arena, &model->mesh.bone_count);
  model->bones = read_array(reader, sizeof *model->bones, &bones);
  model->joints = read_array(reader, sizeof *model->joints, &model->joint_count);
  model->bindings = read_array(reader, sizeof *model->bindings, &bindings);
  expect(reader, bones == model->mesh.bone_count);
  expect(reader, bindings == 0 || bindings == model->mesh.vertex_count);
  for (size_t i = 0; i < bones; i++) {
    expect(reader, model->bones[i].parent < (int)i);
  }
  for (size_t i = 0; i < model->joint_count; i++) {
    expect(reader, (size_t)model->joints[i].bone < bones);
  }
  for (size_t i = 0; i < 4 * bindings; i++) {
    expect(reader, model->bindings[i / 4].joints[i % 4] < model->joint_count);
  }
}

static mote_model_track read_track(mote_parcel_reader *reader) {
  mote_model_track track = {0};
  size_t slopes = 0;
  track.keys = read_array(reader, sizeof *track.keys, &track.count);
  track.slopes = read_array(reader, sizeof *track.slopes, &slopes);
  track.stepped = mote_parcel_number(reader, 1);
  expect(reader, slopes == 0 || slopes == track.count);
  return track;
}

static mote_model_animation read_animation(mote_parcel_reader *reader, mote_arena *arena,
                                           size_t bones) {
  size_t count = 0;
  const float *duration = read_array(reader, sizeof *duration, &count);
  mote_model_channel *channels =
      new_list(arena, sizeof *channels, mote_parcel_count(reader), &count);
  for (size_t i = 0; i < count; i++) {
    channels[i].bone = (int)mote_parcel_number(reader, INT32_MAX);
    expect(reader, (size_t)channels[i].bone < bones);
    channels[i].position = read_track(reader);
    channels[i].rotation = read_track(reader);
    channels[i].scale = read_track(reader);
  }
  return (mote_model_animation){duration ? *duration : 0, channels, count};
}

static void read_animations(mote_parcel_reader *reader, mote_arena *arena, mote_model *model) {
  size_t *count = &model->mesh.animation_count;
  model->mesh.animation_names = read_names(reader, arena, count);
  mote_model_animation *animations = new_list(arena, sizeof *animations, *count, count);
  for (size_t i = 0; i < *count; i++) {
    animations[i] = read_animation(reader, arena, model->mesh.bone_count);
  }
  model->animations = animations;
}

static void read_warnings(mote_parcel_reader *reader, mote_arena *arena, mote_mesh *mesh) {
  mote_mesh_warning *warnings =
      new_list(arena, sizeof *warnings, mote_parcel_count(reader), &mesh->warning_count);
  for (size_t i = 0; i < mesh->warning_count; i++) {
    warnings[i].message = mote_parcel_string(reader);
    warnings[i].help = mote_parcel_string(reader);
    warnings[i].uses = (unsigned)mote_parcel_number(reader, UINT32_MAX);
  }
  mesh->warnings = warnings;
}

static void read_sources(mote_parcel_reader *reader, mote_asset *asset) {
  mote_asset_source *sources =
      new_list(&asset->arena, sizeof *sources, mote_parcel_count(reader), &asset->source_count);
  for (size_t i = 0; i < asset->source_count; i++) {
    sources[i].path = mote_parcel_string(reader);
    sources[i].hash = mote_parcel_number(reader, UINT64_MAX);
  }
  asset->sources = sources;
}

void mote_parcel_model(mote_parcel_reader *reader, mote_asset *asset) {
  mote_model *model = &asset->model;
  read_geometry(reader, &model->mesh);
  read_parts(reader, &asset->arena, model);
  read_skeleton(reader, &asset->arena, model);
  read_animations(reader, &asset->arena, model);
  read_warnings(reader, &asset->arena, &model->mesh);
  read_sources(reader, asset);
}
