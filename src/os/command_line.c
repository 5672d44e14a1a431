#include "os/command_line.h"

#include <string.h>

#ifdef _WIN32
enum { WINDOWS = 1 };
#else
enum { WINDOWS = 0 };
#endif

static bool is_plain(const char *word, const char *marks) {
  for (const char *c = word; *c; c++) {
    if (!mote_is_letter(*c) && !mote_is_digit(*c) && !strchr(marks, *c)) {
      return false;
    }
  }
  return *word != '\0';
}

static char *finish(mote_text *line) {
  char *result = mote_heap_format("%s", mote_text_string(line));
  mote_text_destroy(line);
  return result;
}

static char *posix_line(const mote_strings *words) {
  mote_text line = {0};
  for (size_t i = 0; i < words->count; i++) {
    const char *word = words->items[i];
    const char *quote = is_plain(word, "_-+,./:%=") && *word != '=' && *word != '%' ? "" : "'";
    mote_text_printf(&line, "%s%s", i ? " " : "", quote);
    for (const char *c = word; *c; c++) {
      mote_text_add(&line, *c == '\'' ? "'\\''" : (char[]){*c, '\0'});
    }
    mote_text_add(&line, quote);
  }
  return finish(&line);
}

/* Backslashes are doubled only before a quote. The Command Prompt knows no escape inside quotes, so
 * for it the quotes are closed round each of the `special` characters. */
static void add_windows_word(mote_text *line, const char *word, const char *special) {
  size_t backslashes = 0;
  mote_text_add_char(line, '"');
  for (const char *c = word; *c; c++) {
    bool outside = strchr(special, *c) != NULL;
    mote_text_repeat(line, '\\', outside || *c == '"' ? backslashes : 0);
    mote_text_printf(line, outside ? "\"%s^%c\"" : "%s%c", *c == '"' ? "\\" : "", *c);
    backslashes = *c == '\\' ? backslashes + 1 : 0;
  }
  mote_text_repeat(line, '\\', backslashes);
  mote_text_add_char(line, '"');
}

char *mote_windows_line(const mote_strings *words, bool for_prompt) {
  /* It takes two percent signs to name a variable. */
  size_t percents = 0;
  for (size_t i = 0; i < words->count; i++) {
    for (const char *c = words->items[i]; *c; c++) {
      percents += *c == '%';
    }
  }
  const char *special = !for_prompt ? "" : percents > 1 ? "\"%" : "\"";
  mote_text line = {0};
  for (size_t i = 0; i < words->count; i++) {
    mote_text_add(&line, i ? " " : "");
    if (is_plain(words->items[i], "_-+./:=")) {
      mote_text_add(&line, words->items[i]);
    } else {
      add_windows_word(&line, words->items[i], special);
    }
  }
  return finish(&line);
}

char *mote_shell_line(const mote_strings *words) {
  return WINDOWS ? mote_windows_line(words, true) : posix_line(words);
}
