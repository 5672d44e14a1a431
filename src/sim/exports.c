/* The public headers' inline functions as symbols, for languages that cannot read a header.
 *
 * A caller makes room for the struct that it knows of. So when one of these structs grows after
 * release 1.1, its function here has to go on returning only the part that it has in 1.1. */
#define mote_transform_at inline_transform_at
#define mote_default_load_options inline_default_load_options
#define mote_default_world_def inline_default_world_def
#define mote_default_instance_def inline_default_instance_def
#define mote_default_camera inline_default_camera
#define mote_default_detail_def inline_default_detail_def
#include "mote/mote.h"
#undef mote_transform_at
#undef mote_default_load_options
#undef mote_default_world_def
#undef mote_default_instance_def
#undef mote_default_camera
#undef mote_default_detail_def

MOTE_API mote_transform mote_transform_at(float x, float y, float z);
MOTE_API mote_load_options mote_default_load_options(void);
MOTE_API mote_world_def mote_default_world_def(void);
MOTE_API mote_instance_def mote_default_instance_def(void);
MOTE_API mote_camera mote_default_camera(void);
MOTE_API mote_detail_def mote_default_detail_def(void);

mote_transform mote_transform_at(float x, float y, float z) { return inline_transform_at(x, y, z); }
mote_load_options mote_default_load_options(void) { return inline_default_load_options(); }
mote_world_def mote_default_world_def(void) { return inline_default_world_def(); }
mote_instance_def mote_default_instance_def(void) { return inline_default_instance_def(); }
mote_camera mote_default_camera(void) { return inline_default_camera(); }
mote_detail_def mote_default_detail_def(void) { return inline_default_detail_def(); }
