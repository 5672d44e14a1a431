/* The export dialog. It takes the inspector's place, so that the picture stays in reach. */
#ifndef MOTE_VIEWER_PANELS_EXPORT_H
#define MOTE_VIEWER_PANELS_EXPORT_H

#include "viewer/panels/panels.h"

void mote_export_dialog_start(mote_app *app);
void mote_export_dialog_toggle(mote_app *app);
void mote_panel_export(mote_app *app, mote_rect rect);
/* Adds the rows of the form to the current panel. */
void mote_section_export(mote_app *app);

/* Call these each frame, whether or not it is open. The update comes after the panels. */
void mote_export_dialog_update(mote_app *app);
void mote_overlay_export_frame(mote_app *app);
/* Makes the picture show the export's background and glow. */
void mote_export_dialog_preview(const mote_app *app, mote_paint_options *options);

#endif
