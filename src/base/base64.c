#include "base/base64.h"

#include <string.h>

static int digit_value(char c) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const char *found = strchr(digits, c == '-' ? '+' : c == '_' ? '/' : c);
  return found ? (int)(found - digits) : -1;
}

bool mote_base64_decode(const char *text, uint8_t *bytes, size_t *size) {
  uint32_t bits = 0;
  int bit_count = 0;
  *size = 0;
  for (; *text && *text != '='; text++) {
    int value = digit_value(*text);
    if (value < 0 && strchr(" \t\r\n", *text)) {
      continue;
    }
    if (value < 0) {
      return false;
    }
    bits = bits << 6 | (uint32_t)value;
    bit_count += 6;
    if (bit_count >= 8) {
      bit_count -= 8;
      bytes[(*size)++] = (uint8_t)(bits >> bit_count);
    }
  }
  return true;
}
