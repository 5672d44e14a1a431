#include "import/track.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum { FIT_STEPS = 200, MOST_KEYS = 48 };

static double unit_clamp(double value) { return fmin(fmax(value, 0), 1); }

const char *mote_import_number(mote_importer *im, double value) {
  value = fabs(value) >= 1e-7 ? fmin(fmax(value, -MOTE_IMPORT_HUGE), MOTE_IMPORT_HUGE) : 0;
  bool whole = fabs(value) >= 1000;
  mote_number_text number =
      mote_number_rounded(whole ? round(value) : value, whole             ? 10
                                                        : fabs(value) < 1 ? 3
                                                                          : 4);
  return mote_importer_copy(im, number.text, strlen(number.text));
}

static unsigned to_byte(double value) { return (unsigned)lround(unit_clamp(value) * 255); }

const char *mote_import_color(mote_importer *im, const double rgb[3], double alpha) {
  unsigned color = to_byte(rgb[0]) << 16 | to_byte(rgb[1]) << 8 | to_byte(rgb[2]);
  return to_byte(alpha) == 255 ? mote_importer_printf(im, "\"#%06x\"", color)
                               : mote_importer_printf(im, "\"#%06x%02x\"", color, to_byte(alpha));
}

mote_track mote_track_create(mote_importer *im, int count) {
  return (mote_track){MOTE_IMPORTER_NEW(im, mote_track_key, (size_t)count), count, false};
}

mote_track mote_track_constant(mote_importer *im, double value) {
  mote_track track = mote_track_create(im, 1);
  track.keys[0] = (mote_track_key){0, {value, value, value}};
  return track;
}

static mote_track_key between(const mote_track_key *a, const mote_track_key *b, double time) {
  mote_track_key key = {time, {0}};
  double share = b->time > a->time ? (time - a->time) / (b->time - a->time) : 1;
  for (int i = 0; i < 3; i++) {
    key.value[i] = a->value[i] + (b->value[i] - a->value[i]) * share;
  }
  return key;
}

mote_track_key mote_track_at(const mote_track *track, double time) {
  int next = 0;
  while (next < track->count && track->keys[next].time <= time) {
    next++;
  }
  if (next == 0 || next == track->count || track->stepped) {
    return track->keys[next ? next - 1 : 0];
  }
  return between(&track->keys[next - 1], &track->keys[next], time);
}

static double distance(const mote_track_key *a, const mote_track_key *b) {
  double most = 0;
  for (int i = 0; i < 3; i++) {
    most = fmax(most, fabs(a->value[i] - b->value[i]));
  }
  return most;
}

/* The dropped key that lies furthest from the line through the kept ones. */
static int worst_key(const mote_track *track, const bool *kept, double *error) {
  int worst = 0;
  *error = 0;
  for (int from = 0, to = 1; to < track->count; to++) {
    if (!kept[to]) {
      continue;
    }
    for (int i = from + 1; i < to; i++) {
      mote_track_key line = between(&track->keys[from], &track->keys[to], track->keys[i].time);
      if (distance(&line, &track->keys[i]) > *error) {
        *error = distance(&line, &track->keys[i]);
        worst = i;
      }
    }
    from = to;
  }
  return worst;
}

/* `tolerance` is a share of how far the track moves. */
static mote_track simplify(mote_importer *im, mote_track track, double tolerance) {
  double reach = 0;
  for (int i = 1; i < track.count; i++) {
    reach = fmax(reach, distance(&track.keys[0], &track.keys[i]));
  }
  bool *kept = MOTE_IMPORTER_NEW(im, bool, (size_t)track.count);
  kept[track.count - 1] = reach > 0;
  kept[0] = true;
  for (int count = 2; count < MOST_KEYS; count++) {
    double error;
    int worst = worst_key(&track, kept, &error);
    if (error <= tolerance * reach) {
      break;
    }
    kept[worst] = true;
  }
  int count = 0;
  for (int i = 0; i < track.count; i++) {
    if (kept[i] || (track.stepped && reach > 0)) {
      track.keys[count++] = track.keys[i];
    }
  }
  track.count = count;
  return track;
}

mote_track mote_track_fit(mote_importer *im,
                          mote_track_key (*sample)(const void *user, double time),
                          const void *user) {
  mote_track track = mote_track_create(im, FIT_STEPS + 1);
  for (int i = 0; i <= FIT_STEPS; i++) {
    track.keys[i] = sample(user, (double)i / FIT_STEPS);
    track.keys[i].time = (double)i / FIT_STEPS;
  }
  return simplify(im, track, 0.005);
}

static mote_track_key sample_track(const void *track, double time) {
  return mote_track_at(track, time);
}

mote_track mote_track_tidy(mote_importer *im, mote_track track, mote_span span) {
  if (track.count > MOST_KEYS) {
    mote_report_add(im->report, MOTE_CODE_IMPORT_APPROXIMATE, span,
                    "this curve's %d keys are fitted with at most %d", track.count, MOST_KEYS);
    return mote_track_fit(im, sample_track, &track);
  }
  mote_track tidy = mote_track_create(im, track.count);
  tidy.stepped = track.stepped;
  tidy.count = 0;
  for (int i = 0; i < track.count; i++) {
    mote_track_key key = track.keys[i];
    /* Times are written to three places, and must still rise then. */
    double earliest = tidy.count ? tidy.keys[tidy.count - 1].time + 0.001 : 0;
    if (earliest > 1.0005) {
      break;
    }
    key = key.time > 1 ? mote_track_at(&track, 1) : key;
    key.time = round(fmax(unit_clamp(track.keys[i].time), earliest) * 1000) / 1000;
    tidy.keys[tidy.count++] = key;
  }
  return simplify(im, tidy, 1e-6);
}

mote_track mote_track_map(mote_importer *im, const mote_track *track, double factor,
                          double offset) {
  mote_track result = mote_track_create(im, track->count);
  result.stepped = track->stepped;
  for (int i = 0; i < track->count; i++) {
    result.keys[i] =
        (mote_track_key){track->keys[i].time, {offset + factor * track->keys[i].value[0]}};
  }
  return result;
}

void mote_track_bounds(const mote_track *track, double *low, double *high) {
  *low = *high = track->keys[0].value[0];
  for (int i = 1; i < track->count; i++) {
    *low = fmin(*low, track->keys[i].value[0]);
    *high = fmax(*high, track->keys[i].value[0]);
  }
}

static bool evenly_spaced(const mote_track *track) {
  for (int i = 0; i < track->count; i++) {
    if (fabs(track->keys[i].time * (track->count - 1) - i) > 0.002) {
      return false;
    }
  }
  return true;
}

const char *mote_track_json(mote_importer *im, const mote_track *track, bool colors) {
  bool even = evenly_spaced(track) && !track->stepped;
  mote_text list = mote_importer_text(im);
  mote_text_add_char(&list, '[');
  for (int i = 0; i < track->count; i++) {
    const mote_track_key *key = &track->keys[i];
    const char *value =
        colors ? mote_import_color(im, key->value, 1) : mote_import_number(im, key->value[0]);
    mote_importer_separate(&list);
    if (even) {
      mote_text_add(&list, value);
    } else {
      mote_text_printf(&list, "[%s, %s]", mote_import_number(im, key->time), value);
    }
  }
  return mote_importer_printf(im, track->stepped ? "{\"keys\": %s], \"ease\": \"step\"}" : "%s]",
                              mote_importer_string(im, &list));
}
