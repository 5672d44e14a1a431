/* bench_lsp MOTE FILE: types into a file through a real server's pipes. */
#include "base/file.h"
#include "lsp/framing.h"
#include "lsp/server.h"
#include "lsp/uri.h"
#include "os/platform.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KEYSTROKES = 40, EDITS = 10000, PATIENCE_MS = 30000 };

typedef struct editor {
  pid_t server;
  int to, from, version;
  mote_lsp_reader reader;
  const char *uri;
} editor;

static void send_text(const editor *e, mote_text *message) {
  mote_text framed = {0};
  mote_lsp_frame(message->data, message->length, &framed);
  if (write(e->to, framed.data, framed.length) != (ssize_t)framed.length) {
    exit(1);
  }
  mote_text_destroy(&framed);
  mote_text_destroy(message);
}

/* Until the next diagnostics of the latest version. */
static void await_diagnostics(editor *e) {
  char wanted[48], bytes[1 << 16];
  snprintf(wanted, sizeof wanted, "\"version\":%d,", e->version);
  for (;;) {
    const char *message = NULL;
    size_t size = 0;
    while (mote_lsp_reader_next(&e->reader, &message, &size)) {
      const char *found = strstr(message, wanted);
      if (found && found < message + size) {
        return;
      }
    }
    bool spoke = poll(&(struct pollfd){.fd = e->from, .events = POLLIN}, 1, PATIENCE_MS) > 0;
    ssize_t count = spoke ? read(e->from, bytes, sizeof bytes) : 0;
    if (count <= 0) {
      fputs("bench_lsp: no diagnostics came; the file must be an effect with no errors\n", stderr);
      exit(1);
    }
    mote_lsp_reader_feed(&e->reader, bytes, (size_t)count);
  }
}

/* Types a character at the start of the file, or takes it back. Returns milliseconds. */
static double keystroke(editor *e, const char *character) {
  bool types = ++e->version % 2;
  mote_text message = {0};
  mote_text_printf(&message,
                   "{\"method\":\"textDocument/"
                   "didChange\",\"params\":{\"textDocument\":{\"uri\":\"%s\",\"version\":%d},"
                   "\"contentChanges\":[{\"range\":{\"start\":{\"line\":1,\"character\":0},\"end\":"
                   "{\"line\":1,\"character\":%d}},\"text\":\"%s\"}]}}",
                   e->uri, e->version, !types, types ? character : "");
  double start = mote_clock_seconds();
  send_text(e, &message);
  await_diagnostics(e);
  return (mote_clock_seconds() - start) * 1000;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_keystrokes(editor *e, const char *title, double pause) {
  double times[KEYSTROKES];
  for (int i = 0; i < KEYSTROKES; i++) {
    mote_clock_sleep(pause > 0 ? pause + 0.001 * i : 0);
    times[i] = keystroke(e, " ");
  }
  qsort(times, KEYSTROKES, sizeof *times, compare);
  printf("mote lsp, keystroke to diagnostics %s: median %.1f ms, worst %.1f ms (target 30)\n",
         title, times[KEYSTROKES / 2], times[KEYSTROKES - 1]);
}

static void print_memory(const editor *e, int edits) {
  char line[256];
  snprintf(line, sizeof line, "/proc/%d/status", (int)e->server);
  FILE *status = fopen(line, "r");
  while (status && fgets(line, sizeof line, status)) {
    if (mote_starts_with(line, "VmRSS:")) {
      printf("mote lsp, memory after %d edits: %ld KB\n", edits, strtol(line + 6, NULL, 10));
    }
  }
  if (status) {
    fclose(status);
  }
}

static bool start(editor *e, const char *program) {
  int in[2], out[2];
  if (pipe(in) != 0 || pipe(out) != 0) {
    return false;
  }
  e->server = fork();
  if (e->server == 0) {
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    close(in[1]);
    execl(program, program, "lsp", (char *)NULL);
    _exit(1);
  }
  close(in[0]);
  close(out[1]);
  e->to = in[1];
  e->from = out[0];
  return e->server > 0;
}

int main(int argc, char **argv) {
  mote_arena arena = {0};
  editor e = {0};
  mote_file file;
  mote_asset_error error = {0};
  char *path = argc == 3 ? mote_real_path(argv[2]) : NULL; /* a URI cannot be relative */
  if (!path || !mote_file_read(NULL, path, 1 << 20, &file, &error) || !start(&e, argv[1])) {
    fputs("usage: bench_lsp MOTE FILE\n", stderr);
    free(path);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
  e.uri = mote_uri_from_path(&arena, path);
  free(path);
  mote_text message = {0};
  mote_text_add(&message, "{\"id\":0,\"method\":\"initialize\"}");
  send_text(&e, &message);
  mote_text_printf(
      &message,
      "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"%s\",\"text\":",
      e.uri);
  mote_text_add_json(&message, file.data);
  mote_text_add(&message, "}}}");
  send_text(&e, &message);
  await_diagnostics(&e);
  time_keystrokes(&e, "while typing", 0);
  time_keystrokes(&e, "as the lints begin", MOTE_LSP_PAUSE);
  double typed = mote_clock_seconds();
  await_diagnostics(&e);
  printf("mote lsp, lints follow after %.0f ms, of which %.0f are the pause\n",
         (mote_clock_seconds() - typed) * 1000, MOTE_LSP_PAUSE * 1000);
  for (int edit = 1; edit <= EDITS; edit++) {
    keystroke(&e, edit % 4 == 1 ? " " : "x");
    if (edit % 500 == 0) {
      await_diagnostics(&e); /* the lints */
    }
    if (edit == 500 || edit % 2500 == 0) {
      print_memory(&e, edit);
    }
  }
  close(e.to);
  waitpid(e.server, NULL, 0);
  mote_lsp_reader_clear(&e.reader);
  mote_file_release(&file);
  mote_arena_destroy(&arena);
  return 0;
}
