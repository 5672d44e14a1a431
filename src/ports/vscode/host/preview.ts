import { posix } from "node:path";
import * as vscode from "vscode";
import type { Subject, ToHost, ToPage } from "./messages.js";
import page from "../view/page.html";
import { WatchedFiles } from "./files.js";
import type { Languages } from "./languages.js";

const VIEW_TYPE = "mote.preview";

/** The panel. The editor destroys its page while it is hidden, and a new one says "ready". */
class Preview {
  readonly panel: vscode.WebviewPanel;
  readonly #files = new WatchedFiles((path, contents) =>
    this.#post({ type: "file", path, contents }),
  );
  #uri: vscode.Uri;
  pinned = false;

  constructor(panel: vscode.WebviewPanel, extension: vscode.Uri, uri: vscode.Uri) {
    const { webview } = panel;
    const folder = vscode.Uri.joinPath(extension, "mote/dist");
    this.panel = panel;
    this.#uri = uri;
    panel.iconPath = vscode.Uri.joinPath(extension, "icon.png");
    panel.onDidDispose(() => this.#files.dispose());
    webview.onDidReceiveMessage((message: ToHost) => this.#receive(message));
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    webview.html = page
      .replaceAll("$SOURCE", () => webview.cspSource)
      .replaceAll("$FOLDER", () => webview.asWebviewUri(folder).toString());
    this.#announce();
  }

  show(uri: vscode.Uri): void {
    if (uri.toString() === this.#uri.toString()) return;
    this.#uri = uri;
    this.#files.clear();
    this.#announce();
  }

  #announce(): void {
    const { path } = this.#uri;
    this.panel.title = `Preview ${posix.basename(path)}`;
    this.#post({ type: "show", subject: { uri: this.#uri.toString(), path, pinned: this.pinned } });
  }

  #post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }

  #uriOf(path: string): vscode.Uri {
    if (path === this.#uri.path) return this.#uri;
    // An untitled effect is in no folder, but may name a file in full.
    const isWhole = /^(\/|[a-z]:\/)/i.test(path);
    return this.#uri.with(isWhole ? { scheme: "file", path: posix.join("/", path) } : { path });
  }

  async #receive(message: ToHost): Promise<void> {
    switch (message.type) {
      case "ready":
        this.#files.clear();
        return this.#announce();
      case "pin":
        this.pinned = message.pinned;
        return this.#announce();
      case "watch":
        return this.#files.watch(this.#uriOf(message.path), message.path);
      case "reveal": {
        const [line, column] = [Math.max(message.line - 1, 0), Math.max(message.column - 1, 0)];
        await vscode.window.showTextDocument(this.#uriOf(message.path), {
          selection: new vscode.Range(line, column, line, column),
          viewColumn: columnBeside(this.panel),
        });
      }
    }
  }
}

/** Where text can open without hiding the panel. */
function columnBeside(panel: vscode.WebviewPanel): vscode.ViewColumn {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const column = [activeTextEditor, ...visibleTextEditors].find((e) => e?.viewColumn)?.viewColumn;
  return column ?? (panel.viewColumn === vscode.ViewColumn.One ? 2 : 1);
}

/** Keeps at most one preview, which follows the active effect. */
export class Previews implements vscode.Disposable {
  readonly #extension: vscode.Uri;
  readonly #listeners: vscode.Disposable;
  #preview: Preview | undefined;

  constructor(extension: vscode.Uri, languages: Languages) {
    const follow = () => {
      const document = vscode.window.activeTextEditor?.document;
      if (document && languages.isEffect(document) && !this.#preview?.pinned) {
        this.#preview?.show(document.uri);
      }
    };
    this.#extension = extension;
    this.#listeners = vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(follow),
      languages.onRecognised(follow),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state: { subject?: Subject } | undefined) => {
          if (state?.subject && !this.#preview) {
            this.#adopt(panel, vscode.Uri.parse(state.subject.uri)).pinned = state.subject.pinned;
            follow();
          } else {
            panel.dispose();
          }
          return Promise.resolve();
        },
      }),
    );
  }

  open(uri: vscode.Uri): void {
    if (this.#preview) {
      const { panel } = this.#preview;
      const covers = panel.viewColumn === vscode.window.activeTextEditor?.viewColumn;
      this.#preview.show(uri);
      panel.reveal(covers ? vscode.ViewColumn.Beside : panel.viewColumn, true);
    } else {
      const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
      this.#adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", place), uri);
    }
  }

  textColumn(): vscode.ViewColumn {
    return this.#preview ? columnBeside(this.#preview.panel) : vscode.ViewColumn.Active;
  }

  #adopt(panel: vscode.WebviewPanel, uri: vscode.Uri): Preview {
    panel.onDidDispose(() => (this.#preview = undefined));
    return (this.#preview = new Preview(panel, this.#extension, uri));
  }

  dispose(): void {
    this.#listeners.dispose();
  }
}
