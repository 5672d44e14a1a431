/* The first exchange: what the editor understands, and what the server offers. */
#include "lsp/files.h"

#include <stdlib.h>
#include <string.h>

static const char capabilities[] =
    "{\"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
    "\"completionProvider\": {\"triggerCharacters\": [\"\\\"\", \"/\", \".\", \":\"]},"
    "\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
    "\"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
    "\"documentHighlightProvider\": true, \"documentSymbolProvider\": true,"
    "\"colorProvider\": true, \"documentFormattingProvider\": true,"
    "\"renameProvider\": {\"prepareProvider\": true},"
    "\"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\", \"source.fixAll\"]},"
    "\"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static const char *const unit_names[] = {
    [MOTE_LSP_UTF16] = "utf-16", [MOTE_LSP_UTF8] = "utf-8", [MOTE_LSP_UTF32] = "utf-32"};

/* The first of the editor's words that is one of ours, or 0. */
static size_t preferred(const cJSON *list, const char *const *words, size_t count) {
  for (const cJSON *each = list ? list->child : NULL; each; each = each->next) {
    for (size_t i = 0; i < count; i++) {
      if (cJSON_IsString(each) && strcmp(each->valuestring, words[i]) == 0) {
        return i;
      }
    }
  }
  return 0;
}

static mote_lsp_client read_client(const cJSON *all) {
  static const char *const formats[] = {"plaintext", "markdown"};
  const cJSON *text = mote_lsp_get(all, "/textDocument");
  const cJSON *item = mote_lsp_get(text, "/completion/completionItem");
  return (mote_lsp_client){
      .units = (mote_lsp_units)preferred(mote_lsp_get(all, "/general/positionEncodings"),
                                         unit_names, MOTE_COUNT_OF(unit_names)),
      .snippets = cJSON_IsTrue(mote_lsp_get(item, "/snippetSupport")),
      .markdown_hover = preferred(mote_lsp_get(text, "/hover/contentFormat"), formats, 2),
      .markdown_completion = preferred(mote_lsp_get(item, "/documentationFormat"), formats, 2),
      .nested_outline =
          cJSON_IsTrue(mote_lsp_get(text, "/documentSymbol/hierarchicalDocumentSymbolSupport")),
      .versioned_edits =
          cJSON_IsTrue(mote_lsp_get(all, "/workspace/workspaceEdit/documentChanges")),
      .roles = cJSON_IsTrue(mote_lsp_get(all, "/experimental/moteRoles"))};
}

static void note_folder(mote_lsp_request *request, const char *uri, bool present) {
  const char *path = uri ? mote_lsp_path_of(&request->arena, uri) : NULL;
  if (!path) {
    return;
  }
  mote_strings *folders = &request->server->folders;
  const char *real = mote_lsp_real_path(request->server, &request->arena, path);
  for (size_t i = folders->count; i-- > 0;) {
    if (strcmp(folders->items[i], real) == 0) {
      free(folders->items[i]);
      folders->items[i] = folders->items[--folders->count];
    }
  }
  if (present) {
    mote_strings_add(folders, real);
  }
}

static void note_folders(mote_lsp_request *request, const char *pointer, bool present) {
  const cJSON *list = mote_lsp_get(request->params, pointer);
  for (const cJSON *each = list ? list->child : NULL; each; each = each->next) {
    note_folder(request, mote_lsp_get_text(each, "/uri"), present);
  }
}

cJSON *mote_lsp_change_folders(mote_lsp_request *request) {
  note_folders(request, "/event/removed", false);
  note_folders(request, "/event/added", true);
  return NULL;
}

cJSON *mote_lsp_initialize(mote_lsp_request *request) {
  mote_lsp *server = request->server;
  server->phase = MOTE_LSP_RUNNING;
  server->client = read_client(mote_lsp_get(request->params, "/capabilities"));
  note_folder(request, mote_lsp_get_text(request->params, "/rootUri"), true);
  note_folders(request, "/workspaceFolders", true);
  const char *profile = server->host.profile
                            ? server->host.profile
                            : mote_lsp_get_text(request->params, "/initializationOptions/profile");
  server->profile = profile && *profile ? mote_heap_format("%s", profile) : NULL;

  cJSON *result = mote_put_object(NULL, NULL);
  cJSON *offered = mote_put(result, "capabilities", cJSON_Parse(capabilities));
  mote_put_text(offered, "positionEncoding", unit_names[server->client.units]);
  cJSON *info = mote_put_object(result, "serverInfo");
  mote_put_text(info, "name", "mote");
  mote_put_text(info, "version",
                mote_keep_format(&request->arena, "%d.%d.%d", MOTE_VERSION_MAJOR,
                                 MOTE_VERSION_MINOR, MOTE_VERSION_PATCH));
  return result;
}
