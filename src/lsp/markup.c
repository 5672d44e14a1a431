#include "lsp/markup.h"

#include "manual/words.h"

#include <string.h>

enum { LONGEST_CODE = 120 };

void mote_markup_paragraph(mote_markup *markup) {
  mote_text_add(&markup->text, markup->text.length ? "\n\n" : "");
}

void mote_markup_text(mote_markup *markup, const char *text) {
  mote_text safe = {0};
  text += strspn(text, " "); /* an indented line would be code */
  mote_text_add_safe(&safe, text, strlen(text));
  const char *start = mote_text_string(&safe), *digits_end = start + strspn(start, "0123456789");
  for (const char *at = start; *at; at++) {
    /* A colon or an @ could make a link of a bare address, and the last few could start a list. */
    bool special = strchr("\\`*_[]<>#|~&!$@", *at) || (*at == ':' && at[1] != ' ') ||
                   (*at == '.' && at - start >= 3 && mote_starts_with(at - 3, "www")) ||
                   (at == digits_end && strchr("+-.)=", *at));
    mote_text_add(&markup->text, markup->markdown && special ? "\\" : "");
    mote_text_add_char(&markup->text, *at);
  }
  mote_text_destroy(&safe);
}

void mote_markup_code(mote_markup *markup, const char *text) {
  size_t length = strlen(text) > LONGEST_CODE ? LONGEST_CODE : strlen(text), fence = 1;
  while (length && (text[length] & 0xc0) == 0x80) {
    length--;
  }
  for (size_t at = 0, run = 0; markup->markdown && at < length; at++) {
    run = text[at] == '`' ? run + 1 : 0;
    fence = run < fence ? fence : run + 1;
  }
  const char *space = fence > 1 || !length ? " " : "";
  mote_text_repeat(&markup->text, '`', fence);
  mote_text_add(&markup->text, space);
  mote_text_add_safe(&markup->text, text, length);
  mote_text_printf(&markup->text, "%s%s", text[length] ? "..." : "", space);
  mote_text_repeat(&markup->text, '`', fence);
}

void mote_markup_field(mote_markup *markup, const mote_field *field) {
  mote_text *text = &markup->text;
  mote_markup_paragraph(markup);
  mote_text_printf(text, "%s\n\n- Value: ", field->help);
  mote_words_value(field, text);
  mote_text_add(text, "\n- Default: ");
  mote_words_default(field, text);
  if (mote_words_when(field)) {
    mote_text_printf(text, "\n- Read %s", mote_words_when(field));
  }
  if (field->example) {
    mote_text_printf(text, "\n- Example: `%s`", field->example);
  }
}

void mote_markup_put(cJSON *parent, const char *key, mote_markup *markup) {
  if (markup->text.length) {
    cJSON *content = mote_put_object(parent, key);
    mote_put_text(content, "kind", markup->markdown ? "markdown" : "plaintext");
    mote_put_text(content, "value", markup->text.data);
  }
  mote_text_destroy(&markup->text);
}
