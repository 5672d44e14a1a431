/* Reports what a load_mesh hook said of a model, where the effect's use of it makes that show. */
#include "effect/load/mesh_warnings.h"

#include "base/path.h"
#include "effect/load/loader.h"

void mote_report_mesh_warnings(mote_loader *loader, const mote_item *item, mote_mesh_ref ref,
                               unsigned uses) {
  for (size_t i = 0; item && ref.mesh && i < ref.mesh->warning_count; i++) {
    const mote_mesh_warning *warning = &ref.mesh->warnings[i];
    if (warning->uses & (uses | MOTE_MESH_USE_GEOMETRY)) {
      mote_load_error(loader, item, MOTE_CODE_MODEL_DIFFERS, "in \"%s\", %s",
                      mote_path_name(ref.path), warning->message);
      if (warning->help) {
        mote_load_help(loader, "%s", warning->help);
      }
    }
  }
}
