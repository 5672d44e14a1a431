#include "sim/kernels/collider.h"

static mote_contact cast_ray(const mote_pass *pass, const mote_placed_collider *host,
                             mote_vec3 from, mote_vec3 to) {
  const mote_world_def *def = &pass->world->def;
  mote_hit hit = {0, {0, 1, 0}};
  mote_vec3 start = mote_to_host(pass->instance, mote_point_to_world(pass, from));
  mote_vec3 end = mote_to_host(pass->instance, mote_point_to_world(pass, to));
  bool coarse = pass->instance->owner->has_base;
  mote_vec3 ray = coarse ? mote_v3_sub(end, start) : mote_v3_sub(to, from);
  if (!def->raycast || !(mote_v3_length(ray) > 0) || !def->raycast(def->user, start, end, &hit)) {
    return MOTE_MISS;
  }
  float fraction = mote_clampf(hit.fraction, 0, 1);
  mote_vec3 point = mote_v3_mix(from, to, fraction);
  if (coarse) {
    /* The next ray must start outside the surface in the host's floats too. */
    mote_vec3 n = mote_v3_unit(hit.normal, mote_v3(0, 1, 0));
    float grain = 1.2e-7f * (fabsf(end.x * n.x) + fabsf(end.y * n.y) + fabsf(end.z * n.z));
    point = mote_v3_mix(mote_from_host(pass->instance, start), mote_from_host(pass->instance, end),
                        fraction);
    point = mote_v3_along(point, n, grain);
  }
  if (pass->placed) {
    mote_frame inverse = mote_frame_inverse(&pass->placed->frame);
    hit.normal = mote_frame_vector(&inverse, hit.normal);
    point = coarse ? mote_frame_point(&inverse, point) : point;
  }
  return (mote_contact){host, fraction, point, mote_v3_unit(hit.normal, mote_v3(0, 1, 0))};
}

/* The ray runs on by the margin, and what it finds is met as a plane that much nearer. A sliding
 * particle's ray never finds its floor, so a second one feels the way that it is pressed. */
static mote_contact meet(const mote_pass *pass, const mote_placed_collider *host,
                         const mote_sweep *sweep) {
  const mote_vec3 none = {0, 0, 0};
  mote_vec3 ahead = mote_v3_unit(mote_v3_sub(sweep->to, sweep->from), none);
  mote_contact found =
      cast_ray(pass, host, sweep->from, mote_v3_along(sweep->to, ahead, host->margin));
  if (host->margin == 0) {
    return found;
  }
  if (!found.collider && sweep->touching) {
    mote_vec3 pressed = mote_v3_unit(sweep->acceleration, none);
    found = cast_ray(pass, host, sweep->to, mote_v3_along(sweep->to, pressed, 2 * host->margin));
  }
  if (!found.collider) {
    return MOTE_MISS;
  }
  mote_placed_collider plane = {.center = mote_v3_along(found.point, found.normal, host->margin),
                                .axis = {found.normal}};
  found = meet_plane(&plane, sweep);
  found.collider = found.collider ? host : NULL;
  return found; /* NOLINT(clang-analyzer-core.StackAddressEscape): `plane` was just replaced. */
}

MOTE_COLLIDER(host, "The game's own world, through its raycast hook.", .meet = meet,
              .asks_host = true, .cost = 1);
