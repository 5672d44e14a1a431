#include "ports/web/models/mesh_parcel.h"

#include "asset/image.h"

/* ---- Writing ---- */

static void add_names(mote_text *parcel, const char *const *names, size_t count) {
  mote_parcel_add_number(parcel, count);
  for (size_t i = 0; i < count; i++) {
    mote_parcel_add_string(parcel, names[i]);
  }
}

static void add_image(mote_text *parcel, const mote_image *image) {
  mote_parcel_add_number(parcel, image->content_id);
  mote_parcel_add_number(parcel, (uint64_t)image->width);
  mote_parcel_add_number(parcel, (uint64_t)image->height);
  mote_parcel_add_number(parcel, image->has_alpha);
  mote_parcel_add_block(parcel, image->pixels, (size_t)image->width * (size_t)image->height * 4);
}

/* An image goes as the number, from 1, of the first part that has it. */
static size_t first_wearer(const mote_mesh *mesh, const mote_image *image) {
  for (size_t i = 0; image && i < mesh->part_count; i++) {
    if (mesh->parts[i].image == image) {
      return i + 1;
    }
  }
  return 0;
}

static void add_sampling(mote_text *parcel, mote_filter filter, const mote_wrap wrap[2]) {
  mote_parcel_add_number(parcel, filter);
  mote_parcel_add_number(parcel, wrap[0]);
  mote_parcel_add_number(parcel, wrap[1]);
}

static void add_parts(mote_text *parcel, const mote_mesh *mesh) {
  mote_parcel_add_number(parcel, mesh->part_count);
  for (size_t i = 0; i < mesh->part_count; i++) {
    const mote_mesh_part *part = &mesh->parts[i];
    size_t wearer = first_wearer(mesh, part->image);
    mote_parcel_add_number(parcel, part->first_index);
    mote_parcel_add_number(parcel, part->index_count);
    add_sampling(parcel, part->filter, part->wrap);
    mote_parcel_add_number(parcel, wearer);
    if (wearer == i + 1) {
      add_image(parcel, part->image);
    }
  }
  mote_parcel_add_number(parcel, first_wearer(mesh, mesh->image));
  add_sampling(parcel, mesh->filter, mesh->wrap);
  mote_parcel_add_number(parcel, mesh->two_sided);
}

