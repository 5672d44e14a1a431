#include "effect/load/read.h"
#include "sim/shapes/shape.h"

typedef struct line {
  const mote_value3 *points; /* two or more */
  int point_count;
} line;

static const mote_field rows[] = {
    {MOTE_ROW_UNSTORED("points", POINTS, MOTE_FIELD_REQUIRED), .types = MOTE_OWN_ROW, MOTE_PLACE,
     .example = "[[-1, 0, 0], [1, 0, 0]]",
     .help = "Two or more points that the line passes through."},
};

static void finish(mote_loader *loader, const mote_item *item, void *object) {
  line *own = (void *)((mote_shape *)object)->own;
  const mote_item *list = mote_item_get(item, "points");
  if (!list) {
    return;
  }
  mote_reading reading = mote_reading_of(loader, &rows[0]);
  if (list->kind != MOTE_ITEM_LIST || list->count < 2 ||
      list->children[0]->kind == MOTE_ITEM_NUMBER) {
    mote_report_wrong_type(&reading, list, "a list of two or more vectors");
    return;
  }
  mote_value3 *points = MOTE_ARENA_NEW(&loader->effect->arena, mote_value3, (size_t)list->count);
  for (int i = 0; points && i < list->count; i++) {
    mote_parts parts = {0};
    bool read = mote_read_xyz(&reading, list->children[i], 0, &parts);
    for (int axis = 0; axis < 3 && (read || !mote_report_error_count(loader->report)); axis++) {
      mote_compile_value(&reading, list->children[i], parts.part[axis], &points[i].part[axis]);
    }
  }
  own->points = points;
  own->point_count = list->count;
}

/* A line's corners, each with the distance along it. */
typedef struct corner {
  mote_vec3 point;
  float distance;
} corner;

/* Leaves the corners in the scratch, or none when memory runs out. */
static void measure_line(const mote_pass *pass) {
  const line *own = (const void *)pass->def->shape.own;
  pass->scratch->shape.count = 0;
  corner *corners =
      MOTE_PUSH(&pass->world->recycler, &pass->scratch->shape, corner, (size_t)own->point_count);
  for (int i = 0; corners && i < own->point_count; i++) {
    mote_vec3 point = mote_value3_uniform(&own->points[i], &pass->node->uniforms);
    corners[i] = (corner){point, i ? corners[i - 1].distance +
                                         mote_v3_length(mote_v3_sub(point, corners[i - 1].point))
                                   : 0};
  }
}

static inline mote_shape_sample on_line(const mote_shape_birth *birth, const mote_shape_pick *p) {
  const corner *corners = birth->pass->scratch->shape.items;
  int count = (int)birth->pass->scratch->shape.count;
  if (!count) {
    return (mote_shape_sample){0};
  }
  bool closed = mote_v3_length(mote_v3_sub(corners[0].point, corners[count - 1].point)) == 0;
  float distance = (closed ? p->round : p->across) * corners[count - 1].distance;
  int low = 0;
  for (int high = count - 1; high - low > 1;) {
    int middle = (low + high) / 2;
    *(corners[middle].distance <= distance ? &low : &high) = middle;
  }
  const corner *from = &corners[low];
  float length = from[1].distance - from->distance;
  return (mote_shape_sample){
      .point = mote_v3_mix(from->point, from[1].point,
                           length > 0 ? (distance - from->distance) / length : 0)};
}

static void sample(const mote_pass *pass, mote_birth_queue *queue) {
  measure_line(pass);
  sample_each(pass, queue, on_line);
}

static void outline(const mote_pen *pen, const mote_emitter *emitter) {
  const line *own = (const void *)emitter->shape.own;
  for (int i = 0; i < own->point_count; i++) {
    mote_vec3 at = mote_pen_vector(pen, &own->points[i]);
    pen->grip(pen->user,
              &(mote_grip){MOTE_GRIP_PLACE, .list = "points", .index = i, .now = at, .from = at});
    if (i > 0) {
      mote_pen_line(pen, mote_pen_vector(pen, &own->points[i - 1]), at);
    }
  }
}

MOTE_SHAPE(line, "A path through `points`.", MOTE_KEYS(rows), .keys.finish = finish,
           .kernel = sample, .outline = outline);
