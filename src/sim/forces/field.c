#include "base/quad.h"
#include "effect/load/loader.h"
#include "effect/vector_field.h"
#include "sim/kernels/force.h"

typedef struct field {
  const mote_vector_field *file;
  mote_value3 size, center;
  mote_value strength;
  unsigned mode, up;
  bool has_size;
} field;

enum { ACCELERATES, CARRIES };
enum { Y_UP, Z_UP };

static const mote_choice modes[] = {
    {"accelerate", "The vectors are accelerations, so particles gather speed and swing wide."},
    {"carry", "The vectors are velocities, added to a particle's own without accumulating."},
    {0}};

static const mote_choice ups[] = {{"y", "The file's axes are mote's."},
                                  {"z", "Y and Z change places, as for a file made for Unreal."},
                                  {0}};

static const mote_field rows[] = {
    {MOTE_FORCE_ROW(field, file, VECTOR_FIELD), .example = "\"wind.fga\"",
     .help = "The .fga file that holds the vectors."},
    {MOTE_FORCE_ROW(field, size, VECTOR), .initial = {2, 2, 2}, MOTE_LENGTH,
     .flags = MOTE_FIELD_LONE | MOTE_FIELD_NO_DEFAULT, MOTE_WHEN_ABSENT("the file's corners"),
     .help = "The full extents of the field's box, which is then centred on `center`. Along an "
             "axis of size 0 it has no end."},
    {MOTE_FORCE_ROW(field, center, VECTOR), MOTE_PLACE, .help = "Moves the box."},
    {MOTE_FORCE_ROW(field, strength, RANGE), MOTE_THROUGH_LIFE, .initial = {1},
     MOTE_SLIDER(-10, 10), .help = "The factor that turns the file's vectors into m/s², or m/s."},
    {MOTE_FORCE_ROW(field, mode, ENUM), .choices = modes, .help = "What the vectors do."},
    {MOTE_FORCE_ROW(field, up, ENUM), .choices = ups, .help = "The axis that is up in the file."},
};

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  (void)loader;
  ((field *)(void *)((mote_force *)object)->own)->has_size = mote_item_get(item, "size");
}

static bool acts_in(const void *own, mote_force_phase phase) {
  const field *keys = own;
  return keys->file && phase == (keys->mode == CARRIES ? MOTE_CARRY : MOTE_ACCELERATE);
}

/* Takes a vector from the file's axes to the force's, or back. */
static mote_vec3 turned(const field *own, mote_vec3 v) {
  return own->up == Z_UP ? mote_v3(v.x, v.z, v.y) : v;
}

/* Turns the keys into the box in the force's frame. */
static void fit_box(const field *own, mote_vec3 *center, mote_vec3 *size) {
  const mote_vector_field *file = own->file;
  if (!own->has_size) {
    mote_vec3 low = turned(own, mote_v3(file->low[0], file->low[1], file->low[2]));
    mote_vec3 high = turned(own, mote_v3(file->high[0], file->high[1], file->high[2]));
    *size = mote_v3_sub(high, low);
    *center = mote_v3_add(*center, mote_v3_mix(low, high, 0.5f));
  }
}

/* The field as it lies in the emitter's space in this step. */
typedef struct laid_field {
  const mote_vector_field *file;
  mote_frame to_box;    /* to the file's axes, in which the box runs from -0.5 to 0.5 */
  mote_frame from_file; /* for its vectors */
  mote_column_term strength;
} laid_field;

static float per_meter(float size) { return size > 1e-9f ? 1 / size : 0; }

static laid_field lay_field(const mote_acting *a) {
  const field *own = a->own;
  mote_vec3 center = mote_value3_uniform(&own->center, a->force->uniforms);
  mote_vec3 size = mote_value3_uniform(&own->size, a->force->uniforms);
  fit_box(own, &center, &size);
  mote_frame shrink = {.axis = {mote_v3(per_meter(size.x), 0, 0),
                                turned(own, mote_v3(0, per_meter(size.y), 0)),
                                turned(own, mote_v3(0, 0, per_meter(size.z)))}};
  shrink.origin = mote_frame_vector(&shrink, mote_v3_scale(center, -1));
  laid_field laid = {own->file, mote_frame_mul(&shrink, &a->force->inverse), a->force->frame,
                     force_term(a, &own->strength, 0)};
  mote_vec3 up = a->force->frame.axis[1];
  mote_vec3 depth = a->pass->def->flat ? mote_v3(0, 0, 0) : a->force->frame.axis[2];
  laid.from_file.axis[1] = own->up == Z_UP ? depth : up;
  laid.from_file.axis[2] = own->up == Z_UP ? up : depth;
  return laid;
}

/* Along one axis: the first of the two cells that each particle lies between, and how far on. */
WIDE_INLINE wf cell_before(wf in_box, int cells, float *share) {
  wf last = wf_set((float)(cells - 1));
  wf at =
      wf_clamp(wf_madd(in_box, wf_set((float)cells), wf_mul(last, wf_set(0.5f))), wf_set(0), last);
  wf first = wf_min(wf_floor(at), wf_set((float)(cells > 1 ? cells - 2 : 0)));
  wf_store(share, wf_sub(at, first));
  return first;
}

