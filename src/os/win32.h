/* Private to os/: what its files for Windows share. */
#ifndef MOTE_OS_WIN32_H
#define MOTE_OS_WIN32_H

#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

/* Sets errno from the system's last error. Always false, to be returned. */
bool mote_windows_failed(void);
HANDLE mote_windows_handle(FILE *stream);

/* If another mote started this one, its mote_process_interrupt now arrives as an interrupt. */
void mote_windows_listen_to_parent(void);

#endif
