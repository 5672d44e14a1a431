/* --report: what each effect costs, and the images that none of them uses. */
#include "cli/check/check.h"

#include "base/path.h"
#include "effect/fields.h"
#include "os/platform.h"
#include "project/file_kind.h"

#include <stdlib.h>
#include <string.h>

typedef struct mote_cost_row {
  const char *path;
  mote_cost_sheet sheet;
  mote_measure worst;
  double share; /* of the worst one's limit */
} mote_cost_row;

/* `usual` stands for the limit where there is none, so that any two effects can be ranked. */
static const struct {
  const char *heading;
  double usual;
} columns[MOTE_MEASURE_COUNT] = {{"particles", 5000}, {"overdraw", 10},     {"draw calls", 20},
                                 {"triangles", 5e4},  {"texture px", 4096}, {"texture MiB", 32},
                                 {"reads", 16}};

static void add_real_path(mote_strings *paths, const char *path) {
  char *real = mote_real_path(path);
  if (real) {
    mote_strings_add(paths, real);
  }
  free(real);
}

void mote_cost_report_add(mote_cost_report *costs, const char *path, const mote_cost_sheet *sheet,
                          const mote_report *report) {
  for (size_t i = 0; i < mote_report_path_count(report); i++) {
    if (mote_file_kind_of(mote_report_path(report, i)) == MOTE_FILE_IMAGE) {
      add_real_path(&costs->used, mote_report_path(report, i));
    }
  }
  if (!sheet) {
    costs->unread++;
    return;
  }
  mote_cost_row row = {path, *sheet, 0, 0};
  for (mote_measure i = 0; i < MOTE_MEASURE_COUNT; i++) {
    double share =
        sheet->costs[i] / (sheet->limits[i] < INFINITY ? sheet->limits[i] : columns[i].usual);
    if (share > row.share) {
      row.share = share;
      row.worst = i;
    }
  }
  costs->rows = mote_heap_grow(costs->rows, costs->row_count, sizeof row);
  costs->rows[costs->row_count++] = row;
}

static int worst_first(const void *a, const void *b) {
  const mote_cost_row *left = a, *right = b;
  return left->share != right->share ? (left->share < right->share ? 1 : -1)
                                     : strcmp(left->path, right->path);
}

static int by_text(const void *key, const void *item) { return strcmp(key, *(char *const *)item); }

static bool lists(const mote_strings *sorted, const char *text) {
  return sorted->count && bsearch(text, sorted->items, sorted->count, sizeof(char *), by_text);
}

static void cut_name(char *path) { path[mote_path_name(path) - path] = '\0'; }

static mote_strings folders_of(const mote_strings *paths) {
  mote_strings folders = {0};
  for (size_t i = 0; i < paths->count; i++) {
    add_real_path(&folders, paths->items[i]);
  }
  for (size_t i = 0; i < folders.count; i++) {
    cut_name(folders.items[i]);
  }
  mote_strings_sort(&folders);
  return folders;
}

/* A game's other pictures are not ours to list: only those beside a texture that is used, or in
 * or below a folder of effects. This shortens `real`. */
static bool is_among_effects(char *real, const mote_strings *of_used,
                             const mote_strings *of_effects) {
  cut_name(real);
  bool among = lists(of_used, real);
  for (; *real && !among; cut_name(real)) {
    among = lists(of_effects, real);
    real[strlen(real) - 1] = '\0';
  }
  return among;
}

static mote_strings find_unused(mote_cost_report *costs, const mote_found *found) {
  mote_strings unused = {0};
  mote_strings of_used = folders_of(&costs->used), of_effects = folders_of(&found->files);
  mote_strings_sort(&costs->used);
  for (size_t i = 0; i < found->images.count; i++) {
    char *real = mote_real_path(found->images.items[i]);
    if (real && !lists(&costs->used, real) && is_among_effects(real, &of_used, &of_effects)) {
      mote_strings_add(&unused, found->images.items[i]);
    }
    free(real);
  }
  mote_strings_clear(&of_used);
  mote_strings_clear(&of_effects);
  return unused;
}

static mote_number_text rounded(mote_measure measure, double cost) {
  return mote_measure_field(measure)->flags & MOTE_FIELD_WHOLE ? mote_number_double(ceil(cost))
                                                               : mote_number_rounded(cost, 3);
}

static void put_report(const mote_cost_report *costs, const mote_strings *unused, cJSON *object) {
  cJSON *rows = mote_put_list(object, "costs");
  for (size_t index = 0; index < costs->row_count; index++) {
    const mote_cost_row *row = &costs->rows[index];
    cJSON *item = mote_put_object(rows, NULL);
    mote_put_text(item, "file", row->path);
    for (mote_measure i = 0; i < MOTE_MEASURE_COUNT; i++) {
      mote_put_number(item, mote_measure_field(i)->key, rounded(i, row->sheet.costs[i]));
    }
    mote_put_text(item, "worst", mote_measure_field(row->worst)->key);
    mote_put_bool(item, "partial", row->sheet.partial);
  }
  cJSON *paths = mote_put_list(object, "unused_textures");
  for (size_t i = 0; i < unused->count; i++) {
    mote_put_text(paths, NULL, unused->items[i]);
  }
}

static void add_row(mote_text *text, const mote_cost_row *row) {
  for (mote_measure i = 0; i < MOTE_MEASURE_COUNT; i++) {
    double cost = row->sheet.costs[i];
    mote_text_printf(text, "%*s%c ", (int)strlen(columns[i].heading),
                     cost == INFINITY ? "endless" : rounded(i, cost).text,
                     cost > row->sheet.limits[i] ? '!'
                     : i == row->worst           ? '*'
                                                 : ' ');
  }
  mote_text_add_safe(text, row->path, strlen(row->path));
  mote_text_add(text, row->sheet.partial ? " (not played to its end)\n" : "\n");
}

static void add_report(const mote_cost_report *costs, const mote_strings *unused, mote_text *text) {
  for (mote_measure i = 0; costs->row_count && i < MOTE_MEASURE_COUNT; i++) {
    mote_text_printf(text, "%s  ", columns[i].heading);
  }
  mote_text_add(text, costs->row_count ? "file\n" : "");
  for (size_t i = 0; i < costs->row_count; i++) {
    add_row(text, &costs->rows[i]);
  }
  mote_text_add(text,
                costs->row_count ? "! is over budget, and * is an effect's worst cost\n" : "");
  if (unused->count) {
    mote_text_printf(text, "\nimages that none of these effects uses%s:\n",
                     costs->unread ? ", unless one with errors does" : "");
  }
  for (size_t i = 0; i < unused->count; i++) {
    mote_text_add(text, "  ");
    mote_text_add_safe(text, unused->items[i], strlen(unused->items[i]));
    mote_text_add(text, "\n");
  }
  mote_text_add(text, text->length ? "\n" : "");
}

void mote_cost_report_end(mote_cost_report *costs, const mote_found *found, cJSON *object,
                          mote_text *text) {
  if (costs->row_count) {
    qsort(costs->rows, costs->row_count, sizeof *costs->rows, worst_first);
  }
  mote_strings unused = find_unused(costs, found);
  if (object) {
    put_report(costs, &unused, object);
  } else {
    add_report(costs, &unused, text);
  }
  mote_strings_clear(&unused);
  mote_strings_clear(&costs->used);
  free(costs->rows);
  *costs = (mote_cost_report){0};
}
