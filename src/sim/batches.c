/* Builds one camera's batches: instances far to near, and each one's emitters in order. */
#include "base/maths.h"
#include "sim/drawing.h"

/* More sprites than this will have left the cache before the host reads them. */
enum { SPRITES_IN_CACHE = 1 << 19 };
enum { GATHER_AHEAD = 24 };

/* The arrays can move while they grow, so pointers are filled in at the end. */
typedef struct batch_record {
  mote_batch batch;
  mote_material material;
  size_t first, first_extra;
  bool has_extras;
} batch_record;

typedef struct builder {
  mote_world *world;
  mote_drawing *drawing;
  mote_eye eye;
  batch_record open;
  bool is_open;
} builder;

static mote_facing facing_of(const mote_pass *pass) {
  static const mote_facing facings[] = {[MOTE_FACE_CAMERA] = MOTE_FACING_CAMERA,
                                        [MOTE_FACE_UPRIGHT] = MOTE_FACING_UPRIGHT,
                                        [MOTE_FACE_GROUND] = MOTE_FACING_GROUND,
                                        [MOTE_FACE_EMITTER] = MOTE_FACING_ORIENTED,
                                        [MOTE_FACE_VELOCITY] = MOTE_FACING_VELOCITY};
  return pass->plan->oriented ? MOTE_FACING_ORIENTED : facings[pass->def->facing];
}

static float setting(const mote_pass *pass, const mote_value *value) {
  return (float)mote_value_uniform(value, &pass->node->uniforms);
}

static void read_numbers(const mote_pass *pass, mote_material *material) {
  const mote_emitter *def = pass->def;
  material->pivot[0] = setting(pass, &def->pivot.part[0]);
  material->pivot[1] = setting(pass, &def->pivot.part[1]);
  material->stretch = setting(pass, &def->stretch);
  material->softness = setting(pass, &def->softness);
  material->near_fade = setting(pass, &def->near_fade);
  material->depth_offset = setting(pass, &def->depth_offset);
  material->lit = setting(pass, &def->lit);
  material->distortion = setting(pass, &def->distortion);
}

static bool same_numbers(const mote_material *a, const mote_material *b) {
  return a->pivot[0] == b->pivot[0] && a->pivot[1] == b->pivot[1] && a->stretch == b->stretch &&
         a->softness == b->softness && a->near_fade == b->near_fade &&
         a->depth_offset == b->depth_offset && a->lit == b->lit && a->distortion == b->distortion;
}

static void open_batch(builder *b, const mote_pass *pass, bool trails) {
  const mote_emitter *def = pass->def;
  const mote_flipbook *flipbook = def->flipbook;
  bool is_strip = trails || def->ribbon;
  b->is_open = true;
  b->open = (batch_record){
      .batch = {.kind = is_strip         ? MOTE_BATCH_STRIP
                        : def->mesh.path ? MOTE_BATCH_MESHES
                                         : MOTE_BATCH_SPRITES,
                .effect = pass->instance->effect,
                .emitter = pass->index,
                .item_stride = is_strip ? sizeof(mote_strip_vertex) : sizeof(mote_sprite),
                .extra_stride = sizeof(mote_sprite_extra)},
      .material = {.texture = trails ? def->trail->texture : def->texture,
                   .blend = def->blend,
                   .frame_count = 1},
      .first = is_strip ? b->drawing->vertices.count : b->drawing->sprites.count,
      .first_extra = b->drawing->extras.count,
      .has_extras = !is_strip && pass->plan->has_extras};
  mote_material *material = &b->open.material;
  read_numbers(pass, material);
  if (is_strip) {
    material->repeat = !trails && !(mote_value_is(&def->ribbon->tile, 0) &&
                                    mote_value_is(&def->ribbon->scroll, 0));
    return;
  }
  material->mesh_path = def->mesh.path;
  material->mesh = def->mesh.mesh;
  material->facing = facing_of(pass);
  material->frame_count = pass->plan->frame_count;
  material->frame_blend = flipbook && flipbook->blend;
  material->frame_loop = flipbook && (flipbook->loop || !flipbook->has_fps);
}

/* Sprites that will be reordered are written aside first. */
static bool is_reordered(const mote_emitter *def) {
  return def->sort == MOTE_SORT_DEPTH || def->sort == MOTE_SORT_OLDEST_ON_TOP;
}

typedef struct writing {
  const mote_pass *pass;
  mote_sprite *sprites;
  mote_sprite_extra *extras;
  bool stream;
  const mote_eye *eye;
  float *nearness; /* NULL unless they will be sorted by depth */
} writing;

