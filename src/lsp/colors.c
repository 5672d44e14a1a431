/* Swatches beside colours, and the text that a colour picker puts in their place. */
#include "edit/color.h"
#include "lsp/positions.h"
#include "lsp/walk.h"

#include <string.h>

static const char *const part_names[] = {"red", "green", "blue", "alpha"};

typedef struct swatches {
  const mote_lsp *server;
  cJSON *list;
} swatches;

static bool is_ease(const mote_item *item) {
  const mote_item *pair = item->parent;
  return item->key ? strcmp(item->key, "ease") == 0
                   : pair->count == 3 && pair->children[2] == item &&
                         pair->children[0]->kind == MOTE_ITEM_NUMBER;
}

/* `least_parts` is 4 where a list of three would be a vector. */
static void add_swatches(const swatches *found, const mote_item *item, int least_parts) {
  double rgba[4];
  bool is_color = mote_color_read(item->json, rgba) && (item->text || item->count >= least_parts);
  for (int i = 0; is_color && i < 4; i++) {
    is_color = rgba[i] >= 0 && rgba[i] <= 1;
  }
  if (is_color) {
    cJSON *swatch = mote_put_object(found->list, NULL);
    mote_lsp_put_range(found->server, swatch, "range", mote_item_span(item));
    cJSON *color = mote_put_object(swatch, "color");
    for (int i = 0; i < 4; i++) {
      mote_put_number(color, part_names[i], mote_number_double(rgba[i]));
    }
  }
  for (int i = 0; i < item->count; i++) {
    if (!is_ease(item->children[i])) {
      add_swatches(found, item->children[i], least_parts);
    }
  }
}

static void visit(void *user, const mote_lsp_written *at) {
  mote_field_kind kind = at->field->kind;
  if (kind == MOTE_FIELD_COLOR || kind == MOTE_FIELD_GRADIENT || kind == MOTE_FIELD_BACKDROP) {
    add_swatches(user, at->item, 3);
  } else if (kind == MOTE_FIELD_ANY || (kind == MOTE_FIELD_BINDINGS && !at->is_entry)) {
    add_swatches(user, at->item, 4);
  }
}

cJSON *mote_lsp_colors(mote_lsp_request *request) {
  swatches found = {request->server, mote_put_list(NULL, NULL)};
  mote_lsp_walk(request->document, visit, &found);
  return found.list;
}

static void add_form(const mote_lsp *server, cJSON *forms, mote_span span, const char *text) {
  cJSON *form = mote_put_object(forms, NULL);
  mote_put_text(form, "label", text);
  mote_lsp_put_edit(server, form, "textEdit", span, text);
}

/* The form that is written comes first. A list of three would be no colour in a param, so a list is
 * offered only in place of one. */
cJSON *mote_lsp_color_forms(mote_lsp_request *request) {
  mote_span span = {.source = request->file->source};
  if (!mote_lsp_read_place(request, "/range/start", &span.start) ||
      !mote_lsp_read_place(request, "/range/end", &span.end)) {
    return NULL;
  }
  double rgba[4];
  for (int i = 0; i < 4; i++) {
    const cJSON *part = mote_json_member(mote_lsp_get(request->params, "/color"), part_names[i]);
    if (!cJSON_IsNumber(part)) {
      return mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "the colour lacks its %s",
                             part_names[i]);
    }
    rgba[i] = fmin(fmax(part->valuedouble, 0), 1);
  }
  const mote_json_node *node = mote_json_at(&request->document->json, span.start).node;
  cJSON *forms = mote_put_list(NULL, NULL);
  if (node && node->start == span.start && node->item) {
    span.end = node->end; /* the picker may have changed its length since */
    if (node->kind == MOTE_JSON_LIST) {
      add_form(request->server, forms, span, mote_color_text(&request->arena, rgba, node->item));
    }
  }
  add_form(request->server, forms, span, mote_color_text(&request->arena, rgba, NULL));
  return forms;
}
