import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  LanguageClient,
  RevealOutputChannelOn,
  TextDocumentSyncKind,
  type StaticFeature,
} from "vscode-languageclient/node";
import type { Command } from "./command.js";
import { LANGUAGE, type Languages, type Role } from "./languages.js";

function selector(...languages: string[]) {
  return languages.flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
}

/**
 * Shows JSON files to the server, which answers with their roles. Only their text is sent: even a
 * formatter that does nothing would make the editor ask the user to choose one.
 */
function recognition(client: LanguageClient): StaticFeature {
  const registration = {
    id: "json",
    registerOptions: {
      documentSelector: selector("json", "jsonc"),
      syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind,
    },
  };
  return {
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { moteRoles: true };
    },
    initialize() {
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration);
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
    },
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

export function createClient(command: Command, languages: Languages): LanguageClient {
  const client = new LanguageClient("mote", command.invocation("lsp"), {
    documentSelector: selector(LANGUAGE),
    initializationOptions: () => ({
      profile: vscode.workspace.getConfiguration("mote").get<string>("profile"),
    }),
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    // To the editor, a change of language is a close and an open. The server must not hear of our
    // own changes, or it would take them for the user's word that the file is an effect.
    middleware: {
      async didOpen(document, next) {
        if (!languages.isChanging(document)) await next(document);
      },
      async didClose(document, next) {
        if (!languages.isChanging(document)) await next(document);
      },
      // If the user has gone on to another word meanwhile, the editor would match this list against
      // that word, and show nothing. Given an empty one, it asks again.
      async provideCompletionItem(document, position, context, token, next) {
        const list = await next(document, position, context, token);
        const cursor = vscode.window.activeTextEditor?.selection.active ?? position;
        return document.getWordRangeAtPosition(cursor)?.start.isAfter(position) ? [] : list;
      },
      handleDiagnostics(uri, diagnostics, next) {
        next(uri, languages.isDeclined(uri) ? [] : diagnostics);
      },
    },
  });
  client.registerFeature(recognition(client));
  client.onNotification("mote/role", ({ uri, role }: { uri: string; role: Role }) =>
    languages.assign(client.protocol2CodeConverter.asUri(uri), role),
  );
  return client;
}
