/* Gathers pieces into batches without changing the picture.
 *
 * Each piece in turn looks back through the batches so far. It passes those whose order with it
 * cannot matter, since their blends commute or they are elsewhere on the screen, and joins the
 * first that it meets with its material. Their items then usually adjoin, and need no copy. */
#include "sim/footprint.h"

#include <string.h>

/* These keep the work for a piece bounded: batches looked at, and pieces looked at in them. */
enum { FURTHEST_LOOK_BACK = 256, MOST_PIECES_COMPARED = 128 };

enum { BUCKET_BITS = 7 };

/* libmote_gl copies the scene's depth once, when it is first read. Solid particles that came before
 * are in that copy and later ones are not, so wherever they are, they must stay on their side. */
enum { EARLY_SOLID = 1, LATE_SOLID = 2, READS_DEPTH = 4, FIRST_TO_READ_DEPTH = 8 };

/* A batch in the making. */
typedef struct group {
  mote_footprint print; /* round all its pieces */
  uint64_t key;         /* equal for pieces that may share a batch */
  size_t count;         /* of their items */
  uint32_t first, last;
  uint32_t kin; /* the last open group before it whose key is in the same bucket, plus one */
  uint8_t commutes, roles;
  bool is_open;
  bool is_scattered; /* its pieces' items do not follow each other in memory */
} group;

typedef struct merger {
  const mote_kernels *kernels;
  const mote_piece *const *pieces;
  uint32_t *next; /* for each piece, the one after it in its group, or 0 */
  group *groups;
  mote_footprint *prints; /* for each piece */
  size_t group_count, layer_start;
  size_t last_early_solid, first_reader; /* groups with those roles */
  uint32_t buckets[1 << BUCKET_BITS];    /* the last open group with such a key, plus one */
  bool across_emitters, uses_screen, depth_was_read;
} merger;

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static uint64_t id_of(const mote_texture *texture) { return texture ? texture->id : 0; }

static bool same_sampler(const mote_sampler *a, const mote_sampler *b) {
  return !a || !b ? a == b
                  : id_of(a->texture) == id_of(b->texture) && a->wrap[0] == b->wrap[0] &&
                        a->wrap[1] == b->wrap[1];
}

static bool same_shader(const mote_shader *a, const mote_shader *b) {
  bool same = a && b && a->id == b->id && a->sampler_count == b->sampler_count &&
              a->number_count == b->number_count && a->value_count == b->value_count;
  for (int i = 0; same && i < a->sampler_count; i++) {
    same = same_sampler(a->samplers[i], b->samplers[i]);
  }
  return same || a == b;
}

static bool same_mesh(const mote_material *a, const mote_material *b) {
  return a->kind != MOTE_BATCH_MESHES ||
         (strcmp(a->mesh_path, b->mesh_path) == 0 &&
          (a->mesh && b->mesh ? a->mesh->content_id == b->mesh->content_id : a->mesh == b->mesh));
}

/* All but the numbers, which can differ between instances of one emitter. */
static bool same_surface(const mote_material *a, const mote_material *b) {
  return a->kind == b->kind && id_of(a->texture) == id_of(b->texture) && a->blend == b->blend &&
         a->facing == b->facing && a->frame_count == b->frame_count &&
         a->frame_blend == b->frame_blend && a->frame_loop == b->frame_loop &&
         a->repeat == b->repeat && a->has_extras == b->has_extras && a->sides == b->sides &&
         a->row_length == b->row_length && a->row_frames == b->row_frames && same_mesh(a, b) &&
         same_shader(a->shader, b->shader);
}

static bool may_share(const mote_piece *a, const mote_piece *b) {
  const mote_material *x = &a->material, *y = &b->material;
  bool one_surface = a->batch.effect == b->batch.effect && a->batch.emitter == b->batch.emitter &&
                     x->kind == y->kind && x->texture == y->texture && x->shader == y->shader &&
                     x->repeat == y->repeat;
  return (one_surface || same_surface(x, y)) && mote_same_numbers(x, y) &&
         (!x->shader || !x->shader->number_count ||
          memcmp(x->numbers, y->numbers, (size_t)x->shader->number_count * sizeof(float)) == 0);
}

static uint64_t key_of(const merger *m, const mote_piece *piece) {
  return m->across_emitters
             ? id_of(piece->material.texture) + piece->material.blend
             : (uint64_t)(uintptr_t)piece->batch.effect << 16 ^ (uint64_t)piece->batch.emitter;
}

