/* The window's icon in several sizes, which Desktop.cmake builds into the program. */
#ifndef MOTE_VIEWER_DESKTOP_ICON_H
#define MOTE_VIEWER_DESKTOP_ICON_H

#include <stddef.h>

enum { MOTE_ICON_COUNT = 4 };

typedef struct mote_icon_file {
  const unsigned char *png;
  size_t size;
} mote_icon_file;

extern const mote_icon_file mote_icon_files[MOTE_ICON_COUNT];

#endif
