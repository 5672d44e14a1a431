#include "base/text.h"

size_t mote_utf8_decode(const char *bytes, size_t size, uint32_t *codepoint) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  uint32_t c = size ? (unsigned char)bytes[0] : 0xff;
  *codepoint = c;
  if (c < 0x80) {
    return 1;
  }
  size_t length = c >= 0xf0 ? 4 : c >= 0xe0 ? 3 : 2;
  if (c < 0xc0 || c > 0xf4 || length > size) {
    return 0;
  }
  c &= 0xffu >> (length + 1);
  for (size_t i = 1; i < length; i++) {
    unsigned char next = (unsigned char)bytes[i];
    if ((next & 0xc0) != 0x80) {
      return 0;
    }
    c = c << 6 | (next & 0x3fu);
  }
  if (c < smallest[length] || c > 0x10ffff || (c >= 0xd800 && c < 0xe000)) {
    return 0;
  }
  *codepoint = c;
  return length;
}

size_t mote_utf8_encode(uint32_t codepoint, char bytes[4]) {
  if (codepoint < 0x80) {
    bytes[0] = (char)codepoint;
    return 1;
  }
  size_t length = codepoint < 0x800 ? 2 : codepoint < 0x10000 ? 3 : 4;
  for (size_t i = length - 1; i > 0; i--) {
    bytes[i] = (char)(0x80 | (codepoint & 0x3f));
    codepoint >>= 6;
  }
  bytes[0] = (char)((0xf00u >> length | codepoint) & 0xff);
  return length;
}

size_t mote_utf8_count(const char *bytes, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++) {
    count += (bytes[i] & 0xc0) != 0x80;
  }
  return count;
}

bool mote_utf8_valid(const char *bytes, size_t size) {
  for (size_t at = 0; at < size;) {
    uint32_t c;
    size_t used = mote_utf8_decode(bytes + at, size - at, &c);
    if (!used) {
      return false;
    }
    at += used;
  }
  return true;
}
