/* Rearranges the groups and emitters of a file. Each function here only plans: it reads a document
 * that has an effect, and gives the changes for mote_editor_commit_all or mote_changes_apply. */
#ifndef MOTE_EDIT_TREE_H
#define MOTE_EDIT_TREE_H

#include "edit/change.h"
#include "edit/nodes.h"
#include "os/heap.h"

/* Each takes a pass over the file's text, so one edit is not to be given more. */
enum { MOTE_TREE_MOST_AT_ONCE = 256 };

/* One planned edit. Start with a zeroed one. A refused edit has no changes. */
typedef struct mote_tree_edit {
  mote_changes changes;
  /* The paths of the nodes that it moves or makes, in pairs. One that is new has "" before. */
  mote_strings before, after;
  bool refused;
  const char *message; /* why it is refused, or what else it does; or NULL */
  mote_arena arena;
} mote_tree_edit;

void mote_tree_edit_clear(mote_tree_edit *edit);
/* Where the edit leaves the node at `path`. */
const char *mote_tree_path_after(mote_arena *arena, const mote_tree_edit *edit, const char *path);

/* A gap among the members of a group. The top of a one-emitter file counts as a group that holds
 * node 0, and becomes one. */
typedef struct mote_tree_gap {
  int group;
  int next; /* the member after the gap, or -1 */
} mote_tree_gap;

mote_tree_gap mote_tree_gap_after(const mote_effect *effect, int node);
/* Last in a group, or after an emitter. */
mote_tree_gap mote_tree_gap_for(const mote_effect *effect, int node);

/* In these, `chosen` has a flag for each node, and a group takes all that is in it along.
 *
 * A node that is renamed or moved keeps its comments and its random draws, for which it may get a
 * `seed`, and the events that name it follow it. One that is removed takes those events with it. */
void mote_tree_rename(mote_tree_edit *edit, const mote_document *document, int node,
                      const char *name);
void mote_tree_move(mote_tree_edit *edit, const mote_document *document, const bool *chosen,
                    mote_tree_gap gap);
/* Into a new group, where the first of them was. */
void mote_tree_group(mote_tree_edit *edit, const mote_document *document, const bool *chosen);
void mote_tree_remove(mote_tree_edit *edit, const mote_document *document, const bool *chosen);
/* `value` is JSON with a tab for each level of indentation. A name that is taken gets a number. */
void mote_tree_add(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                   const char *name, const char *value);

/* ---- The steps of those, for edit/clip.c ---- */

void mote_tree_refuse(mote_tree_edit *edit, const char *format, ...) MOTE_PRINTF(2, 3);
/* Every edit of a one-emitter file starts with this. To any other file it does nothing. */
void mote_tree_make_group(mote_tree_edit *edit, const mote_document *document);
/* Whether it is chosen, and no group round it is. The group at the top never counts. */
bool mote_tree_leads(const mote_effect *effect, const bool *chosen, int node);
const char *mote_tree_group_path(const mote_effect *effect, int group);
/* `name`, or that with its number raised: "smoke_2", "smoke_3". */
const char *mote_tree_next_name(mote_arena *arena, const char *name);
/* A name like this one that nothing in the group has or is about to have. It notes the new path in
 * the edit, as that of the node which was at `before`. */
const char *mote_tree_claim_name(mote_tree_edit *edit, const mote_document *document, int group,
                                 const char *name, const char *before);
/* `member` is as mote_json_member_text writes it. */
void mote_tree_put(mote_tree_edit *edit, const mote_document *document, mote_tree_gap gap,
                   const char *member);

#endif
