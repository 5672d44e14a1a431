/* What a bake would do, as JSON. */
#include "export/writer.h"
#include "os/json_print.h"

#include <stdlib.h>

static void put_vector(cJSON *object, const char *key, mote_vec3 vector) {
  cJSON *list = mote_put_list(object, key);
  mote_put_number(list, NULL, mote_number_float(vector.x));
  mote_put_number(list, NULL, mote_number_float(vector.y));
  mote_put_number(list, NULL, mote_number_float(vector.z));
}

/* With the keys of `stage.camera`. */
static void put_camera(cJSON *camera, mote_view view) {
  put_vector(camera, "position", view.position);
  put_vector(camera, "target", view.target);
  mote_put_number(camera, view.orthographic ? "height" : "fov",
                  mote_number_float(view.orthographic ? view.height : view.fov));
}

int mote_bake_describe(mote_offscreen *offscreen, const mote_bake_def *def) {
  char *atlas = def->columns ? mote_sheet_atlas_path(def->path) : NULL;
  if (def->columns && !atlas) {
    return MOTE_EXIT_FAILED;
  }
  mote_clip *clip = mote_bake_clip(offscreen, def);
  if (clip) {
    cJSON *plan = mote_put_object(NULL, NULL);
    mote_put_number(plan, "time", mote_number_double(def->clip.start));
    mote_put_int(plan, "frames", def->clip.frame_count);
    mote_put_number(plan, "fps", mote_number_double(def->clip.fps));
    put_camera(mote_put_object(plan, "camera"), mote_clip_view(clip));
    mote_put_text(plan, "atlas", atlas);
    mote_put_text(plan, "renderer", offscreen->renderer);
    mote_text json = {0};
    mote_json_print(plan, MOTE_JSON_ONE_LINE, &json);
    puts(mote_text_string(&json));
    mote_text_destroy(&json);
  }
  int status = clip ? MOTE_EXIT_OK : MOTE_EXIT_FAILED;
  mote_clip_destroy(clip);
  free(atlas);
  return status;
}
