#include "lsp/offers.h"

#include "lsp/positions.h"
#include "json/token.h"

/* It has no `filterText`, with which Neovim would ignore where the edit starts. */
cJSON *mote_offer(mote_offers *offers, const char *label, mote_offer_kind kind, const char *text) {
  mote_lsp_request *request = offers->request;
  cJSON *item = mote_put_object(offers->list, NULL);
  mote_put_text(item, "label", label);
  mote_put_int(item, "kind", (int)kind);
  mote_put_text(item, "sortText", mote_keep_format(&request->arena, "%05d", offers->count++));
  mote_lsp_put_edit(request->server, item, "textEdit", offers->span, text);
  return item;
}

void mote_offer_help(const mote_offers *offers, cJSON *item, const char *help) {
  if (!item) {
    return;
  }
  mote_markup markup = {.markdown = offers->request->server->client.markdown_completion};
  mote_text_add(&markup.text, help ? help : "");
  mote_markup_put(item, "documentation", &markup);
}

static bool is_in_comment(const mote_lsp_request *request) {
  const mote_source *source = request->file->source;
  mote_json_token token = mote_json_token_next(source, 0);
  while (token.kind != MOTE_JSON_TOKEN_END && token.end < request->offset) {
    token = mote_json_token_next(source, token.end);
  }
  return token.kind == MOTE_JSON_TOKEN_COMMENT && token.start < request->offset;
}

cJSON *mote_lsp_complete(mote_lsp_request *request) {
  mote_cursor cursor;
  mote_document_at(request->document, request->offset, &cursor);
  const mote_json_node *node = cursor.spot.node;
  mote_offers offers = {request,
                        &cursor,
                        {request->file->source, request->offset, request->offset},
                        .list = mote_put_list(NULL, NULL)};
  if (!node || is_in_comment(request)) {
    return offers.list;
  }
  bool on_key = cursor.spot.part == MOTE_JSON_IN_KEY;
  if (on_key && (!cursor.unknown || cursor.unknown == node)) {
    mote_offer_keys(&offers, node->parent);
  } else if (!cursor.unknown && cursor.spot.part == MOTE_JSON_IN_GAP &&
             node->kind == MOTE_JSON_OBJECT) {
    mote_offer_keys(&offers, node);
  } else if (!cursor.unknown && cursor.row) {
    mote_offer_values(&offers);
  }
  return offers.list;
}

cJSON *mote_lsp_signature(mote_lsp_request *request) {
  mote_cursor cursor;
  mote_document_at(request->document, request->offset, &cursor);
  bool on_value = cursor.row && !cursor.unknown && cursor.spot.part == MOTE_JSON_IN_VALUE;
  const char *usage =
      on_value ? mote_offer_usage(&(mote_offers){request, .cursor = &cursor}) : NULL;
  if (!usage) {
    return NULL;
  }
  cJSON *result = mote_put_object(NULL, NULL);
  mote_put_text(mote_put_object(mote_put_list(result, "signatures"), NULL), "label", usage);
  return result;
}
