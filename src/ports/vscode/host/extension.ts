import * as vscode from "vscode";
import { createClient } from "./client.js";
import { Command } from "./command.js";
import { LANGUAGE, Languages } from "./languages.js";
import { newEffect } from "./new_effect.js";
import { Previews } from "./preview.js";

let stop: (() => Promise<void>) | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const command = new Command(context.extensionUri);
  const languages = new Languages();
  const client = createClient(command, languages);
  const previews = new Previews(context.extensionUri, languages);
  stop = () => client.stop();

  context.subscriptions.push(
    languages,
    previews,
    vscode.commands.registerCommand("mote.preview", (uri?: vscode.Uri) => {
      const target = uri ?? vscode.window.activeTextEditor?.document.uri;
      if (target) previews.open(target);
    }),
    vscode.commands.registerCommand("mote.new", async () => {
      const uri = await newEffect(command);
      if (!uri) return;
      await vscode.window.showTextDocument(uri, { viewColumn: previews.textColumn() });
      previews.open(uri);
    }),
    vscode.commands.registerCommand("mote.declare", async () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document) await vscode.languages.setTextDocumentLanguage(document, LANGUAGE);
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("mote.profile")) await client.restart();
    }),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await stop?.();
}
