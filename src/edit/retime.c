#include "edit/retime.h"

#include "edit/values.h"
#include "os/heap.h"

#include <stdlib.h>

#define PRECISION 1e6  /* of the seconds that are written, so that sums print short */
#define SHORTEST 0.001 /* seconds that a drag leaves of a duration or a lifetime */

const char *mote_mark_key(mote_mark mark) {
  static const char *const keys[] = {"delay", "delay", "duration", "lifetime", "time", "time"};
  return keys[mark.kind];
}

static const char *path_in_node(mote_arena *arena, mote_mark mark) {
  const char *list = mark.kind == MOTE_MARK_BURST ? "bursts" : "cues";
  return mark.kind >= MOTE_MARK_BURST ? mote_keep_format(arena, "%s/%d/time", list, mark.index)
                                      : mote_mark_key(mark);
}

const char *mote_mark_path(mote_arena *arena, const mote_document *document, mote_mark mark) {
  return mote_node_key_path(arena, mark.node ? document->effect->nodes[mark.node].path : "",
                            path_in_node(arena, mark));
}

static const mote_item *item_of(const mote_document *document, mote_mark mark) {
  mote_arena arena = {0};
  const mote_item *item = mote_document_find(document, mark.node, path_in_node(&arena, mark));
  mote_arena_destroy(&arena);
  return item;
}

/* The two ends of its value, which are equal unless it is a range. */
static bool read_ends(const mote_document *document, mote_mark mark, double ends[2]) {
  const mote_item *item = item_of(document, mark);
  bool is_range = mote_item_is(item, MOTE_ITEM_LIST) && item->count == 2;
  for (int i = 0; i < 2; i++) {
    ends[i] = mark.kind == MOTE_MARK_DURATION   ? mark.endless
              : mark.kind == MOTE_MARK_LIFETIME ? mote_node_field("lifetime", false)->initial[0]
                                                : 0;
    if (item && !mote_item_number(is_range ? item->children[i] : item, &ends[i])) {
      return false;
    }
  }
  return true;
}

bool mote_mark_seconds(const mote_document *document, mote_mark mark, double *seconds) {
  double ends[2] = {0};
  bool plain = read_ends(document, mark, ends);
  *seconds = fmax(ends[0], ends[1]);
  return plain;
}

static const char *excuse(mote_arena *arena, const mote_document *document, mote_mark mark) {
  const mote_item *item = item_of(document, mark);
  const mote_node *node = &document->effect->nodes[mark.node];
  mote_text value = {0};
  mote_item_json(item, &value);
  return mote_keep_format(arena, "The %s of “%s” is %s%s. Change it in the inspector.",
                          mark.kind == MOTE_MARK_BURST ? "time of a burst"
                          : mark.kind == MOTE_MARK_CUE ? "time of a cue"
                                                       : mote_mark_key(mark),
                          *node->name ? node->name : document->effect->name,
                          mote_item_is_word(item, "forever") ? "" : "an expression, ",
                          mote_keep(arena, &value));
}

static double rounded(double seconds) { return round(seconds * PRECISION) / PRECISION; }

static void add_change(mote_arena *arena, const mote_document *document, mote_mark mark,
                       double shift, mote_changes *changes) {
  double ends[2] = {0};
  read_ends(document, mark, ends);
  int longer = ends[1] >= ends[0];
  double moved[2];
  moved[longer] = rounded(ends[longer] + shift);
  moved[!longer] = ends[longer] > 0 ? ends[!longer] * moved[longer] / ends[longer] : 0;
  moved[!longer] = round(moved[!longer] / SHORTEST) / round(1 / SHORTEST);
  mote_text value = {0};
  if (mote_item_is(item_of(document, mark), MOTE_ITEM_LIST)) {
    mote_print_numbers(&value, moved, 2);
  } else {
    mote_print_number(&value, moved[longer]);
  }
  mote_changes_add(changes, MOTE_CHANGE_SET, mote_mark_path(arena, document, mark),
                   mote_keep(arena, &value));
}

enum { DELAYED = 1, CARRIED = 2, BURSTS_MOVE = 4 };

/* Notes for each node what moves it. */
static unsigned char *find_movers(mote_arena *arena, const mote_document *document,
                                  const mote_mark *marks, size_t count) {
  const mote_effect *effect = document->effect;
  unsigned char *moves = mote_heap_array((size_t)effect->node_count, 1);
  for (size_t i = 0; i < count; i++) {
    moves[marks[i].node] |= marks[i].kind == MOTE_MARK_DELAY   ? DELAYED
                            : marks[i].kind == MOTE_MARK_BURST ? BURSTS_MOVE
                                                               : 0;
  }
  mote_starts starts = mote_starts_of(arena, document);
  for (bool grew = true; grew;) {
    grew = false;
    for (int node = 1; node < effect->node_count; node++) {
      moves[node] |= moves[effect->nodes[node].parent] & (DELAYED | CARRIED) ? CARRIED : 0;
    }
    for (size_t i = 0; i < starts.count; i++) {
      bool more = moves[starts.items[i].from] && !(moves[starts.items[i].to] & CARRIED);
      moves[starts.items[i].to] |= more ? CARRIED : 0;
      grew |= more;
    }
  }
  return moves;
}

static bool is_taken_along(const unsigned char *moves, mote_mark mark) {
  return mark.kind == MOTE_MARK_DELAY
             ? moves[mark.node] & CARRIED
             : mark.kind >= MOTE_MARK_BURST && moves[mark.node] & (DELAYED | CARRIED);
}

static mote_mark end_of(mote_mark start) {
  start.kind = MOTE_MARK_DURATION;
  return start;
}

static const char *limit_shift(mote_arena *arena, const mote_document *document, mote_mark mark,
                               double *earliest, double *latest) {
  double seconds;
  if (!mote_mark_seconds(document, mark, &seconds)) {
    return excuse(arena, document, mark);
  }
  bool is_length = mark.kind == MOTE_MARK_DURATION || mark.kind == MOTE_MARK_LIFETIME;
  *earliest = fmax(*earliest, fmin((is_length ? SHORTEST : 0) - seconds, 0));
  if (mark.kind == MOTE_MARK_START && item_of(document, end_of(mark))) {
    if (!mote_mark_seconds(document, end_of(mark), &seconds)) {
      return excuse(arena, document, end_of(mark));
    }
    *latest = fmin(*latest, fmax(seconds - SHORTEST, 0));
  }
  return NULL;
}

const char *mote_retime(mote_arena *arena, const mote_document *document, const mote_mark *marks,
                        size_t count, double *shift, mote_changes *changes) {
  unsigned char *moves = find_movers(arena, document, marks, count);
  double earliest = -MOTE_HUGE, latest = MOTE_HUGE;
  const char *refusal = NULL;
  for (size_t i = 0; i < count && !refusal; i++) {
    if (!is_taken_along(moves, marks[i])) {
      refusal = limit_shift(arena, document, marks[i], &earliest, &latest);
    }
  }
  *shift = refusal ? 0 : rounded(fmin(fmax(*shift, earliest), latest));
  for (size_t i = 0; i < count && *shift != 0; i++) {
    if (!is_taken_along(moves, marks[i])) {
      add_change(arena, document, marks[i], *shift, changes);
    }
    if (marks[i].kind == MOTE_MARK_START && item_of(document, end_of(marks[i]))) {
      add_change(arena, document, end_of(marks[i]), -*shift, changes);
    }
  }
  free(moves);
  return refusal;
}
