#include "viewer/handles/rewrite.h"

#include "edit/values.h"
#include "viewer/ui/ui.h"

enum { LONGEST_QUOTE = 48 }; /* bytes of an expression in a refusal */

enum { MOST_READ_OUT = 4 }; /* keys */

static const char *const axis_keys[] = {"x", "y", "z"};

typedef struct writing {
  mote_rewrite *rewrite;
  const mote_subject_key *key;
  mote_wish wish;
  bool changed;
} writing;

static bool is_governed(const writing *w, int part) { return w->wish.parts >> part & 1; }
static double now_of(const writing *w, int part) { return mote_v3_part(w->key->grip.now, part); }

static double tidy(const writing *w, double number) {
  const mote_grip *grip = &w->key->grip;
  double min;
  double max;
  mote_field_limits(w->key->field, &min, &max);
  double step = pow(10, floor(log10(w->wish.step)));
  /* Another key's limit is a float, so it is passed by a hair before it is rounded inward. */
  if (grip->least > 0) {
    min = mote_round_to(ceil(grip->least / step * (1 - 1e-6)) * step, w->wish.step);
  }
  if (grip->most > 0) {
    max = mote_round_to(floor(grip->most / step * (1 + 1e-6)) * step, w->wish.step);
  }
  return fmin(fmax(mote_round_to(number, w->wish.step), min), max);
}

/* Less than can be written counts as none, so that the file's own spelling stays. */
static bool differs(const writing *w, int part) {
  double step = pow(10, floor(log10(w->wish.step)));
  return is_governed(w, part) && fabs(w->wish.numbers[part] - now_of(w, part)) > step / 2 &&
         (float)tidy(w, w->wish.numbers[part]) != (float)now_of(w, part);
}

static void refuse(writing *w, const mote_item *item, const char *part, const char *what) {
  mote_rewrite *rewrite = w->rewrite;
  mote_text quote = {0};
  mote_item_json(item, &quote);
  if (quote.length > LONGEST_QUOTE) {
    size_t length = LONGEST_QUOTE;
    while ((quote.data[length] & 0xc0) == 0x80) {
      length--;
    }
    mote_text_truncate(&quote, length);
    mote_text_add(&quote, "...");
  }
  const char *text = mote_keep(&rewrite->arena, &quote);
  if (!rewrite->refusal) {
    rewrite->refusal = mote_keep_format(&rewrite->arena, "%s%s%s is %s: %s", w->key->name,
                                        part ? " " : "", part ? part : "", what, text);
  }
}

static bool read_range(const mote_item *item, double ends[2]) {
  return item->kind == MOTE_ITEM_LIST && item->count == 2 &&
         mote_item_number(item->children[0], &ends[0]) &&
         mote_item_number(item->children[1], &ends[1]);
}

static void print_range(const writing *w, int part, double ends[2], mote_text *out) {
  bool is_size = w->key->grip.kind >= MOTE_GRIP_SCALE;
  double wanted = w->wish.numbers[part];
  double low = is_size ? ends[1] > 0 ? ends[0] / ends[1] * tidy(w, wanted) : 0
                       : ends[0] + wanted - now_of(w, part);
  ends[1] = tidy(w, is_size ? wanted : ends[1] + wanted - now_of(w, part));
  writing unbound = *w; /* other keys limit only the end that is drawn */
  mote_subject_key key = *w->key;
  key.grip.least = 0;
  unbound.key = &key;
  ends[0] = fmin(tidy(&unbound, low), ends[1]);
  mote_print_numbers(out, ends, 2);
}

