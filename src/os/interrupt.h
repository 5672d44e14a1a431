/* What an interrupt does, on any platform. */
#ifndef MOTE_OS_INTERRUPT_H
#define MOTE_OS_INTERRUPT_H

#include <stdbool.h>

/* `path` is removed if the program is interrupted, and must last until it is forgotten. */
void mote_interrupt_remember(const char *path);
void mote_interrupt_forget(const char *path);

/* For the platform's handler. Returns whether the program is to end now. */
bool mote_interrupt_arrive(bool may_be_caught, int (*remove_file)(const char *path));

#endif
