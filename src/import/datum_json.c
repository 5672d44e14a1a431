/* Reads a source that is JSON as effects are read, through cJSON. */
#include "import/datum.h"

#include "json/json.h"

static mote_datum *convert(mote_importer *im, const mote_json_node *node) {
  const cJSON *item = node->item;
  mote_datum *datum = MOTE_IMPORTER_NEW(im, mote_datum, 1);
  datum->key = item->string ? item->string : "";
  datum->text = cJSON_IsString(item) ? item->valuestring : "";
  datum->number = cJSON_IsTrue(item) ? 1 : item->valuedouble;
  datum->kind = cJSON_IsObject(item)   ? MOTE_DATUM_OBJECT
                : cJSON_IsArray(item)  ? MOTE_DATUM_LIST
                : cJSON_IsString(item) ? MOTE_DATUM_TEXT
                : cJSON_IsNull(item)   ? MOTE_DATUM_NULL
                                       : MOTE_DATUM_NUMBER;
  datum->span = node->key_end ? mote_importer_span(im, node->key_start, node->key_end)
                              : mote_importer_span(im, node->start, node->start + 1);
  for (const mote_json_node *child = node->child; child; child = child->next) {
    mote_datum_append(datum, convert(im, child));
  }
  return datum;
}

mote_datum *mote_datum_from_json(mote_importer *im, size_t start) {
  mote_json json = mote_json_parse_source(im->arena, im->source, NULL);
  if (im->arena->failed) {
    mote_importer_need(im, NULL);
  }
  const mote_json_node *node = json.valid ? mote_json_at(&json, start).node : NULL;
  if (!node || node->start != start || node->kind != MOTE_JSON_OBJECT) {
    return NULL;
  }
  mote_datum *root = convert(im, node);
  root->key = "";
  root->span = mote_importer_span(im, start, start + 1);
  return root;
}