void mote_parcel_add_mesh(mote_text *parcel, const mote_asset *asset) {
  const mote_mesh *mesh = &asset->model.mesh;
  mote_parcel_add_number(parcel, mesh->content_id);
  mote_parcel_add_block(parcel, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
  mote_parcel_add_block(parcel, mesh->indices, mesh->index_count * sizeof *mesh->indices);
  add_names(parcel, mesh->animation_names, mesh->animation_count);
  add_names(parcel, mesh->bone_names, mesh->bone_count);
  add_parts(parcel, mesh);
  mote_parcel_add_number(parcel, mesh->warning_count);
  for (size_t i = 0; i < mesh->warning_count; i++) {
    mote_parcel_add_string(parcel, mesh->warnings[i].message);
    mote_parcel_add_string(parcel, mesh->warnings[i].help);
    mote_parcel_add_number(parcel, mesh->warnings[i].uses);
  }
  add_names(parcel, mesh->other_paths, mesh->other_path_count);
  for (size_t i = 0; i < asset->source_count; i++) {
    mote_parcel_add_number(parcel, asset->sources[i].hash);
  }
}

/* ---- Reading ---- */

/* Reads a count, and makes room for that many. If memory runs out, the count is 0. */
static void *new_list(mote_parcel_reader *reader, mote_arena *arena, size_t item_size,
                      size_t *count) {
  size_t wanted = mote_parcel_count(reader);
  void *items = mote_arena_array(arena, wanted + 1, item_size);
  *count = items ? wanted : 0;
  return items;
}

static const char *const *read_names(mote_parcel_reader *reader, mote_arena *arena, size_t *count) {
  const char **names = new_list(reader, arena, sizeof *names, count);
  for (size_t i = 0; i < *count; i++) {
    names[i] = mote_parcel_string(reader);
  }
  return names;
}

static const mote_image *read_image(mote_parcel_reader *reader, mote_arena *arena) {
  mote_image *image = MOTE_ARENA_NEW(arena, mote_image, 1);
  if (image) {
    size_t size = 0;
    image->content_id = mote_parcel_number(reader, UINT64_MAX);
    image->width = (int)mote_parcel_number(reader, MOTE_IMAGE_MAX_SIDE);
    image->height = (int)mote_parcel_number(reader, MOTE_IMAGE_MAX_SIDE);
    image->has_alpha = mote_parcel_number(reader, 1);
    image->pixels = mote_parcel_block(reader, &size);
    reader->damaged |= size == 0 || size != (size_t)image->width * (size_t)image->height * 4;
  }
  return image;
}

static void read_sampling(mote_parcel_reader *reader, mote_filter *filter, mote_wrap wrap[2]) {
  *filter = (mote_filter)mote_parcel_number(reader, MOTE_FILTER_NEAREST);
  wrap[0] = (mote_wrap)mote_parcel_number(reader, MOTE_WRAP_MIRROR);
  wrap[1] = (mote_wrap)mote_parcel_number(reader, MOTE_WRAP_MIRROR);
}

static void read_geometry(mote_parcel_reader *reader, mote_mesh *mesh) {
  size_t size = 0;
  mesh->content_id = mote_parcel_number(reader, UINT64_MAX);
  mesh->vertices = mote_parcel_block(reader, &size);
  mesh->vertex_count = size / sizeof *mesh->vertices;
  mesh->indices = mote_parcel_block(reader, &size);
  mesh->index_count = size / sizeof *mesh->indices;
  reader->damaged |= mesh->index_count == 0 || mesh->index_count % 3 != 0;
  for (size_t i = 0; i < mesh->index_count; i++) {
    reader->damaged |= mesh->indices[i] >= mesh->vertex_count;
  }
}

static void read_parts(mote_parcel_reader *reader, mote_arena *arena, mote_mesh *mesh) {
  mote_mesh_part *parts = new_list(reader, arena, sizeof *parts, &mesh->part_count);
  for (size_t i = 0; i < mesh->part_count; i++) {
    mote_mesh_part *part = &parts[i];
    part->first_index = (size_t)mote_parcel_number(reader, mesh->index_count);
    part->index_count = (size_t)mote_parcel_number(reader, mesh->index_count - part->first_index);
    read_sampling(reader, &part->filter, part->wrap);
    size_t wearer = (size_t)mote_parcel_number(reader, i + 1);
    if (wearer) {
      part->image = wearer == i + 1 ? read_image(reader, arena) : parts[wearer - 1].image;
    }
  }
  size_t wearer = (size_t)mote_parcel_number(reader, mesh->part_count);
  mesh->parts = parts;
  mesh->image = wearer ? parts[wearer - 1].image : NULL;
  read_sampling(reader, &mesh->filter, mesh->wrap);
  mesh->two_sided = mote_parcel_number(reader, 1);
}

static void read_warnings(mote_parcel_reader *reader, mote_arena *arena, mote_mesh *mesh) {
  mote_mesh_warning *warnings = new_list(reader, arena, sizeof *warnings, &mesh->warning_count);
  for (size_t i = 0; i < mesh->warning_count; i++) {
    warnings[i].message = mote_parcel_string(reader);
    warnings[i].help = mote_parcel_string(reader);
    warnings[i].uses = (unsigned)mote_parcel_number(reader, UINT32_MAX);
  }
  mesh->warnings = warnings;
}

static void read_sources(mote_parcel_reader *reader, mote_asset *asset) {
  mote_mesh *mesh = &asset->model.mesh;
  mesh->other_paths = read_names(reader, &asset->arena, &mesh->other_path_count);
  mote_asset_source *sources =
      MOTE_ARENA_NEW(&asset->arena, mote_asset_source, mesh->other_path_count + 1);
  asset->sources = sources;
  asset->source_count = sources ? mesh->other_path_count : 0;
  for (size_t i = 0; i < asset->source_count; i++) {
    sources[i] = (mote_asset_source){mesh->other_paths[i], mote_parcel_number(reader, UINT64_MAX)};
  }
}

void mote_parcel_mesh(mote_parcel_reader *reader, mote_asset *asset) {
  mote_mesh *mesh = &asset->model.mesh;
  mesh->owner = mote_asset_owner_of(asset);
  read_geometry(reader, mesh);
  mesh->animation_names = read_names(reader, &asset->arena, &mesh->animation_count);
  mesh->bone_names = read_names(reader, &asset->arena, &mesh->bone_count);
  read_parts(reader, &asset->arena, mesh);
  read_warnings(reader, &asset->arena, mesh);
  read_sources(reader, asset);
}