static uint8_t commutes_of(const mote_material *material) {
  return material->distortion == 0 && mote_blend_commutes(material->blend)
             ? (uint8_t)material->blend
             : 0;
}

static uint8_t roles_of(merger *m, const mote_material *material) {
  unsigned roles = 0;
  if (material->softness > 0 || (material->shader && material->shader->reads_gap)) {
    roles = m->depth_was_read ? READS_DEPTH : READS_DEPTH | FIRST_TO_READ_DEPTH;
    m->depth_was_read = true;
  }
  if (material->blend == MOTE_BLEND_OPAQUE) {
    roles |= m->depth_was_read ? LATE_SOLID : EARLY_SOLID;
  }
  return (uint8_t)roles;
}

static bool overlaps(const merger *m, const group *g, mote_footprint print, int *allowance) {
  uint32_t i = g->first;
  do {
    if (--*allowance < 0 || mote_footprints_meet(m->prints[i], print)) {
      return true;
    }
  } while ((i = m->next[i]));
  return false;
}

MOTE_INLINE bool blocks(const merger *m, const group *g, const group *alone, int *allowance) {
  return mote_footprints_meet(g->print, alone->print) &&
         !(g->commutes && g->commutes == alone->commutes) &&
         overlaps(m, g, alone->print, allowance);
}

/* The first group that a piece could reach, if nothing else were in its way. */
static size_t earliest_group(const merger *m, unsigned roles) {
  size_t earliest = m->group_count > FURTHEST_LOOK_BACK ? m->group_count - FURTHEST_LOOK_BACK : 0;
  earliest = larger(earliest, m->layer_start);
  earliest = larger(earliest, roles & READS_DEPTH ? m->last_early_solid : 0);
  return larger(earliest, roles & LATE_SOLID ? m->first_reader : 0);
}

/* The last group that a piece can join, or the count if there is none. `alone` is the group that
 * it would make by itself. */
static size_t find_group(const merger *m, const group *alone) {
  int allowance = MOST_PIECES_COMPARED;
  const mote_piece *piece = m->pieces[alone->first];
  size_t passed = m->group_count, earliest = earliest_group(m, alone->roles);
  for (size_t link = alone->kin; link > earliest; link = m->groups[link - 1].kin) {
    const group *g = &m->groups[link - 1];
    for (; passed > link; passed--) {
      if (blocks(m, &m->groups[passed - 1], alone, &allowance)) {
        return m->group_count;
      }
    }
    /* Haze bends what earlier batches drew, but not what its own does. */
    if (g->key == alone->key && may_share(m->pieces[g->first], piece) &&
        (piece->material.distortion == 0 || !blocks(m, g, alone, &allowance))) {
      return link - 1;
    }
  }
  return m->group_count;
}

/* Two more vertices join one strip to the next with triangles of no area. */
static size_t bridge_of(const mote_batch *batch) { return batch->kind == MOTE_BATCH_STRIP ? 2 : 0; }

static bool ends_at(const void *items, size_t bytes, const void *next) {
  return !items || (const char *)items + bytes == next;
}

static bool adjoin(const mote_batch *a, const mote_batch *b) {
  return !bridge_of(a) && ends_at(a->items, a->count * a->item_stride, b->items) &&
         ends_at(a->extras, a->count * a->extra_stride, b->extras) &&
         ends_at(a->values, a->count * a->value_stride, b->values);
}

static void place(merger *m, uint32_t index, const mote_eye *eye) {
  const mote_piece *piece = m->pieces[index];
  group alone = {.key = key_of(m, piece),
                 .count = piece->batch.count,
                 .first = index,
                 .last = index,
                 .commutes = commutes_of(&piece->material),
                 .roles = roles_of(m, &piece->material),
                 .is_open = piece->batch.count <= MOTE_LARGEST_MERGED_PIECE};
  if (index && piece->batch.layer != m->pieces[index - 1]->batch.layer) {
    m->layer_start = m->group_count;
  }
  alone.print = m->prints[index] = !m->uses_screen || !alone.is_open ? mote_whole_screen()
                                   : piece->has_print                ? piece->print
                                                      : mote_footprint_of(m->kernels, piece, eye);
  uint32_t *bucket = &m->buckets[alone.key * 0x9e3779b97f4a7c15u >> (64 - BUCKET_BITS)];
  alone.kin = *bucket;
  size_t at = alone.is_open ? find_group(m, &alone) : m->group_count;
  group *g = &m->groups[at];
  if (at == m->group_count) {
    m->group_count++;
    *g = alone;
    *bucket = alone.is_open ? (uint32_t)m->group_count : *bucket;
  } else {
    g->is_scattered |= !adjoin(&m->pieces[g->last]->batch, &piece->batch);
    g->count += piece->batch.count;
    m->next[g->last] = index;
    g->last = index;
    g->print = mote_footprint_round(g->print, alone.print);
  }
  m->next[index] = 0;
  m->last_early_solid = larger(m->last_early_solid, alone.roles & EARLY_SOLID ? at : 0);
  m->first_reader = alone.roles & FIRST_TO_READ_DEPTH ? at : m->first_reader;
}

