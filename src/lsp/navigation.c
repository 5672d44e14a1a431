/* From a name to where it is declared, and to where it is used. */
#include "lsp/dependents.h"
#include "lsp/files.h"
#include "lsp/mentions.h"
#include "lsp/positions.h"
#include "lsp/walk.h"
#include "os/platform.h"

enum { HIGHLIGHT_READ = 2, HIGHLIGHT_WRITE = 3 };

static cJSON *named_file(mote_lsp_request *request, const mote_json_node *node) {
  const mote_lsp *server = request->server;
  const mote_written_path *written = request->document->paths;
  while (written && mote_json_node_of(&request->document->json, written->json) != node) {
    written = written->next;
  }
  if (!written ||
      !(mote_lsp_file_at(server, written->resolved) ||
        (request->file->on_disk && mote_entry_at(written->resolved).kind == MOTE_ENTRY_FILE))) {
    return NULL;
  }
  const mote_source *start = mote_source_create(&request->arena, written->resolved, "", 0);
  return start ? mote_lsp_put_location(server, NULL, NULL, (mote_span){start, 0, 0}) : NULL;
}

/* A key that patches or overrides leads to the one that it inherits, a step at a time. */
cJSON *mote_lsp_definition(mote_lsp_request *request) {
  const mote_mention *mention = mote_mention_at(request);
  mote_json_spot spot = mote_json_at(&request->document->json, request->offset);
  const mote_item *target = mention ? mention->meant : NULL;
  if (spot.part == MOTE_JSON_IN_KEY && (!mention || mention->meant == mention->item)) {
    const mote_item *item = mote_lsp_item_at(request->document, spot.node);
    target = item && item->replaced ? item->replaced : target;
  }
  if (target) {
    return mote_lsp_put_location(request->server, NULL, NULL, mote_item_key_span(target));
  }
  return spot.node ? named_file(request, spot.node) : NULL;
}

cJSON *mote_lsp_references(mote_lsp_request *request) {
  const mote_mention *asked = mote_mention_at(request);
  if (!asked || !asked->meant) {
    return NULL;
  }
  mote_declaration declaration = mote_declaration_of(request, asked->meant);
  bool with_first = cJSON_IsTrue(mote_lsp_get(request->params, "/context/includeDeclaration"));
  cJSON *locations = mote_put_list(NULL, NULL);
  for (const mote_dependent *each = mote_dependents_of(request, declaration.real); each;
       each = each->next) {
    mote_mentions all = mote_mentions_of(&request->arena, each->document);
    for (size_t i = 0; i < all.count; i++) {
      const mote_mention *mention = &all.items[i];
      if (mote_declaration_is(request, declaration, mention->meant) &&
          (with_first || mote_first_declared(mention->meant) != mention->item ||
           !mention->is_key)) {
        mote_lsp_put_location(request->server, locations, NULL, mention->span);
      }
    }
  }
  return locations;
}

cJSON *mote_lsp_highlights(mote_lsp_request *request) {
  const mote_mention *asked = mote_mention_at(request);
  if (!asked || !asked->meant) {
    return NULL;
  }
  mote_declaration declaration = mote_declaration_of(request, asked->meant);
  mote_mentions all = mote_mentions_of(&request->arena, request->document);
  cJSON *highlights = mote_put_list(NULL, NULL);
  for (size_t i = 0; i < all.count; i++) {
    if (mote_declaration_is(request, declaration, all.items[i].meant)) {
      cJSON *highlight = mote_put_object(highlights, NULL);
      mote_lsp_put_range(request->server, highlight, "range", all.items[i].span);
      mote_put_int(highlight, "kind", all.items[i].is_key ? HIGHLIGHT_WRITE : HIGHLIGHT_READ);
    }
  }
  return highlights;
}