static void write_block(void *context, mote_block *block, size_t first, mote_scratch *scratch) {
  const writing *w = context;
  const mote_kernels *kernels = w->pass->world->kernels;
  if (w->pass->plan->plain && !w->pass->state->has_brief) {
    kernels->draw_plain(w->pass, block, scratch, w->sprites + first, w->stream);
  } else {
    mote_appearance look;
    kernels->look(w->pass, block, MOTE_WITH_STYLE, scratch, &look);
    kernels->write(&look, block->count, w->sprites + first, w->extras ? w->extras + first : NULL,
                   w->stream);
  }
  if (w->nearness) {
    const mote_eye eye = *w->eye;
    for (size_t i = first, end = first + (size_t)block->count; i < end; i++) {
      w->nearness[i] = mote_nearness(&eye, w->sprites[i].position);
    }
  }
}

static bool make_room(builder *b, mote_array *sprites, mote_array *extras, size_t count,
                      writing *w) {
  mote_recycler *recycler = &b->world->recycler;
  w->sprites = mote_array_reserve(recycler, sprites, count, sizeof *w->sprites);
  w->extras =
      b->open.has_extras ? mote_array_reserve(recycler, extras, count, sizeof *w->extras) : NULL;
  if (!w->sprites || (b->open.has_extras && !w->extras)) {
    return false;
  }
  sprites->count += count;
  extras->count += w->extras ? count : 0;
  return true;
}

static void add_sprites(builder *b, const mote_pass *pass, const mote_store *pool) {
  mote_drawing *drawing = b->drawing;
  bool aside = is_reordered(pass->def);
  writing w = {.pass = pass, .eye = &b->eye, .stream = !aside && pool->count > SPRITES_IN_CACHE};
  if (pool->count && pass->def->sort == MOTE_SORT_DEPTH) {
    drawing->nearness.count = drawing->unsorted.count;
    w.nearness =
        mote_array_reserve(&b->world->recycler, &drawing->nearness, pool->count, sizeof(float));
    if (!w.nearness) {
      return;
    }
  }
  if (pool->count &&
      make_room(b, aside ? &drawing->unsorted : &drawing->sprites,
                aside ? &drawing->unsorted_extras : &drawing->extras, pool->count, &w)) {
    mote_for_blocks(b->world, pool, true, write_block, &w);
  }
}

static void reorder(builder *b, bool by_depth) {
  mote_drawing *drawing = b->drawing;
  const mote_sprite *sprites = drawing->unsorted.items;
  const mote_sprite_extra *extras = drawing->unsorted_extras.items;
  size_t count = drawing->unsorted.count;
  writing to;
  drawing->unsorted.count = drawing->unsorted_extras.count = 0;
  if (!count || !make_room(b, &drawing->sprites, &drawing->extras, count, &to)) {
    return;
  }
  const uint32_t *order =
      by_depth ? mote_sort_by_depth(b->world, drawing->nearness.items, count) : NULL;
  for (size_t i = 0; i < count; i++) {
    size_t from = order ? order[i] : count - 1 - i;
    if (order && i + GATHER_AHEAD < count) {
      __builtin_prefetch(&sprites[order[i + GATHER_AHEAD]]);
    }
    to.sprites[i] = sprites[from];
    if (to.extras) {
      to.extras[i] = extras[from];
    }
  }
}

static void close_batch(builder *b) {
  mote_batch *batch = &b->open.batch;
  if (!b->is_open) {
    return;
  }
  b->is_open = false;
  reorder(b, batch->effect->emitters[batch->emitter].sort == MOTE_SORT_DEPTH);
  batch->count =
      (batch->kind == MOTE_BATCH_STRIP ? b->drawing->vertices.count : b->drawing->sprites.count) -
      b->open.first;
  batch_record *record =
      batch->count ? MOTE_PUSH(&b->world->recycler, &b->drawing->batches, batch_record, 1) : NULL;
  if (record) {
    *record = b->open;
  }
}

static void add_emitter(builder *b, mote_instance_state *instance, int emitter, bool trails) {
  mote_emitter_state *state = &instance->emitters[emitter];
  if (!instance->started) {
    mote_start_instance(b->world, instance);
  }
  if (state->hidden || !(trails ? state->trails.live : state->pool.count + state->unshown.count)) {
    return;
  }
  double began = mote_world_now(b->world);
  mote_pass pass;
  mote_pose pose;
  mote_pass_begin_drawn(&pass, b->world, instance, emitter, &pose);
  if (mote_pass_visible(&pass, &b->eye)) {
    mote_material material;
    read_numbers(&pass, &material);
    if (!b->is_open || !same_numbers(&material, &b->open.material)) {
      close_batch(b);
      open_batch(b, &pass, trails);
    }
    if (trails) {
      mote_draw_trails(&pass, &b->eye, b->open.first);
    } else if (pass.def->ribbon) {
      mote_draw_ribbon(&pass, &b->eye, b->open.first);
    } else {
      add_sprites(b, &pass, &state->unshown);
      add_sprites(b, &pass, &state->pool);
    }
  }
  if (b->world->def.clock) {
    state->build_seconds += mote_world_now(b->world) - began;
  }
}

