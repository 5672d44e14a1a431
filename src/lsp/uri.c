#include "lsp/uri.h"

#include "edit/values.h"

#include <string.h>

static bool has_drive(const char *path) { return mote_is_letter(path[0]) && path[1] == ':'; }

static const char *unescape(mote_arena *arena, const char *text, size_t length) {
  mote_text out = {0};
  for (size_t at = 0; at < length; at++) {
    int high = text[at] == '%' && at + 2 < length ? mote_hex_value(text[at + 1]) : -1;
    int low = high < 0 ? -1 : mote_hex_value(text[at + 2]);
    if (low >= 0 && high + low > 0) {
      mote_text_add_char(&out, (char)(high * 16 + low));
      at += 2;
    } else {
      mote_text_add_char(&out, text[at]);
    }
  }
  return mote_keep(arena, &out);
}

const char *mote_uri_to_path(mote_arena *arena, const char *uri, bool drives) {
  if (!mote_equal_ignoring_case(mote_keep_format(arena, "%.6s", uri), "file:/")) {
    return NULL;
  }
  const char *rest = uri + strlen("file:"), *host = "";
  if (rest[1] == '/') {
    size_t length = strcspn(rest + 2, "/");
    host = unescape(arena, rest + 2, length);
    rest += 2 + length;
  }
  const char *path = unescape(arena, rest, strcspn(rest, "?#"));
  if (*path != '/') {
    return NULL;
  }
  if (*host && !mote_equal_ignoring_case(host, "localhost")) {
    return drives ? mote_keep_format(arena, "//%s%s", host, path) : NULL;
  }
  /* Editors disagree on the case of a drive's letter. */
  return drives && has_drive(path + 1) ? mote_keep_format(arena, "%c%s", path[1] & ~32, path + 2)
                                       : path;
}

const char *mote_uri_from_path(mote_arena *arena, const char *path) {
  mote_text uri = {0};
  bool drive = has_drive(path);
  mote_text_add(&uri, drive ? "file:///" : mote_starts_with(path, "//") ? "file:" : "file://");
  for (const char *at = path; *at; at++) {
    if (mote_is_letter(*at) || mote_is_digit(*at) || strchr("/-._~", *at) ||
        (drive && at == path + 1)) {
      mote_text_add_char(&uri, *at);
    } else {
      mote_text_printf(&uri, "%%%02X", (unsigned)(unsigned char)*at);
    }
  }
  return mote_keep(arena, &uri);
}
