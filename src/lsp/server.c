/* Reads each message, and gives it to its handler. */
#include "lsp/files.h"
#include "lsp/positions.h"

#include <stdlib.h>
#include <string.h>

typedef struct method {
  const char *name;
  mote_lsp_handler *handle;
  unsigned roles; /* of the files for which it has an answer; 0 if it is not about one */
  bool has_position;
} method;

static cJSON *shut_down(mote_lsp_request *request) {
  request->server->phase = MOTE_LSP_SHUT_DOWN;
  return NULL;
}

static cJSON *poll_now(mote_lsp_request *request) {
  request->server->poll_due = -INFINITY;
  return NULL;
}

static const method requests[] = {
    {"initialize", mote_lsp_initialize, 0, false},
    {"shutdown", shut_down, 0, false},
    {"textDocument/completion", mote_lsp_complete, MOTE_LSP_EFFECT | MOTE_LSP_DOUBTFUL, true},
    {"textDocument/signatureHelp", mote_lsp_signature, MOTE_LSP_EFFECT, true},
    {"textDocument/hover", mote_lsp_hover, MOTE_LSP_EFFECT, true},
    {"textDocument/definition", mote_lsp_definition, MOTE_LSP_EFFECT, true},
    {"textDocument/references", mote_lsp_references, MOTE_LSP_EFFECT, true},
    {"textDocument/documentHighlight", mote_lsp_highlights, MOTE_LSP_EFFECT, true},
    {"textDocument/prepareRename", mote_lsp_prepare_rename, MOTE_LSP_EFFECT, true},
    {"textDocument/rename", mote_lsp_rename, MOTE_LSP_EFFECT, true},
    {"textDocument/documentSymbol", mote_lsp_outline, MOTE_LSP_EFFECT, false},
    {"textDocument/documentColor", mote_lsp_colors, MOTE_LSP_EFFECT, false},
    {"textDocument/colorPresentation", mote_lsp_color_forms, MOTE_LSP_EFFECT, false},
    {"textDocument/codeAction", mote_lsp_actions, MOTE_LSP_EFFECT | MOTE_LSP_PROJECT, false},
    {"textDocument/formatting", mote_lsp_format, MOTE_LSP_EFFECT | MOTE_LSP_PROJECT, false},
    {0}};

/* $/cancelRequest is not among them: a request is answered before the next message is read. */
static const method notifications[] = {
    {"textDocument/didOpen", mote_lsp_open, 0, false},
    {"textDocument/didChange", mote_lsp_change, 0, false},
    {"textDocument/didClose", mote_lsp_close, 0, false},
    {"textDocument/didSave", poll_now, 0, false},
    {"workspace/didChangeWatchedFiles", poll_now, 0, false},
    {"workspace/didChangeWorkspaceFolders", mote_lsp_change_folders, 0, false},
    {0}};

mote_lsp *mote_lsp_create(const mote_lsp_host *host) {
  mote_lsp *server = mote_heap_array(1, sizeof *server);
  *server = (mote_lsp){.host = *host, .exit_code = -1};
  return server;
}

void mote_lsp_destroy(mote_lsp *server) {
  while (server->files) {
    mote_lsp_forget(server, server->files);
  }
  mote_strings_clear(&server->folders);
  mote_strings_clear(&server->notices);
  free(server->profile);
  free(server);
}

int mote_lsp_exit_code(const mote_lsp *server) { return server->exit_code; }

static cJSON *new_message(void) {
  cJSON *message = mote_put_object(NULL, NULL);
  mote_put_text(message, "jsonrpc", "2.0");
  return message;
}

static void send_message(const mote_lsp *server, cJSON *message) {
  mote_text text = {0};
  mote_json_print(message, MOTE_JSON_ONE_LINE, &text);
  server->host.send(server->host.user, text.data, text.length);
  mote_text_destroy(&text);
}

void mote_lsp_notify(mote_lsp *server, const char *name, cJSON *params) {
  cJSON *message = new_message();
  mote_put_text(message, "method", name);
  mote_put(message, "params", params);
  send_message(server, message);
}

cJSON *mote_lsp_refuse(mote_lsp_request *request, int error, const char *format, ...) {
  if (!request->error) {
    mote_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    mote_text_vprintf(&text, format, arguments);
    va_end(arguments);
    request->error = error;
    request->complaint = mote_keep(&request->arena, &text);
  }
  return NULL;
}

static void answer(const mote_lsp_request *request, const cJSON *id, cJSON *result) {
  cJSON *message = new_message();
  mote_put(message, "id", id ? cJSON_Duplicate(id, false) : cJSON_CreateNull());
  if (request->error) {
    cJSON *error = mote_put_object(message, "error");
    mote_put_int(error, "code", request->error);
    mote_put_text(error, "message", request->complaint);
    cJSON_Delete(result);
  } else {
    mote_put(message, "result", result ? result : cJSON_CreateNull());
  }
  send_message(request->server, message);
}

