/* What the files of the bridge share. Each takes from the current input: see exchange.h. */
#ifndef MOTE_PORTS_WEB_RUNTIME_BRIDGE_H
#define MOTE_PORTS_WEB_RUNTIME_BRIDGE_H

#include "ports/web/runtime/exchange.h"

/* The callback that gives the files of the load that is running. */
extern uintptr_t mote_web_file_callback;

mote_world_def mote_web_take_world_def(void *raycast_callback);
void mote_web_take_world_limits(mote_world *world);
unsigned mote_web_take_event_mask(void);
uint32_t mote_web_take_seed(void);

void mote_web_put_param_value(const char *key, const mote_param *param, const float values[4]);

mote_camera mote_web_take_camera(void);
void mote_web_put_camera(const mote_camera *camera);

#endif
