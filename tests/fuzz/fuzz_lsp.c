/* The language server, with no disk. An input is a stream from an editor. It is also taken as a
 * message for each line, which keeps mutations readable, and as the text of an open file, in which
 * each request is then made. */
#include "fuzz.h"

#include "base/hash.h"
#include "lsp/framing.h"
#include "lsp/server.h"
#include "project/load.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

static void check_message(void *user, const char *message, size_t size) {
  (void)user;
  cJSON *root = cJSON_ParseWithLength(message, size);
  if (!root || !mote_utf8_valid(message, size)) {
    abort();
  }
  cJSON_Delete(root);
}

static void receive(mote_lsp *server, const char *message, size_t size) {
  mote_lsp_receive(server, message, size);
  mote_lsp_work(server, 0);
}

static void receive_text(mote_lsp *server, mote_text *text) {
  receive(server, text->data, text->length);
  mote_text_destroy(text);
}

static void ask_everything(mote_lsp *server, const char *text, size_t size) {
  static const char *const methods[] = {
      "completion",    "signatureHelp",     "hover",      "definition",
      "references",    "documentHighlight", "rename",     "documentSymbol",
      "documentColor", "colorPresentation", "codeAction", "formatting"};
  mote_text message = {0};
  mote_text_add(&message,
                "{\"method\":\"textDocument/"
                "didOpen\",\"params\":{\"textDocument\":{\"uri\":\"file:///a.json\",\"text\":");
  mote_text_add_json(&message, text);
  mote_text_add(&message, "}}}");
  receive_text(server, &message);
  uint32_t seed = (uint32_t)mote_hash_bytes(0, text, size);
  for (size_t i = 0; i < 2 * MOTE_COUNT_OF(methods); i++) {
    seed = mote_hash_mix(seed, 1);
    unsigned column = seed % (unsigned)(strcspn(text, "\n") + 1);
    mote_text_printf(
        &message,
        "{\"id\":1,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":\"file:///"
        "a.json\"},\"newName\":\"b\",\"color\":{\"red\":1,\"green\":0,\"blue\":0,\"alpha\":1},"
        "\"position\":{\"line\":0,\"character\":%u},\"range\":{\"start\":{\"line\":0,\"character\":"
        "%u},\"end\":{\"line\":9,\"character\":0}}}}",
        methods[i / 2], column, column);
    receive_text(server, &message);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char start[] = "{\"id\":0,\"method\":\"initialize\"}";
  static mote_asset_cache *cache; /* or most of the time goes on painting built-in sprites */
  cache = cache ? cache : mote_load_cache_create();
  mote_lsp *server =
      mote_lsp_create(&(mote_lsp_host){.send = check_message, .cache = cache, .no_disk = true});
  mote_text copy = {0};
  mote_text_add(&copy, "");
  mote_text_add_bytes(&copy, size ? data : (const void *)"", size);
  const char *text = mote_text_string(&copy), *message = NULL;
  mote_lsp_reader reader = {0};
  for (size_t at = 0, length = 0; at < size; at += 37) {
    mote_lsp_reader_feed(&reader, text + at, size - at < 37 ? size - at : 37);
    while (mote_lsp_reader_next(&reader, &message, &length)) {
      receive(server, message, length);
    }
  }
  receive(server, start, strlen(start));
  for (size_t at = 0, length = 0; at < size; at += length + 1) {
    length = strcspn(text + at, "\n");
    receive(server, text + at, length);
  }
  ask_everything(server, text, size);
  mote_lsp_reader_clear(&reader);
  mote_text_destroy(&copy);
  mote_lsp_destroy(server);
  return 0;
}
