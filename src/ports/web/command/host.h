/* What the command asks of Node, beyond WASI's calls on arguments, clocks and open files. They are
 * in package/src/command. A failure is a negative errno, and text comes in memory to free. */
#ifndef MOTE_PORTS_WEB_COMMAND_HOST_H
#define MOTE_PORTS_WEB_COMMAND_HOST_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_NODE(name) __attribute__((import_module("node"), import_name(#name))) mote_node_##name

/* Sets errno, if the result is a failure. */
static inline bool mote_node_succeeded(int result) {
  errno = result < 0 ? -result : errno;
  return result >= 0;
}

/* ---- Files ---- */

typedef struct mote_node_status {
  uint64_t mode, size;
  int64_t modified_ns, changed_ns;
  uint64_t device, inode;
} mote_node_status;

/* These give a descriptor. The second is as mote_scratch_open. */
int MOTE_NODE(open)(const char *path, bool writes, bool waits);
int MOTE_NODE(open_scratch)(const char *path, const char *like);
int MOTE_NODE(status_of)(const char *path, int descriptor,
                         mote_node_status *status);  /* one of them */
int MOTE_NODE(list)(const char *path, char **names); /* each ends in "/" */
int MOTE_NODE(real_path)(const char *path, char **real);
int MOTE_NODE(link_target)(const char *path, char **target);
int MOTE_NODE(make_folder)(const char *path);
int MOTE_NODE(remove)(const char *path);
int MOTE_NODE(rename)(const char *from, const char *to);
int MOTE_NODE(sync)(int descriptor);

/* ---- The process ---- */

bool MOTE_NODE(is_windows)(void);
bool MOTE_NODE(is_terminal)(int descriptor);
unsigned MOTE_NODE(process_id)(void);
int MOTE_NODE(script_path)(char **path);
int MOTE_NODE(temporary_folder)(char **path);
void MOTE_NODE(sleep)(double seconds);

bool MOTE_NODE(input_wait)(double seconds);
size_t MOTE_NODE(input_read)(void *bytes, size_t size);

void MOTE_NODE(catch_interrupts)(void);
bool MOTE_NODE(interrupted)(void);
/* An unfinished file is removed when the process ends, however that comes about. */
void MOTE_NODE(set_unfinished)(const char *path, bool unfinished);

#endif
