#include "sim/kernels/collider.h"

static mote_contact cast_ray(const mote_pass *pass, const mote_placed_collider *host,
                             mote_vec3 from, mote_vec3 to) {
  const mote_world_def *def = &pass->world->def;
  mote_hit hit = {0, {0, 1, 0}};
  if (!def->raycast || !(mote_v3_length(mote_v3_sub(to, from)) > 0) ||
      !def->raycast(def->user, mote_point_to_world(pass, from), mote_point_to_world(pass, to),
                    &hit)) {
    return MOTE_MISS;
  }
  if (pass->placed) {
    mote_frame inverse = mote_frame_inverse(&pass->placed->frame);
    hit.normal = mote_frame_vector(&inverse, hit.normal);
  }
  float fraction = mote_clampf(hit.fraction, 0, 1);
  return (mote_contact){host, fraction, mote_v3_mix(from, to, fraction),
                        mote_v3_unit(hit.normal, mote_v3(0, 1, 0))};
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
  return found;
}

MOTE_COLLIDER(host, "The game's own world, through its raycast hook.", .meet = meet,
              .asks_host = true, .cost = 1);