static size_t bytes_to_gather(const merger *m) {
  size_t bytes = 0;
  for (const group *g = m->groups; g < m->groups + m->group_count; g++) {
    for (uint32_t i = g->first; g->is_scattered; i = m->next[i]) {
      const mote_batch *batch = &m->pieces[i]->batch;
      bytes +=
          (batch->count + bridge_of(batch)) *
          (batch->item_stride + (batch->extras ? batch->extra_stride : 0) + batch->value_stride);
      if (i == g->last) {
        break;
      }
    }
  }
  return bytes;
}

typedef enum part { ITEMS, EXTRAS, VALUES } part;

/* Copies one part of a group's pieces to `*room`, and returns where it begins. */
static const void *gather(const merger *m, const group *g, part which, size_t stride, char **room) {
  const char *start = *room;
  uint32_t i = g->first;
  do {
    const mote_batch *batch = &m->pieces[i]->batch;
    const void *from = which == ITEMS    ? batch->items
                       : which == EXTRAS ? batch->extras
                                         : batch->values;
    if (i != g->first && bridge_of(batch)) {
      memcpy(*room, *room - stride, stride);
      memcpy(*room + stride, from, stride);
      *room += 2 * stride;
    }
    memcpy(*room, from, batch->count * stride);
    *room += batch->count * stride;
  } while ((i = m->next[i]));
  return start;
}

static mote_batch batch_of(const merger *m, const group *g, char **room) {
  mote_batch batch = m->pieces[g->first]->batch;
  if (!g->is_scattered) {
    batch.count = g->count;
    return batch;
  }
  batch.items = gather(m, g, ITEMS, batch.item_stride, room);
  batch.count = (size_t)(*room - (const char *)batch.items) / batch.item_stride;
  batch.extras = batch.extras ? gather(m, g, EXTRAS, batch.extra_stride, room) : NULL;
  batch.values = batch.values ? gather(m, g, VALUES, batch.value_stride, room) : NULL;
  return batch;
}

static bool all_commute(const mote_piece *const *pieces, size_t count) {
  uint8_t first = commutes_of(&pieces[0]->material);
  size_t i = 1;
  while (i < count && commutes_of(&pieces[i]->material) == first) {
    i++;
  }
  return first && i == count;
}

bool mote_merge_pieces(mote_world *world, const mote_eye *eye, bool across_emitters) {
  mote_drawing *drawing = &world->drawing;
  mote_recycler *recycler = &world->recycler;
  size_t count = drawing->pieces.count;
  merger m = {.kernels = world->kernels,
              .pieces = drawing->pieces.items,
              .across_emitters = across_emitters};
  /* A camera that does not cull may not be the one that the host draws with. */
  m.uses_screen = drawing->used_footprints = eye->culls && !all_commute(m.pieces, count);
  /* How well pieces merge changes from frame to frame, so the room does not go by that: a steady
   * frame must not allocate. */
  size_t most = drawing->pieces.bytes / sizeof(void *);
  mote_array_reserve(recycler, &drawing->batches, most, sizeof(mote_batch));
  m.groups = mote_array_reserve(recycler, &drawing->groups, most,
                                sizeof *m.groups + sizeof *m.prints + sizeof *m.next);
  if (!m.groups) {
    return false;
  }
  m.prints = (mote_footprint *)(m.groups + count);
  m.next = (uint32_t *)(m.prints + count);
  for (uint32_t i = 0; i < count; i++) {
    place(&m, i, eye);
  }
  size_t bytes = bytes_to_gather(&m);
  bytes *= bytes > drawing->merged.bytes ? 2 : 1;
  char *room = mote_array_reserve(recycler, &drawing->merged, bytes, 1);
  mote_batch *batches =
      room ? MOTE_PUSH(recycler, &drawing->batches, mote_batch, m.group_count) : NULL;
  for (size_t i = 0; batches && i < m.group_count; i++) {
    batches[i] = batch_of(&m, &m.groups[i], &room);
  }
  return batches != NULL;
}
