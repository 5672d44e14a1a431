/* The kinds of file that an effect can name, told by the ending of a name. */
#ifndef MOTE_PROJECT_FILE_KIND_H
#define MOTE_PROJECT_FILE_KIND_H

typedef enum mote_file_kind {
  MOTE_FILE_IMAGE,
  MOTE_FILE_MODEL,
  MOTE_FILE_SOUND,
  MOTE_FILE_FIELD,
  MOTE_FILE_EFFECT,
  MOTE_FILE_OTHER
} mote_file_kind;

mote_file_kind mote_file_kind_of(const char *path);

#endif