static const method *find_method(const method *methods, const char *name) {
  while (methods->name && strcmp(methods->name, name) != 0) {
    methods++;
  }
  return methods->name ? methods : NULL;
}

static cJSON *handle_for_file(mote_lsp_request *request, const method *found) {
  mote_lsp *server = request->server;
  const char *uri = mote_lsp_get_text(request->params, "/textDocument/uri");
  if (!uri) {
    return mote_lsp_refuse(request, MOTE_LSP_INVALID_PARAMS, "it names no document");
  }
  mote_lsp_file *file = request->file = mote_lsp_file_of(server, uri);
  if (file && file->stale) {
    mote_lsp_check(server, file);
  }
  if (!file || !(file->role & found->roles)) {
    /* These two may not answer null. */
    bool lists = found->handle == mote_lsp_colors || found->handle == mote_lsp_color_forms;
    return lists ? mote_put_list(NULL, NULL) : NULL;
  }
  if (found->has_position && !mote_lsp_read_place(request, "/position", &request->offset)) {
    return NULL;
  }
  request->document = mote_lsp_best_reading(server, file);
  return found->handle(request);
}

static cJSON *handle_request(mote_lsp_request *request, const char *name) {
  const method *found = find_method(requests, name);
  mote_lsp_phase phase = request->server->phase;
  bool starts = found && found->handle == mote_lsp_initialize;
  if (phase == MOTE_LSP_STARTING && !starts) {
    return mote_lsp_refuse(request, MOTE_LSP_NOT_INITIALIZED, "initialize must come first");
  }
  if (phase == MOTE_LSP_SHUT_DOWN || (phase == MOTE_LSP_RUNNING && starts)) {
    return mote_lsp_refuse(request, MOTE_LSP_INVALID_REQUEST, "the server has already %s",
                           phase == MOTE_LSP_RUNNING ? "started" : "shut down");
  }
  if (!found) {
    return mote_lsp_refuse(request, MOTE_LSP_NO_METHOD, "there is no method \"%.100s\"", name);
  }
  return found->roles ? handle_for_file(request, found) : found->handle(request);
}

/* It cannot be answered, so what is wrong with it goes to the editor's log. */
static void handle_notification(mote_lsp_request *request, const char *name) {
  mote_lsp *server = request->server;
  const method *found = find_method(notifications, name);
  if (strcmp(name, "exit") == 0) {
    server->exit_code = server->phase != MOTE_LSP_SHUT_DOWN;
  } else if (found && server->phase == MOTE_LSP_RUNNING) {
    found->handle(request);
  }
  if (request->error) {
    cJSON *params = mote_put_object(NULL, NULL);
    mote_put_int(params, "type", 1);
    mote_put_text(params, "message",
                  mote_keep_format(&request->arena, "%s: %s", name, request->complaint));
    mote_lsp_notify(server, "window/logMessage", params);
  }
}

/* The UTF-16 unit that an escape such as \u00e9 stands for, or -1. */
static long escaped_unit(const char *text) {
  long unit = text[0] == '\\' && text[1] == 'u' ? 0 : -1;
  for (int i = 2; i < 6 && unit >= 0; i++) {
    int digit = mote_hex_value(text[i]);
    unit = digit < 0 ? -1 : unit * 16 + digit;
  }
  return unit;
}

/* cJSON ends a string at a zero and refuses half a surrogate pair, and either would put our copy of
 * a file out of step with the editor's. Each becomes a substitute that is as wide. */
static cJSON *parse(const char *message, size_t size) {
  char *text = mote_heap_array(size + 1, 1);
  memcpy(text, message, size);
  for (char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
    long unit = escaped_unit(at);
    if (unit >> 10 == 0x36 && escaped_unit(at + 6) >> 10 == 0x37) {
      at += 6;
    } else if (unit == 0 || unit >> 11 == 0x1b) {
      const char *digits = unit ? "fffd" : "001a";
      for (int i = 0; i < 4; i++) {
        at[2 + i] = digits[i];
      }
    }
  }
  cJSON *root = cJSON_ParseWithOpts(text, NULL, true);
  free(text);
  return root;
}

void mote_lsp_receive(mote_lsp *server, const char *message, size_t size) {
  cJSON *root = parse(message, size);
  const cJSON *id = mote_json_member(root, "id");
  const char *name = cJSON_GetStringValue(mote_json_member(root, "method"));
  bool has_id = cJSON_IsNumber(id) || cJSON_IsString(id);
  mote_lsp_request request = {.server = server, .params = mote_json_member(root, "params")};
  if (name && has_id) {
    answer(&request, id, handle_request(&request, name));
  } else if (name && !id) {
    handle_notification(&request, name);
  } else if (!mote_json_member(root, "result") && !mote_json_member(root, "error")) {
    mote_lsp_refuse(&request, root ? MOTE_LSP_INVALID_REQUEST : MOTE_LSP_PARSE_ERROR,
                    "the message is not %s", root ? "a request" : "JSON");
    answer(&request, has_id ? id : NULL, NULL);
  }
  mote_arena_destroy(&request.arena);
  cJSON_Delete(root);
}
