/* Sorts the top-level keys of a text by what they suggest about it. It reads tokens and builds no
 * tree, so it is quick, and broken JSON gives the same evidence as sound JSON. */
#ifndef MOTE_PROJECT_EVIDENCE_H
#define MOTE_PROJECT_EVIDENCE_H

#include "base/source.h"

typedef struct mote_evidence {
  /* Each key is counted once among these. Comments and misplaced keys of ours are not counted. */
  int telling;  /* only an effect has it: release_rate, or the name of our schema */
  int likely;   /* particles' words, such as lifetime, and small slips of these or telling keys */
  int everyday; /* ours, and any game's too: speed, size */
  int misspelt; /* like one of ours: colour */
  int borrowed; /* another tool's word for one of ours: sprite */
  int unknown;

  bool named;             /* it has a name, as records of game data do */
  bool misplaced;         /* a key that belongs further in */
  bool sets_emitter;      /* some key is an emitter's own */
  bool unknown_container; /* an unknown key holds an object or a list */
  bool telling_inside;    /* a telling key stands a little deeper than it should */
  bool likely_inside;
  bool is_group;          /* it has an `emitters` object, which counts as telling */
  bool likely_in_emitter; /* a word of particles stands as deep as an emitter's keys do */
  char opener;            /* the first token, if that is '{' or '[' */
  bool balanced;          /* every bracket is closed */
  mote_span base;         /* the path that `extends` gives, without its quotes; or nowhere */
} mote_evidence;

mote_evidence mote_evidence_gather(const mote_source *source);

#endif
