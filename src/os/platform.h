/* What the commands ask of the operating system, apart from threads. Paths are UTF-8. A function
 * that fails leaves the cause in errno. */
#ifndef MOTE_OS_PLATFORM_H
#define MOTE_OS_PLATFORM_H

#include "base/folder.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call once, first: prepares the terminal and the handling of interrupts. */
void mote_platform_start(void);

int mote_processor_count(void);

/* ---- Time ---- */

double mote_clock_seconds(void);        /* monotonic */
double mote_clock_thread_seconds(void); /* processor time that the calling thread has used */
int64_t mote_clock_wall_ns(void);       /* since 1970, as files are stamped */
void mote_clock_sleep(double seconds);

/* ---- Files ---- */

typedef enum mote_entry_kind {
  MOTE_ENTRY_MISSING,
  MOTE_ENTRY_FILE,
  MOTE_ENTRY_FOLDER,
  MOTE_ENTRY_OTHER /* a device, pipe or socket */
} mote_entry_kind;

typedef struct mote_disk_entry {
  mote_entry_kind kind;
  uint64_t size;
  int64_t modified_ns, changed_ns; /* of the contents; of the contents or the attributes */
  uint64_t device, inode;
} mote_disk_entry;

/* Follows links. All zero if nothing can be found there. */
mote_disk_entry mote_entry_at(const char *path);

/* One level; see mote_folders_create. */
bool mote_folder_create(const char *path);
/* Makes it the working folder. */
bool mote_folder_enter(const char *path);

/* These give text to free, or NULL. Separators are "/". */
char *mote_real_path(const char *path); /* absolute, with links resolved; it must exist */
char *mote_link_target(const char *path);
char *mote_executable_path(void);
char *mote_temporary_folder(void);
char *mote_home_folder(void);
char *mote_documents_folder(void); /* or the home folder, where there is no other */

/* For writing and reading back. It is gone once it is closed, or the program has ended. */
FILE *mote_temporary_file(void);

/* The parts of os/output.h. `path` must be new, and takes the permissions of `like` if that
 * exists, which must then be writable. */
FILE *mote_scratch_open(const char *path, const char *like);
bool mote_scratch_sync(FILE *file);
/* On Windows, a file that another program holds open is overwritten where it is. */
bool mote_scratch_rename(const char *from, const char *to);
unsigned mote_process_id(void);

/* ---- Standard input, as bytes and with no buffer ---- */

/* Waits for up to that long. True once mote_input_read would not wait. */
bool mote_input_wait(double seconds);
size_t mote_input_read(void *bytes, size_t size); /* 0 at its end, or after an error */

/* ---- Terminals and interrupts ---- */

/* As fputs, but a Windows console is given the text in one piece, so that no character is split. */
void mote_stream_put(FILE *stream, const char *text);
bool mote_stream_is_terminal(FILE *stream);
bool mote_stream_has_color(FILE *stream); /* honours NO_COLOR and TERM=dumb */

/* An interrupt ends the program at once, after removing unfinished outputs. Once this has been
 * called it only makes mote_interrupted true, for a command that runs until it is stopped. */
void mote_interrupt_catch(void);
bool mote_interrupted(void);
/* From now on it is an interrupt if the program that started this one has gone, and stdout is a
 * pipe that nobody reads. On Windows that holds only if another mote started it. */
void mote_interrupt_when_abandoned(void);

#endif
