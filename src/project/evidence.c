#include "project/evidence.h"

#include "base/path.h"
#include "effect/load/read.h"
#include "json/token.h"

#include <string.h>

/* An effect has far fewer keys than this at its top, and judging one costs a search of ours. */
enum { MOST_KEYS = 200, MOST_INNER_KEYS = 2000, LONGEST_WORD = 256 };

/* Keys of ours that say nothing, because characters, items, sounds and settings have them too. */
static const char *const everyday_keys[] = {
    "angle",    "aspect",    "bounds",   "budget",   "colliders",    "color",    "delay",
    "density",  "direction", "duration", "emitters", "enabled",      "extends",  "facing",
    "flat",     "flip",      "follow",   "gravity",  "intensity",    "lit",      "loop",
    "material", "max_speed", "mesh",     "offset",   "on_collision", "on_death", "params",
    "pivot",    "position",  "rotation", "scale",    "seed",         "set",      "shape",
    "size",     "snap",      "sort",     "space",    "speed",        "stage",    "texture",
    "vars",     "velocity",  "wind"};

static bool is_everyday(const char *key) {
  for (size_t i = 0; i < MOTE_COUNT_OF(everyday_keys); i++) {
    if (strcmp(key, everyday_keys[i]) == 0) {
      return true;
    }
  }
  return false;
}

static bool is_label(const char *key) {
  return !strcmp(key, "name") || !strcmp(key, "description") || !strcmp(key, "version") ||
         !strcmp(key, "$schema");
}

static bool is_top_key(const char *key) { return mote_node_field(key, false) != NULL; }

static bool is_telling(const char *key) {
  return strchr(key, '_') && is_top_key(key) && !is_everyday(key);
}

static bool is_likely(const char *key) {
  return is_top_key(key) && !is_everyday(key) && !is_label(key);
}

/* As "spd" is of "speed": the same first letter, and a good part of the others in order. */
static bool is_short_for(const char *word, const char *key) {
  size_t matched = 0;
  for (const char *letter = key; *letter && mote_to_lower(*word) == *key; letter++) {
    matched += mote_to_lower(word[matched]) == *letter;
  }
  return matched > 1 && !word[matched] && matched * 5 >= strlen(key) * 2;
}

typedef struct likeness {
  mote_closest closest; /* among the keys that a file may have at its top */
  bool shortened, belongs_deeper;
} likeness;

static void compare_key(void *user, const mote_field_path *path) {
  likeness *like = user;
  const char *key = path->field->key;
  if (path->parent) {
    like->belongs_deeper |= strcmp(key, like->closest.word) == 0;
  } else if (!is_label(key)) {
    mote_closest_offer(&like->closest, key);
    like->shortened |= is_short_for(like->closest.word, key);
  }
}

static bool is_borrowed(const char *key) {
  const mote_synonym *synonym = mote_synonym_next(key, NULL);
  while (synonym && !is_top_key(synonym->ours)) {
    synonym = mote_synonym_next(key, synonym);
  }
  return synonym != NULL;
}

static bool takes_records(const char *key) {
  const mote_field *field = mote_node_field(key, false);
  return !field || field->kind == MOTE_FIELD_LIST || field->kind == MOTE_FIELD_EMITTERS;
}

static void weigh_stranger(mote_evidence *evidence, const mote_source *source, const char *key,
                           mote_json_token value) {
  bool holds_container = mote_json_token_opens(value);
  bool holds_records =
      value.kind == MOTE_JSON_TOKEN_OPEN_LIST &&
      mote_json_token_next_meaningful(source, value.end).kind == MOTE_JSON_TOKEN_OPEN_OBJECT;
  likeness like = {.closest.word = key};
  mote_fields_visit(compare_key, &like);
  mote_closest_offer(&like.closest, "emitter");
  const char *best = like.closest.best;
  if (best && holds_records && !takes_records(best)) {
    best = NULL; /* an atlas's "textures" is no slip for "texture" */
  }
  int distance = like.closest.distance;
  if (best && is_likely(best) && distance <= (strlen(best) >= 8)) {
    evidence->likely++;
  } else if (!(best && distance <= 1) && is_borrowed(key)) {
    evidence->borrowed++;
  } else if (like.shortened || (best && (distance <= 2 || mote_to_lower(*key) == *best))) {
    evidence->misspelt++;
  } else if (holds_container || !like.belongs_deeper) {
    evidence->unknown++;
    evidence->unknown_container |= holds_container;
  } else {
    evidence->misplaced = true;
  }
}

