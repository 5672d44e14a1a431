#include "edit/merger.h"
#include "edit/values.h"

#include <stdio.h>

void mote_merger_read(mote_merger *merger, mote_side side) {
  const mote_text *text = &merger->texts[side];
  merger->trees[side] =
      mote_json_parse(&merger->arena, "", mote_text_string(text), text->length, NULL);
  merger->failed |= !merger->trees[side].valid;
}

void mote_merger_edit(mote_merger *merger, mote_side side, mote_edit_kind kind, const char *pointer,
                      const char *value) {
  mote_text *text = &merger->texts[side];
  mote_text out = {0};
  merger->failed = merger->failed ||
                   mote_json_edit(mote_text_string(text), text->length, kind, pointer, value, &out);
  if (!merger->failed) {
    mote_bytes_assign(text, &out);
  }
  mote_text_destroy(&out);
}

void mote_merger_copy(mote_merger *merger, mote_side from, const cJSON *value, mote_side to,
                      const char *pointer) {
  mote_change change = {.kind = MOTE_CHANGE_SET,
                        .pointer = pointer,
                        .value = mote_value_spelling(&merger->arena, &merger->trees[from], value)};
  merger->failed = merger->failed || mote_change_apply(&change, &merger->texts[to]);
}

void mote_merger_conflict(mote_merger *merger, const char *pointer, bool kept_both) {
  mote_merge *result = &merger->result;
  if (result->conflicts++ == 0) {
    snprintf(result->where, sizeof result->where, "%s", pointer);
    result->kept_both = kept_both;
  }
}

mote_merge mote_merge_texts(const mote_text *base, const mote_text *mine, bool mine_wins,
                            mote_text *theirs) {
  if (mote_bytes_equal(base, theirs)) {
    mote_bytes_assign(theirs, mine);
    return (mote_merge){.done = true};
  }
  mote_merger merger = {.winner = mine_wins ? MOTE_MINE : MOTE_THEIRS};
  const mote_text *given[] = {base, mine, theirs};
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    mote_bytes_assign(&merger.texts[side], given[side]);
    mote_merger_read(&merger, side);
  }
  if (!merger.failed) {
    mote_merge_names(&merger);
  }
  if (!merger.failed) {
    const mote_json *trees = merger.trees;
    const cJSON *roots[] = {trees[MOTE_BASE].root, trees[MOTE_MINE].root, trees[MOTE_THEIRS].root};
    mote_merge_values(&merger, MOTE_MINE, "", roots);
  }
  merger.result.done = !merger.failed;
  if (merger.result.done) {
    mote_bytes_assign(theirs, &merger.texts[MOTE_THEIRS]);
  }
  for (mote_side side = 0; side < MOTE_SIDE_COUNT; side++) {
    mote_text_destroy(&merger.texts[side]);
  }
  mote_arena_destroy(&merger.arena);
  return merger.result;
}
