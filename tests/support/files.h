/* Questions about files in the scratch folder. Both are false for a file that is not there. */
#ifndef MOTE_TESTS_SUPPORT_FILES_H
#define MOTE_TESTS_SUPPORT_FILES_H

#include <stdbool.h>

bool file_is(const char *name, const char *text);
bool file_has(const char *name, const char *part);

#endif
