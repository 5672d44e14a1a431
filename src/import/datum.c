#include "import/datum.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

void mote_datum_append(mote_datum *parent, mote_datum *child) {
  *(parent->last ? &parent->last->next : &parent->first) = child;
  parent->last = child;
  parent->count++;
}

mote_datum *mote_datum_get(mote_datum *object, const char *key) {
  mote_datum *found = NULL;
  for (mote_datum *member = object ? object->first : NULL; member; member = member->next) {
    if (mote_equal_ignoring_case(member->key, key)) {
      found = member;
    }
  }
  if (!found) {
    return NULL;
  }
  found->read = true;
  return found->kind == MOTE_DATUM_NULL ? NULL : found;
}

mote_span mote_datum_span(const mote_importer *im, const mote_datum *datum) {
  return datum ? datum->span : mote_importer_span(im, 0, 0);
}

mote_datum *mote_datum_need(mote_importer *im, mote_datum *object, const char *key,
                            mote_datum_kind kind) {
  static const char *const kinds[] = {"null", "a number", "text", "a list", "an object", "code"};
  mote_datum *member = mote_datum_get(object, key);
  if (!member) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, mote_datum_span(im, object),
                       "\"%s\" is missing here", key);
  }
  if (member->kind != kind) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, member->span, "\"%s\" must be %s, not %s", key,
                       kinds[kind], kinds[member->kind]);
  }
  return member;
}

void mote_datum_skip(mote_datum *datum) {
  if (datum) {
    datum->read = datum->skipped = true;
  }
}

bool mote_datum_parse_number(const char *text, double *value) {
  char digits[64];
  text += strspn(text, " \t\r\n");
  size_t length = strcspn(text, " \t\r\n");
  if (!length || length >= sizeof digits || text[length + strspn(text + length, " \t\r\n")]) {
    return false;
  }
  memcpy(digits, text, length);
  char *comma = memchr(digits, ',', length);
  if (comma) {
    *comma = '.';
  }
  return mote_number_parse(digits, length, value) == length;
}

double mote_datum_value(mote_importer *im, const mote_datum *datum, double fallback) {
  if (!datum || datum->kind == MOTE_DATUM_NULL ||
      (datum->kind == MOTE_DATUM_TEXT && !*datum->text)) {
    return fallback;
  }
  double value = datum->number;
  bool is_text = datum->kind == MOTE_DATUM_TEXT;
  if (is_text && (mote_equal_ignoring_case(datum->text, "true") ||
                  mote_equal_ignoring_case(datum->text, "false"))) {
    return mote_to_lower(*datum->text) == 't';
  }
  if (datum->kind != MOTE_DATUM_NUMBER &&
      !(is_text && mote_datum_parse_number(datum->text, &value))) {
    mote_importer_fail(im, MOTE_CODE_IMPORT_DAMAGED, datum->span, "\"%.60s\" must be a number%s",
                       datum->key, datum->kind == MOTE_DATUM_CODE ? ": JavaScript is not run" : "");
  }
  if (!(fabs(value) <= MOTE_IMPORT_HUGE)) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_APPROXIMATE, datum->span,
                    "\"%.60s\" is cut down to a thousand million", datum->key);
    value = copysign(MOTE_IMPORT_HUGE, value);
  }
  return value;
}

double mote_datum_number(mote_importer *im, mote_datum *object, const char *key, double fallback) {
  return mote_datum_value(im, mote_datum_get(object, key), fallback);
}

const char *mote_datum_text(mote_datum *object, const char *key) {
  const mote_datum *member = mote_datum_get(object, key);
  return member ? member->text : "";
}

void mote_datum_report_unread(mote_importer *im, const mote_datum *datum) {
  if (datum->skipped) {
    return;
  }
  for (const mote_datum *child = datum->first; child; child = child->next) {
    if (child->read || datum->kind == MOTE_DATUM_LIST) {
      mote_datum_report_unread(im, child);
    } else {
      mote_report_add(im->report, MOTE_CODE_IMPORT_DROPPED, child->span,
                      "\"%.60s\" is left out: it is repeated, or not a known setting here",
                      child->key);
    }
  }
}