WIDE_INLINE mote_quad between(const float *first, int step, float share) {
  return mote_quad_mix(mote_quad_load(first), mote_quad_load(first + step), share);
}

/* The vectors at the places of the particles from `i` on, times their strength. */
static wv sample(const laid_field *laid, wv place, int i) {
  const int *cells = laid->file->cells;
  wv p = wv_frame_point(&laid->to_box, place);
  wf half = wf_set(0.5f);
  wm inside =
      wm_and(wm_and(wf_le(wf_abs(p.x), half), wf_le(wf_abs(p.y), half)), wf_le(wf_abs(p.z), half));
  if (!wm_any(inside)) {
    return wv_zero();
  }
  float share[3][WIDE_LANES];
  float found[3][WIDE_LANES];
  uint32_t index[WIDE_LANES];
  wf row = wf_madd(cell_before(p.z, cells[2], share[2]), wf_set((float)cells[1]),
                   cell_before(p.y, cells[1], share[1]));
  wi_store(index, wi_from_float(
                      wf_madd(row, wf_set((float)cells[0]), cell_before(p.x, cells[0], share[0]))));
  int x = cells[0] > 1 ? 3 : 0;
  int y = cells[1] > 1 ? 3 * cells[0] : 0;
  int z = cells[2] > 1 ? 3 * cells[0] * cells[1] : 0;
  for (int lane = 0; lane < WIDE_LANES; lane++) {
    const float *at = laid->file->vectors + 3 * (size_t)index[lane];
    float u = share[0][lane];
    float v = share[1][lane];
    mote_quad vector = mote_quad_mix(
        mote_quad_mix(between(at, x, u), between(at + y, x, u), v),
        mote_quad_mix(between(at + z, x, u), between(at + z + y, x, u), v), share[2][lane]);
    found[0][lane] = MOTE_QUAD_PART(vector, 0);
    found[1][lane] = MOTE_QUAD_PART(vector, 1);
    found[2][lane] = MOTE_QUAD_PART(vector, 2);
  }
  wv vectors = wv_frame_vector(&laid->from_file,
                               (wv){wf_load(found[0]), wf_load(found[1]), wf_load(found[2])});
  return wv_select(inside, wv_scale(vectors, term_load(laid->strength, i)), wv_zero());
}

static void accelerate(mote_acting a) {
  if (!acts_in(a.own, MOTE_ACCELERATE)) {
    return;
  }
  laid_field laid = lay_field(&a);
  EACH_VECTOR(i, a.count) { add_acceleration(&a, i, sample(&laid, middle_position(&a, i), i)); }
}

/* The field is read halfway along, or particles would spiral out of every whirl. */
static void carry(mote_acting a) {
  if (!acts_in(a.own, MOTE_CARRY)) {
    return;
  }
  laid_field laid = lay_field(&a);
  EACH_VECTOR(i, a.count) {
    wf time = wf_mul(term_load(a.seconds, i), term_load(a.pace, i));
    wv p = triple_load(a.position, i);
    wv middle = wv_along(p, sample(&laid, p, i), wf_mul(time, wf_set(0.5f)));
    triple_store(a.position, i, wv_along(p, sample(&laid, middle, i), time));
  }
}

static void outline(const mote_pen *pen, const void *given) {
  const field *own = given;
  mote_vec3 center = mote_pen_place(pen, &own->center);
  if (own->file) {
    mote_vec3 size = mote_pen_vector(pen, &own->size);
    fit_box(own, &center, &size);
    mote_pen_box(pen, center, size, &own->size);
  }
}

static mote_doubt lint(const void *given, const mote_emitter *emitter) {
  const float vast = 100; /* metres */
  const field *own = given;
  (void)emitter;
  if (!own->file) {
    return (mote_doubt){"type", MOTE_CODE_NO_EFFECT, "a field has no effect without a \"file\"",
                        "name one, as in \"file\": \"wind.fga\""};
  }
  for (int axis = 0; axis < 3 && !own->has_size; axis++) {
    if (own->file->high[axis] - own->file->low[axis] >= vast) {
      return (mote_doubt){
          "file", MOTE_CODE_SUSPICIOUS_UNITS,
          "this field is 100 m or more across, so its file may be in centimetres",
          "give it a \"size\" in metres; a file for Unreal also needs \"up\": \"z\""};
    }
  }
  return (mote_doubt){0};
}

MOTE_FORCE(field, "Moves particles by a grid of vectors from an .fga file.", MOTE_KEYS(rows),
           .keys.finish = finish, .kernel[MOTE_ACCELERATE] = accelerate,
           .kernel[MOTE_CARRY] = carry, .acts_in = acts_in, .cost = 6, .outline = outline,
           .lint = lint);
