/* Lists a folder. Paths and names are UTF-8. */
#ifndef MOTE_BASE_FOLDER_H
#define MOTE_BASE_FOLDER_H

#include <stdbool.h>

/* Visits each name but "." and "..", in no order. A failure leaves its cause in errno. */
bool mote_folder_list(const char *path, void (*visit)(void *user, const char *name), void *user);

#endif
