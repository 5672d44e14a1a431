/* Starts the editor's side of the add-on, which is written in GDScript, in addon/editor. */
#ifndef MOTE_GODOT_EDITOR_H
#define MOTE_GODOT_EDITOR_H

void mote_editor_start(void);
void mote_editor_end(void);

#endif
