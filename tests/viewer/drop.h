#ifndef MOTE_TESTS_VIEWER_DROP_H
#define MOTE_TESTS_VIEWER_DROP_H

/* Drops a file on the viewer's window as a file manager would, by the XDND protocol. */
void drop_file(const char *path);

#endif
