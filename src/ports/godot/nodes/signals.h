/* Turns a world's events into its nodes' signals and sounds. */
#ifndef MOTE_GODOT_SIGNALS_H
#define MOTE_GODOT_SIGNALS_H

#include "ports/godot/nodes/world.h"

void mote_signals_send(mote_shared_world *world);

#endif
