#include "ports/godot/nodes/views.h"

#include "ports/godot/nodes/settings.h"

#include <math.h>

/* Godot keeps every Viewport in this group. */
#define VIEWPORTS "_viewports"

static gd_Object item_of(const gd_Array *objects, int64_t index) {
  return gd_to_Object(gd_api.array_operator_index_const(objects, index));
}

static bool is_drawn(gd_Object viewport) {
  return gd_Object_is_class(viewport, "SubViewport")
             ? gd_SubViewport_get_update_mode(viewport) != GD_SubViewport_UPDATE_DISABLED
             : gd_Window_is_visible(viewport);
}

static bool share_world(gd_Object a, gd_Object b, gd_Object (*world_of)(gd_Object)) {
  gd_Object first = world_of(a), second = world_of(b);
  gd_release(first);
  gd_release(second);
  return first == second;
}

int mote_views_cameras(gd_Object node, void **cameras, int most) {
  gd_Object own = gd_Node_get_viewport(node), own_camera = gd_Viewport_get_camera_3d(own);
  int count = 0;
  if (own_camera && !mote_settings.in_editor) {
    cameras[count++] = own_camera;
  }
  gd_Array viewports = gd_SceneTree_get_nodes_in_group(gd_Node_get_tree(node), VIEWPORTS);
  for (int64_t i = 0, size = gd_Array_size(&viewports); i < size && count < most; i++) {
    gd_Object viewport = item_of(&viewports, i), camera = gd_Viewport_get_camera_3d(viewport);
    if (camera && viewport != own && is_drawn(viewport) &&
        share_world(viewport, own, gd_Viewport_find_world_3d)) {
      cameras[count++] = camera;
    }
  }
  gd_free_Array(&viewports);
  /* The editor shows the scene's own camera only as a preview. */
  if (own_camera && mote_settings.in_editor && count < most) {
    cameras[count++] = own_camera;
  }
  return count;
}

static void own_rectangle(gd_Object node, float seen[4]) {
  gd_Transform2D t = gd_CanvasItem_get_canvas_transform(node);
  gd_Vector2 size = gd_CanvasItem_get_viewport_rect(node).size;
  float area = t.x.x * t.y.y - t.x.y * t.y.x;
  gd_Vector2 middle = {size.x / 2 - t.origin.x, size.y / 2 - t.origin.y};
  seen[2] = (fabsf(t.y.y) * size.x + fabsf(t.y.x) * size.y) / fabsf(area);
  seen[3] = (fabsf(t.x.y) * size.x + fabsf(t.x.x) * size.y) / fabsf(area);
  seen[0] = (t.y.y * middle.x - t.y.x * middle.y) / area - seen[2] / 2;
  seen[1] = (t.x.x * middle.y - t.x.y * middle.x) / area - seen[3] / 2;
}

bool mote_views_rectangle(gd_Object node, float seen[4]) {
  if (mote_settings.in_editor) {
    return false;
  }
  gd_Object own = gd_Node_get_viewport(node);
  gd_Array viewports = gd_SceneTree_get_nodes_in_group(gd_Node_get_tree(node), VIEWPORTS);
  bool alone = true;
  for (int64_t i = 0, size = gd_Array_size(&viewports); i < size && alone; i++) {
    gd_Object viewport = item_of(&viewports, i);
    alone = viewport == own || !share_world(viewport, own, gd_Viewport_find_world_2d);
  }
  gd_free_Array(&viewports);
  own_rectangle(node, seen);
  return alone && isfinite(seen[2]) && seen[2] > 0 && seen[3] > 0;
}

bool mote_views_viewpoint(gd_Object node, bool is_2d, mote_transform *viewpoint) {
  if (is_2d) {
    float seen[4];
    own_rectangle(node, seen);
    mote_vec3 middle =
        mote_place_to_metres((gd_Vector2){seen[0] + seen[2] / 2, seen[1] + seen[3] / 2});
    *viewpoint = mote_transform_at(middle.x, middle.y, 0);
    return true;
  }
  void *camera = NULL;
  if (mote_views_cameras(node, &camera, 1)) {
    *viewpoint = mote_place_from_3d(gd_Camera3D_get_camera_transform(camera));
  }
  return camera != NULL;
}