static void copy_word(const mote_source *source, mote_json_token token, char word[LONGEST_WORD]) {
  bool quoted = token.kind == MOTE_JSON_TOKEN_STRING;
  size_t start = quoted ? token.inner_start : token.start;
  size_t length = (quoted ? token.inner_end : token.end) - start;
  length = length < LONGEST_WORD ? length : LONGEST_WORD - 1;
  memcpy(word, source->text + start, length);
  word[length] = '\0';
}

static void weigh_label(mote_evidence *evidence, const char *key, mote_json_token value,
                        const char *text) {
  if (strcmp(key, "$schema") == 0) {
    const char *name = mote_path_name(text);
    bool ours = strcmp(name, "effect.schema.json") == 0 || mote_starts_with(name, "mote.");
    evidence->telling += ours;
    evidence->unknown += !ours && strstr(text, "://");
  } else if (strcmp(key, "version") == 0) {
    /* Ours is a whole number, and "1.0.0" is a strong sign of another's manifest. */
    evidence->unknown += value.kind == MOTE_JSON_TOKEN_STRING && strchr(text, '.') ? 2 : 0;
  } else {
    evidence->named |= strcmp(key, "name") == 0;
  }
}

static void weigh_member(mote_evidence *evidence, const mote_source *source, const char *key,
                         mote_json_token value) {
  char text[LONGEST_WORD];
  copy_word(source, value, text);
  if (is_label(key)) {
    weigh_label(evidence, key, value, text);
  } else if (is_top_key(key)) {
    if (strcmp(key, "emitters") == 0 && value.kind == MOTE_JSON_TOKEN_OPEN_OBJECT) {
      evidence->is_group = true;
    } else if (is_telling(key) || mote_starts_with(text, "builtin:")) {
      evidence->telling++;
    } else {
      ++*(is_everyday(key) ? &evidence->everyday : &evidence->likely);
    }
    evidence->sets_emitter |= mote_table_find(&mote_emitter_table, key, -1) != NULL;
    if (strcmp(key, "extends") == 0 && value.kind == MOTE_JSON_TOKEN_STRING) {
      evidence->base = (mote_span){source, value.inner_start, value.inner_end};
    }
  } else if (mote_json_token_opens(value) || !(strspn(key, "_/#") || strstr(key, "comment"))) {
    weigh_stranger(evidence, source, key, value);
  }
}

mote_evidence mote_evidence_gather(const mote_source *source) {
  mote_json_token token = mote_json_token_next_meaningful(source, 0);
  mote_evidence evidence = {0};
  if (source->unmarked_utf16) { /* its keys cannot be read, so it may be an effect */
    return evidence;
  }
  if (mote_json_token_opens(token)) {
    evidence.opener = source->text[token.start];
  }
  /* The top is wherever the first key is: in a list of objects, or after a lost "{". */
  int depth = 0, top = 0, keys = 0, inner_keys = 0;
  while (token.kind != MOTE_JSON_TOKEN_END) {
    mote_json_token next = mote_json_token_next_meaningful(source, token.end);
    depth += mote_json_token_opens(token) - mote_json_token_closes(token);
    if ((token.kind == MOTE_JSON_TOKEN_STRING || token.kind == MOTE_JSON_TOKEN_WORD) &&
        (next.kind == MOTE_JSON_TOKEN_COLON || next.kind == MOTE_JSON_TOKEN_EQUALS)) {
      char key[LONGEST_WORD];
      copy_word(source, token, key);
      top = keys ? top : depth;
      if (depth <= top && keys++ < MOST_KEYS) {
        weigh_member(&evidence, source, key, mote_json_token_next_meaningful(source, next.end));
      } else if (depth > top && depth <= top + 2 && inner_keys++ < MOST_INNER_KEYS) {
        evidence.telling_inside |= is_telling(key);
        evidence.likely_inside |= depth == top + 1 && is_likely(key);
        evidence.likely_in_emitter |= depth == top + 2 && is_likely(key);
      }
    }
    token = next;
  }
  evidence.balanced = depth == 0;
  evidence.telling += evidence.is_group;
  /* Inner keys are everyday words, so one is a slip only beside a key that is really ours. */
  evidence.unknown += evidence.misplaced && evidence.telling && !evidence.sets_emitter;
  return evidence;
}
