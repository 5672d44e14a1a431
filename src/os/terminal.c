#include "os/terminal.h"

#include "base/compiler.h"
#include "os/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define BLUE "\033[1;34m"
#define CYAN "\033[36m"
#define PLAIN "\033[0m"

static atomic_bool progress_showing;

static bool takes_escapes(FILE *stream) {
  const char *terminal = getenv("TERM");
  return mote_stream_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool mote_stream_has_color(FILE *stream) {
  const char *no_color = getenv("NO_COLOR");
  return !(no_color && *no_color) && takes_escapes(stream);
}

/* `style` may be NULL. */
static void print_span(FILE *stream, const char *style, const char *text, const char *end) {
  fputs(style ? style : "", stream);
  mote_text safe = {0};
  while (text < end) {
    const char *stop = text;
    while (stop < end && *stop != '\n' && *stop != '\t') {
      stop++;
    }
    mote_text_add_safe(&safe, text, (size_t)(stop - text));
    if (stop < end) {
      mote_text_add_char(&safe, *stop++);
    }
    text = stop;
  }
  mote_stream_put(stream, mote_text_string(&safe));
  mote_text_destroy(&safe);
  fputs(style ? PLAIN : "", stream);
}

void mote_print_text(FILE *stream, const char *text) {
  mote_progress_clear();
  print_span(stream, NULL, text, text + strlen(text));
}

MOTE_PRINTF(3, 0)
static void print_message(const char *style, const char *label, const char *format,
                          va_list arguments) {
  char *message = mote_heap_vformat(format, arguments);
  mote_progress_clear();
  fflush(stdout);
  if (label) {
    fputs("mote: ", stderr);
    print_span(stderr, mote_stream_has_color(stderr) ? style : NULL, label, label + strlen(label));
  }
  mote_print_text(stderr, message);
  fputc('\n', stderr);
  free(message);
}

int mote_fail(int status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(RED, "error: ", format, arguments);
  va_end(arguments);
  return status;
}

int mote_fail_to_write(const char *path) {
  return mote_fail(MOTE_EXIT_FAILED, "cannot write %s: %s", path, strerror(errno));
}

void mote_warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(YELLOW, "warning: ", format, arguments);
  va_end(arguments);
}

void mote_say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message(NULL, NULL, format, arguments);
  va_end(arguments);
}

static void print_heading(FILE *stream, const char *accent, const char *label, const char *line,
                          const char *end) {
  const char *found = strstr(line, label);
  if (found && found + strlen(label) <= end) {
    print_span(stream, BOLD, line, found);
    line = found + strlen(label);
    print_span(stream, accent, found, line);
  }
  print_span(stream, BOLD, line, end);
}

/* A source line, the carets under it, or a note. */
static void print_detail(FILE *stream, const char *accent, const char *line, const char *end) {
  const char *mark = line + strspn(line, " 0123456789");
  if (*mark == '|') {
    bool carets = mark == line + strspn(line, " ");
    print_span(stream, BLUE, line, mark + 1);
    print_span(stream, carets ? accent : NULL, mark + 1, end);
  } else {
    print_span(stream, *mark == '=' ? CYAN : NULL, line, end);
  }
}

void mote_print_diagnostic(FILE *stream, const mote_diagnostic *diagnostic) {
  bool is_error = diagnostic->severity == MOTE_SEVERITY_ERROR;
  const char *accent = is_error ? RED : YELLOW;
  bool color = mote_stream_has_color(stream);
  mote_progress_clear();
  for (const char *line = diagnostic->text; *line;) {
    const char *end = line + strcspn(line, "\n");
    if (!color) {
      print_span(stream, NULL, line, end);
    } else if (line == diagnostic->text) {
      print_heading(stream, accent, is_error ? " error:" : " warning:", line, end);
    } else {
      print_detail(stream, accent, line, end);
    }
    fputc('\n', stream);
    line = *end ? end + 1 : end;
  }
}

void mote_print_report(FILE *stream, const mote_report *report) {
  for (size_t i = 0; i < mote_report_count(report); i++) {
    mote_print_diagnostic(stream, mote_report_diagnostic(report, i));
  }
}

mote_progress mote_progress_begin(const char *label, size_t total) {
  double now = mote_clock_seconds();
  return (mote_progress){.label = label, .total = total, .began = now, .shown = now + 0.2};
}

void mote_progress_update(mote_progress *progress, size_t done) {
  static const char bar[] = "########################";
  double now = mote_clock_seconds();
  if (now < progress->shown + 0.1 || done == 0 || done > progress->total) {
    return;
  }
  progress->shown = now;
  if (takes_escapes(stderr)) {
    int width = (int)sizeof bar - 1;
    double share = (double)done / (double)progress->total;
    fflush(stdout);
    fprintf(stderr, "\r%.24s [%-*.*s] %zu/%zu, %.0f s left\033[K", progress->label, width,
            (int)(share * width), bar, done, progress->total,
            (now - progress->began) * (1 - share) / share);
    progress_showing = true;
  }
}

void mote_progress_clear(void) {
  if (atomic_exchange(&progress_showing, false)) {
    fputs("\r\033[K", stderr);
  }
}
