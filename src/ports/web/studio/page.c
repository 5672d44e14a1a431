#include "ports/web/studio/page.h"

#include "mote/mote.h"
#include "os/heap.h"

void mote_js_send(const char *text); /* glue.js */

cJSON *mote_page_message(const char *kind) {
  cJSON *message = mote_put_object(NULL, NULL);
  mote_put_text(message, "kind", kind);
  return message;
}

void mote_page_send(cJSON *message) {
  mote_text text = {0};
  mote_json_print(message, MOTE_JSON_ONE_LINE, &text);
  mote_js_send(mote_text_string(&text));
  mote_text_destroy(&text);
}

cJSON *mote_page_parse(const char *text) {
  mote_cjson_lock();
  cJSON *message = cJSON_Parse(text);
  mote_cjson_unlock();
  return message ? message : mote_put_object(NULL, NULL);
}

const char *mote_page_text(const cJSON *message, const char *key) {
  const char *text = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, key));
  return text ? text : "";
}

double mote_page_number(const cJSON *message, const char *key) {
  const cJSON *number = cJSON_GetObjectItemCaseSensitive(message, key);
  return cJSON_IsNumber(number) ? number->valuedouble : 0;
}

bool mote_page_flag(const cJSON *message, const char *key) {
  return cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(message, key));
}
