#include "os/json_print.h"

#include "os/heap.h"

#include <inttypes.h>
#include <string.h>

cJSON *mote_put(cJSON *parent, const char *key, cJSON *item) {
  if (!item || (parent && !(key ? cJSON_AddItemToObject(parent, key, item)
                                : cJSON_AddItemToArray(parent, item)))) {
    mote_heap_exhausted();
  }
  return item;
}

cJSON *mote_put_object(cJSON *parent, const char *key) {
  return mote_put(parent, key, cJSON_CreateObject());
}

cJSON *mote_put_list(cJSON *parent, const char *key) {
  return mote_put(parent, key, cJSON_CreateArray());
}

cJSON *mote_put_text(cJSON *parent, const char *key, const char *text) {
  return mote_put(parent, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

cJSON *mote_put_bool(cJSON *parent, const char *key, bool value) {
  return mote_put(parent, key, cJSON_CreateBool(value));
}

cJSON *mote_put_int(cJSON *parent, const char *key, int value) {
  mote_number_text number;
  snprintf(number.text, sizeof number.text, "%d", value);
  return mote_put_number(parent, key, number);
}

cJSON *mote_put_count(cJSON *parent, const char *key, uint64_t value) {
  mote_number_text number;
  snprintf(number.text, sizeof number.text, "%" PRIu64, value);
  return mote_put_number(parent, key, number);
}

cJSON *mote_put_number(cJSON *parent, const char *key, mote_number_text number) {
  bool finite = mote_is_digit(number.text[number.text[0] == '-']);
  return mote_put(parent, key, finite ? cJSON_CreateRaw(number.text) : cJSON_CreateNull());
}

/* cJSON escapes only what JSON must, and takes any bytes for UTF-8. */
static void add_printable(mote_text *out, const char *text) {
  for (size_t left = strlen(text); left;) {
    size_t size = 0;
    while (size < left && (unsigned char)text[size] < 0x7f) {
      size++;
    }
    uint32_t c = 0;
    size = size ? size : mote_utf8_decode(text, left, &c);
    if (!size) {
      mote_text_add_utf8(out, 0xfffd);
      size = 1;
    } else if (c && mote_is_unprintable(c)) {
      mote_text_printf(out, "\\u%04x", (unsigned)c);
    } else {
      mote_text_add_bytes(out, text, size);
    }
    text += size;
    left -= size;
  }
}

void mote_json_print(cJSON *root, mote_json_layout layout, mote_text *out) {
  char *text = cJSON_PrintBuffered(root, 512, layout == MOTE_JSON_INDENTED);
  cJSON_Delete(root);
  if (text) {
    add_printable(out, text);
  }
  if (!text || out->failed) {
    mote_heap_exhausted();
  }
  cJSON_free(text);
}

static void print_waiting(mote_json_stream *stream) {
  fputs(mote_text_string(&stream->waiting), stream->file);
  mote_text_truncate(&stream->waiting, 0);
}

void mote_json_stream_begin(mote_json_stream *stream, cJSON *document) {
  mote_text text = {0};
  mote_json_print(document, MOTE_JSON_ONE_LINE, &text);
  const char *closers = strrchr(text.data, '[') + 1;
  fwrite(text.data, 1, (size_t)(closers - text.data), stream->file);
  mote_text_add(&stream->closers, closers);
  mote_text_destroy(&text);
  if (stream->closers.failed) {
    mote_heap_exhausted();
  }
  print_waiting(stream);
}

void mote_json_stream_add(mote_json_stream *stream, cJSON *item) {
  mote_text_add(&stream->waiting, stream->count++ ? ",\n  " : "\n  ");
  mote_json_print(item, MOTE_JSON_ONE_LINE, &stream->waiting);
  if (stream->closers.length) {
    print_waiting(stream);
  }
}

void mote_json_stream_end(mote_json_stream *stream) {
  fprintf(stream->file, "%s%s\n", stream->count ? "\n" : "", mote_text_string(&stream->closers));
  mote_text_destroy(&stream->waiting);
  mote_text_destroy(&stream->closers);
}