/* Instances of one effect. The cost of sorting a shared batch is put down to the first. */
static void add_instances(builder *b, mote_instance_state *const *instances, size_t count) {
  const mote_effect *effect = instances[0]->effect;
  for (int emitter = 0; emitter < effect->emitter_count; emitter++) {
    for (int trails = effect->emitters[emitter].trail ? 1 : 0; trails >= 0; trails--) {
      for (size_t i = 0; i < count; i++) {
        if (i + 2 < count && emitter == 0) {
          mote_prefetch_instances(instances[i + 1], instances[i + 2]);
        }
        add_emitter(b, instances[i], emitter, trails);
      }
      double began = mote_world_now(b->world);
      close_batch(b);
      instances[0]->emitters[emitter].build_seconds += mote_world_now(b->world) - began;
    }
  }
}

/* Far to near, unless all are of one effect and will share their batches anyway. */
static mote_instance_state **list_instances(builder *b, bool merge, bool *one_effect) {
  mote_world *world = b->world;
  const mote_instance_slot *slots = world->slots.items;
  mote_instance_state **instances =
      mote_array_reserve(&world->recycler, &b->drawing->order, 2 * world->instance_count,
                         sizeof(mote_instance_state *));
  b->drawing->nearness.count = 0;
  float *nearness = mote_array_reserve(&world->recycler, &b->drawing->nearness,
                                       world->instance_count, sizeof(float));
  const mote_effect *effect = NULL;
  size_t count = 0;
  *one_effect = merge;
  if (!instances || !nearness) {
    return NULL;
  }
  for (size_t i = 0; i < world->slots.count; i++) {
    if (slots[i].instance) {
      *one_effect &= !effect || slots[i].effect == effect;
      effect = slots[i].effect;
      instances[count++] = slots[i].instance;
    }
  }
  if (*one_effect) {
    return instances;
  }
  for (size_t i = 0; i < count; i++) {
    nearness[i] = mote_nearness(&b->eye, instances[i]->def.transform.position);
  }
  const uint32_t *order = mote_sort_by_depth(world, nearness, count);
  for (size_t i = 0; order && i < count; i++) {
    instances[count + i] = instances[order[i]];
  }
  return order ? instances + count : instances;
}

static void point_into_arrays(mote_drawing *drawing) {
  batch_record *records = drawing->batches.items;
  for (size_t i = 0; i < drawing->batches.count; i++) {
    mote_batch *batch = &records[i].batch;
    const mote_array *items =
        batch->kind == MOTE_BATCH_STRIP ? &drawing->vertices : &drawing->sprites;
    batch->material = &records[i].material;
    batch->items = (const char *)items->items + records[i].first * batch->item_stride;
    if (records[i].has_extras) {
      batch->extras = (const mote_sprite_extra *)drawing->extras.items + records[i].first_extra;
    }
  }
}

size_t mote_world_build_batches(mote_world *world, const mote_camera *given) {
  mote_camera camera = mote_default_camera();
  if (given) {
    mote_copy_struct(&camera, sizeof camera, given, given->struct_size);
  }
  mote_float_mode mode = mote_float_mode_enter();
  mote_drawing *drawing = &world->drawing;
  builder b = {.world = world, .drawing = drawing, .eye = mote_eye_of(&camera)};
  drawing->batches.count = drawing->sprites.count = drawing->extras.count =
      drawing->vertices.count = 0;
  bool one_effect = false;
  mote_instance_state *const *instances =
      world->instance_count ? list_instances(&b, camera.merge, &one_effect) : NULL;
  for (size_t first = 0, end = 1; instances && first < world->instance_count; first = end++) {
    end = one_effect ? world->instance_count : end;
    while (camera.merge && end < world->instance_count &&
           instances[end]->effect == instances[first]->effect) {
      end++;
    }
    add_instances(&b, instances + first, end - first);
  }
  point_into_arrays(drawing);
  mote_float_mode_leave(mode);
  return drawing->batches.count;
}

size_t mote_world_batch_count(const mote_world *world) { return world->drawing.batches.count; }

const mote_batch *mote_world_batch(const mote_world *world, size_t index) {
  const batch_record *records = world->drawing.batches.items;
  return index < world->drawing.batches.count ? &records[index].batch : NULL;
}
