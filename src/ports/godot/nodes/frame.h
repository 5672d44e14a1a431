/* What the add-on does in each of Godot's frames. */
#ifndef MOTE_GODOT_FRAME_H
#define MOTE_GODOT_FRAME_H

/* Call it when there is first something to do. It goes on by itself from then. */
void mote_frames_start(void);

#endif
