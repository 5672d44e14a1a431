/* To a mesh a particle is a ball, whose radius is the margin and a thin skin. The ball meets faces,
 * and edges as capsules, so no crack between two triangles is wide enough for it. The sums are
 * done in double precision, measured from where the ball starts. */
#include "sim/sweep.h"

typedef struct fine {
  double x, y, z;
} fine;

static inline fine fine_of(mote_vec3 v) { return (fine){v.x, v.y, v.z}; }
static inline fine sub(fine a, fine b) { return (fine){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline fine scale(fine a, double s) { return (fine){a.x * s, a.y * s, a.z * s}; }
static inline fine along(fine a, fine b, double s) { return sub(a, scale(b, -s)); }
static inline double dot(fine a, fine b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline mote_vec3 rounded(fine a) { return mote_v3((float)a.x, (float)a.y, (float)a.z); }

static inline fine cross(fine a, fine b) {
  return (fine){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline fine unit(fine a, fine fallback) {
  double length = sqrt(dot(a, a));
  return length > 1e-15 ? scale(a, 1 / length) : fallback;
}

static const fine zero = {0, 0, 0};

#define NEVER 2.0

/* To `point`, from the nearest place on the segment that starts at `a`. */
static fine from_segment(fine point, fine a, fine edge) {
  fine offset = sub(point, a);
  double reach = dot(offset, edge);
  double whole = dot(edge, edge);
  return reach <= 0 ? offset : along(offset, edge, reach >= whole ? -1 : -reach / whole);
}

/* When a path from the origin, which is outside the ball, enters it. */
static double enter_ball(fine path, fine center, double radius) {
  double closing = dot(center, path);
  fine aside = cross(center, path);
  double discriminant = radius * radius * dot(path, path) - dot(aside, aside);
  return closing > 0 && discriminant >= 0
             ? (dot(center, center) - radius * radius) / (closing + sqrt(discriminant))
             : NEVER;
}

/* The same for the side of a tube round a segment. */
static double enter_tube(fine path, fine a, fine edge, double radius) {
  double whole = dot(edge, edge);
  if (!(whole > 0)) {
    return NEVER;
  }
  double start = -dot(a, edge) / whole;
  double pace = dot(path, edge) / whole;
  double t = enter_ball(along(path, edge, -pace), along(a, edge, start), radius);
  return t >= 0 && start + pace * t >= 0 && start + pace * t <= 1 ? t : NEVER;
}

static inline double earlier(double a, double b) { return a < b ? a : b; }

mote_contact mote_meet_capsule(const mote_pass *pass, const mote_placed_collider *capsule,
                               const mote_sweep *sweep) {
  double radius = capsule->half[0];
  fine a = sub(fine_of(capsule->center), fine_of(sweep->from));
  fine edge = fine_of(capsule->axis[0]);
  fine path = sub(fine_of(sweep->to), fine_of(sweep->from));
  fine out = from_segment(zero, a, edge);
  double t = 0;
  if (dot(out, out) > radius * radius) {
    t = earlier(enter_tube(path, a, edge, radius),
                earlier(enter_ball(path, a, radius), enter_ball(path, along(a, edge, 1), radius)));
    if (!(t <= 1)) {
      return MOTE_MISS;
    }
    out = from_segment(scale(path, t), a, edge);
  } else {
    fine end = from_segment(path, a, edge);
    if (!(dot(out, path) < 0 || dot(end, end) < radius * radius)) {
      return MOTE_MISS;
    }
  }
  /* One that is on the very axis leaves sideways. */
  fine depthwise = pass->def->flat ? fine_of(mote_flat_normal(pass)) : (fine){0, 0, 1};
  fine normal = unit(out, unit(cross(depthwise, edge), (fine){0, 1, 0}));
  fine point = along(sub(along(fine_of(sweep->from), path, t), out), normal, radius);
  return (mote_contact){capsule, (float)t, rounded(point), rounded(normal)};
}

/* A ball on its way past the triangles of a mesh, and the first thing that it has met so far. */
typedef struct ball {
  const mote_placed_mesh *mesh;
  const mote_sweep *sweep;
  mote_vec3 from, flat;
  fine path;
  double radius;
  double slack; /* how deep it may sink unnoticed, so that rounding cannot stall it in a groove */
  bool met;     /* it has been moved out once in this step, which is enough in a tight spot */
  double fraction, depth;
  fine normal;
} ball;

/* Of two that it starts in, the deeper counts. */
static void note(ball *b, double fraction, double depth, fine normal) {
  fine flat = fine_of(b->flat);
  normal = along(normal, flat, -dot(normal, flat));
  if (dot(normal, normal) > 1e-8 &&
      (fraction < b->fraction || (fraction == b->fraction && depth > b->depth))) {
    b->fraction = fraction;
    b->depth = depth;
    b->normal = unit(normal, normal);
  }
}

/* `edges` go from each corner to the next, anticlockwise about `up`. */
typedef struct facet {
  fine corners[3], edges[3], up;
} facet;

static bool lies_over(const facet *f, fine point) {
  for (int i = 0; i < 3; i++) {
    if (dot(cross(f->edges[i], sub(point, f->corners[i])), f->up) < 0) {
      return false;
    }
  }
  return dot(f->up, f->up) > 0;
}

static fine from_rim(const facet *f, fine point) {
  fine nearest = from_segment(point, f->corners[0], f->edges[0]);
  for (int i = 1; i < 3; i++) {
    fine other = from_segment(point, f->corners[i], f->edges[i]);
    nearest = dot(other, other) < dot(nearest, nearest) ? other : nearest;
  }
  return nearest;
}

/* One that is born on a face belongs to the side that it is thrown to, or else falls from. */
static fine side_at_birth(const ball *b, fine up) {
  double thrown = dot(fine_of(b->sweep->start_velocity), up);
  return (thrown != 0 ? thrown < 0 : dot(b->path, up) > 0) ? scale(up, -1) : up;
}

/* Whether the ball starts in the triangle, `height` from its plane on the side of `normal`. */
static bool meet_at_start(ball *b, const facet *f, fine normal, double height) {
  fine out = lies_over(f, zero) ? scale(normal, height) : from_rim(f, zero);
  double distance = sqrt(dot(out, out));
  if (distance > b->radius) {
    return false;
  }
  bool on_it = distance < b->slack / 4 && !b->sweep->touching;
  normal = on_it ? side_at_birth(b, f->up) : unit(out, normal);
  /* A triangle is convex, so the ball gets no nearer to it than to this plane. */
  double rise = dot(b->path, normal);
  if (rise < -b->slack / 16 || (!b->met && distance + rise < b->radius - b->slack)) {
    note(b, 0, b->radius - dot(out, normal), normal);
  }
  return true;
}

static void meet_triangle(ball *b, const mote_triangle *triangle) {
  facet f;
  for (int i = 0; i < 3; i++) {
    f.corners[i] =
        sub(fine_of(mote_frame_point(&b->mesh->frame, triangle->corner[i])), fine_of(b->from));
  }
  for (int i = 0; i < 3; i++) {
    f.edges[i] = sub(f.corners[(i + 1) % 3], f.corners[i]);
  }
  f.up = unit(cross(f.edges[0], f.edges[1]), zero);
  fine normal = dot(f.corners[0], f.up) > 0 ? scale(f.up, -1) : f.up;
  double height = -dot(f.corners[0], normal);
  double fall = -dot(b->path, normal);
  if (height > b->radius - b->slack && fall <= b->slack / 16) {
    return; /* it skims the plane, and must not trip on the edges of a level floor */
  }
  if (height > b->radius) {
    if (!(height - b->radius <= fall * earlier(b->fraction, 1))) {
      return;
    }
    double t = (height - b->radius) / fall;
    if (lies_over(&f, scale(b->path, t))) {
      note(b, t, 0, normal);
      return;
    }
  } else if (meet_at_start(b, &f, normal, height)) {
    return;
  }
  double t = NEVER;
  for (int i = 0; i < 3; i++) {
    t = earlier(earlier(enter_tube(b->path, f.corners[i], f.edges[i], b->radius),
                        enter_ball(b->path, f.corners[i], b->radius)),
                t);
  }
  if (t <= 1 && t < b->fraction) {
    note(b, t, 0, unit(from_rim(&f, scale(b->path, t)), normal));
  }
}

static float visit(void *user, const mote_triangle *triangles, uint32_t count) {
  ball *b = user;
  for (uint32_t i = 0; i < count; i++) {
    meet_triangle(b, &triangles[i]);
  }
  return (float)earlier(b->fraction, 1);
}

/* The search goes wider by `blur`, for the rounding on the way into the mesh's own space. */
static inline bool roll(ball *b, float blur) {
  const mote_placed_mesh *mesh = b->mesh;
  b->fraction = NEVER;
  mote_triangle_tree_search(mesh->tree, mote_frame_point(&mesh->inverse, b->from),
                            mote_frame_vector(&mesh->inverse, rounded(b->path)),
                            mote_v3_scale(mesh->metre, (float)b->radius + blur), visit, b);
  return b->fraction <= 1;
}

/* How far a ball that starts in the mesh may be moved out: never through another part of it. */
static double way_out(const ball *b, float skin) {
  mote_sweep sweep = {.touching = true};
  ball probe = {b->mesh, &sweep, b->from, .path = scale(b->normal, 2 * b->depth),
                .radius = skin / 64};
  return b->depth > b->slack && roll(&probe, skin) ? b->depth * probe.fraction : b->depth;
}

static inline float largest_part(mote_vec3 v) {
  return mote_maxf(fabsf(v.x), mote_maxf(fabsf(v.y), fabsf(v.z)));
}

mote_contact mote_meet_mesh(const mote_pass *pass, const mote_placed_collider *collider,
                            const mote_sweep *sweep) {
  const mote_placed_mesh *mesh = &collider->mesh;
  mote_vec3 from = sweep->from;
  bool met = sweep->met & mote_collider_bit(pass, collider);
  /* A moving mesh is met where it ends up, by a particle that starts as if it had gone along. */
  if (mesh->moves && !met) {
    from = mote_v3_mix(from, mote_frame_point(&mesh->motion, from), sweep->seconds / pass->dt);
  }
  mote_vec3 low = mote_v3_min(from, sweep->to);
  mote_vec3 high = mote_v3_max(from, sweep->to);
  if (!(low.x < mesh->high.x && low.y < mesh->high.y && low.z < mesh->high.z &&
        high.x > mesh->low.x && high.y > mesh->low.y && high.z > mesh->low.z)) {
    return MOTE_MISS;
  }
  /* Many times the rounding of a place, and more than another collider lifts a particle. */
  float skin = mesh->skin + 8e-6f * mote_maxf(largest_part(mote_v3_max(low, mesh->low)),
                                              largest_part(mote_v3_min(high, mesh->high)));
  ball b = {mesh,
            sweep,
            from,
            mote_flat_normal(pass),
            sub(fine_of(sweep->to), fine_of(from)),
            collider->margin + skin,
            .slack = skin / 3,
            .met = met};
  if (!roll(&b, skin + 1e-6f * largest_part(mote_v3_sub(high, low)))) {
    return MOTE_MISS;
  }
  fine point = along(along(fine_of(from), b.path, b.fraction), b.normal, way_out(&b, skin));
  return (mote_contact){collider, (float)b.fraction, rounded(point), rounded(b.normal)};
}

/* A mesh that is squashed into a sheet keeps a trace of depth, so that its frame has an inverse.
 * False if less than a sheet is left. */
static bool thicken(mote_frame *frame) {
  for (int i = 0; i < 3; i++) {
    mote_vec3 across = mote_v3_cross(frame->axis[(i + 1) % 3], frame->axis[(i + 2) % 3]);
    float least = 1e-6f * sqrtf(mote_v3_length(across));
    if (mote_v3_length(frame->axis[i]) < least) {
      frame->axis[i] = mote_v3_scale(mote_v3_unit(across, across), least);
    }
  }
  float volume = fabsf(mote_v3_dot(frame->axis[0], mote_v3_cross(frame->axis[1], frame->axis[2])));
  return volume > 1e-18f && volume < INFINITY;
}

static bool same_frame(const mote_frame *a, const mote_frame *b) {
  float gap = largest_part(mote_v3_sub(a->origin, b->origin));
  for (int i = 0; i < 3; i++) {
    gap += largest_part(mote_v3_sub(a->axis[i], b->axis[i]));
  }
  return gap == 0;
}

static mote_vec3 magnitudes(mote_vec3 v) { return mote_v3(fabsf(v.x), fabsf(v.y), fabsf(v.z)); }

void mote_place_mesh(mote_placed_collider *placed, const mote_triangle_tree *tree, mote_frame now,
                     mote_frame before) {
  mote_placed_mesh *mesh = &placed->mesh;
  *mesh = (mote_placed_mesh){.low = {INFINITY, INFINITY, INFINITY}};
  if (!tree || !thicken(&now)) {
    return;
  }
  mesh->tree = tree;
  mesh->frame = now;
  mesh->inverse = mote_frame_inverse(&now);
  const mote_vec3 *back = mesh->inverse.axis;
  mesh->metre = mote_v3(mote_v3_length(mote_v3(back[0].x, back[1].x, back[2].x)),
                        mote_v3_length(mote_v3(back[0].y, back[1].y, back[2].y)),
                        mote_v3_length(mote_v3(back[0].z, back[1].z, back[2].z)));
  mesh->moves = thicken(&before) && !same_frame(&now, &before);
  if (mesh->moves) {
    mote_frame undo = mote_frame_inverse(&before);
    mesh->motion = mote_frame_mul(&now, &undo);
  }
  mesh->skin = 5e-5f + 1e-6f * largest_part(now.origin);
  mote_frame spans = {{magnitudes(now.axis[0]), magnitudes(now.axis[1]), magnitudes(now.axis[2])},
                      {0, 0, 0}};
  mote_vec3 middle = mote_frame_point(&now, mote_v3_mix(tree->low, tree->high, 0.5f));
  mote_vec3 half =
      mote_v3_scale(mote_frame_vector(&spans, mote_v3_sub(tree->high, tree->low)), 0.5f);
  float spare = placed->margin + 2 * mesh->skin +
                2e-5f * (largest_part(middle) + largest_part(half) + placed->margin);
  half = mote_v3_add(half, mote_v3(spare, spare, spare));
  mesh->low = mote_v3_sub(middle, half);
  mesh->high = mote_v3_add(middle, half);
}