/* `item` is NULL for a part that the file leaves out. */
static void print_part(writing *w, const mote_item *item, int part, const char *name,
                       mote_text *out) {
  double ends[2];
  bool is_number = !item || mote_item_number(item, &ends[0]);
  /* Under "x", "y" or "z", a list is a curve. */
  bool is_list = item && item->kind == MOTE_ITEM_LIST && !(name && item->key);
  bool is_range = is_list && read_range(item, ends);
  if (is_governed(w, part) && !is_number && !is_range) {
    refuse(w, item, name,
           item->text ? "an expression"
           : is_list  ? "a range of expressions"
                      : "a curve");
  }
  w->changed |= differs(w, part);
  if (differs(w, part) && is_range) {
    print_range(w, part, ends, out);
  } else if (differs(w, part)) {
    mote_print_number(out, tidy(w, w->wish.numbers[part]));
  } else if (item) {
    mote_item_json(item, out);
  } else {
    mote_print_number(out, mote_round_to(now_of(w, part), 1e-4));
  }
}

static void print_axes(writing *w, const mote_item *item, mote_text *out) {
  mote_text_add(out, "{");
  for (int part = 0; part < 3; part++) {
    const mote_item *member = mote_item_get(item, axis_keys[part]);
    if (member || differs(w, part)) {
      mote_print_key(out, axis_keys[part]);
      print_part(w, member, part, axis_keys[part], out);
    }
  }
  mote_text_add(out, " }");
}

static void print_vector(writing *w, const mote_item *item, mote_text *out) {
  unsigned flags = w->key->field->flags;
  double number;
  bool is_list = mote_item_is(item, MOTE_ITEM_LIST);
  bool is_lone = (flags & MOTE_FIELD_LONE) &&
                 (item ? mote_item_number(item, &number) : !(flags & MOTE_FIELD_NO_DEFAULT));
  if (item && !is_list && !is_lone) {
    refuse(w, item, NULL, flags & MOTE_FIELD_LONE ? "an expression" : "a param");
    return;
  }
  if (is_lone && w->wish.even) {
    print_part(w, item, 0, NULL, out);
    return;
  }
  int count = is_list ? item->count : flags & MOTE_FIELD_PAIR ? 2 : 3;
  if (differs(w, 2) && !(flags & MOTE_FIELD_PAIR)) {
    count = 3;
  }
  for (int part = 0; part < count && part < 3; part++) {
    bool repeats_lone = is_lone && item && (float)number == (float)now_of(w, part);
    const mote_item *old = is_list && part < item->count ? item->children[part]
                           : repeats_lone                ? item
                                                         : NULL;
    mote_text_add(out, part ? ", " : "[");
    print_part(w, old, part, axis_keys[part], out);
  }
  mote_text_add(out, "]");
}

void mote_rewrite_key(mote_rewrite *rewrite, const mote_subject_key *key, mote_wish wish) {
  writing w = {rewrite, key, wish, false};
  const mote_item *item = mote_item_find(rewrite->root, key->path);
  mote_text json = {0};
  if (key->grip.kind >= MOTE_GRIP_LENGTH) {
    print_part(&w, item, 0, NULL, &json);
  } else if (mote_item_is(item, MOTE_ITEM_OBJECT)) {
    print_axes(&w, item, &json);
  } else {
    print_vector(&w, item, &json);
  }
  const char *value = mote_keep(&rewrite->arena, &json);
  if (rewrite->refusal) {
    mote_changes_clear(&rewrite->changes);
    return;
  }
  if (w.changed) {
    mote_changes_add(&rewrite->changes, MOTE_CHANGE_SET, key->path, value);
  }
  if (rewrite->keys++ < MOST_READ_OUT) {
    mote_text_printf(&rewrite->readout, "%s%s  %s", rewrite->readout.length ? "\n" : "", key->name,
                     value);
  } else if (rewrite->keys == MOST_READ_OUT + 1) {
    mote_text_add(&rewrite->readout, "\n...");
  }
}

void mote_rewrite_clear(mote_rewrite *rewrite) {
  mote_changes_clear(&rewrite->changes);
  mote_text_destroy(&rewrite->readout);
  mote_arena_destroy(&rewrite->arena);
  *rewrite = (mote_rewrite){.root = rewrite->root};
}
