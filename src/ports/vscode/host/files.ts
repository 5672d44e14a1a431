import { createHash } from "node:crypto";
import * as vscode from "vscode";
import type { Contents } from "./messages.js";
import { openDocument } from "./languages.js";

const LARGEST = 256 * 2 ** 20;

async function read(uri: vscode.Uri): Promise<Contents> {
  const document = openDocument(uri);
  if (document?.isDirty || document?.isUntitled) {
    return { data: new TextEncoder().encode(document.getText()) };
  }
  if (uri.scheme === "untitled") return {};
  try {
    const { type, size } = await vscode.workspace.fs.stat(uri);
    if (!(type & vscode.FileType.File)) return { error: "it is not a regular file" };
    if (size > LARGEST) return { error: "it is too large for the preview" };
    // A Buffer would be sent as a list of numbers.
    return { data: new Uint8Array(await vscode.workspace.fs.readFile(uri)) };
  } catch (error) {
    const missing = error instanceof vscode.FileSystemError && error.code === "FileNotFound";
    return missing ? {} : { error: String(error) };
  }
}

function digestOf({ data, error }: Contents): string {
  return data ? createHash("sha256").update(data).digest("hex") : (error ?? "");
}

/** Delivers files, and delivers each again when it changes in the editor or on the disk. */
export class WatchedFiles implements vscode.Disposable {
  readonly #deliver: (path: string, contents: Contents) => void;
  /** By URI. `reads` counts them, so that a slow one cannot overtake a later one. */
  readonly #files = new Map<string, { path: string; reads: number; digest?: string }>();
  readonly #folders = new Map<string, vscode.Disposable>();
  readonly #listeners = [
    vscode.workspace.onDidChangeTextDocument(({ document }) => this.#send(document.uri)),
    // Unsaved text comes with a restored document, and goes with a closed one.
    vscode.workspace.onDidOpenTextDocument((document) => this.#send(document.uri)),
    vscode.workspace.onDidCloseTextDocument((document) => this.#send(document.uri)),
  ];

  constructor(deliver: (path: string, contents: Contents) => void) {
    this.#deliver = deliver;
  }

  /** `path` is the name under which it is delivered. */
  async watch(uri: vscode.Uri, path: string): Promise<void> {
    const folder = vscode.Uri.joinPath(uri, "..");
    if (uri.scheme === "file" && !this.#folders.has(folder.toString())) {
      const pattern = new vscode.RelativePattern(folder, "*");
      const watcher = vscode.workspace.createFileSystemWatcher(pattern);
      for (const on of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
        on((changed) => this.#send(changed));
      }
      this.#folders.set(folder.toString(), watcher);
    }
    this.#files.set(uri.toString(), { path, reads: 0 });
    await this.#send(uri);
  }

  async #send(uri: vscode.Uri): Promise<void> {
    const file = this.#files.get(uri.toString());
    if (!file) return;
    const turn = ++file.reads;
    const contents = await read(uri);
    if (turn !== file.reads || this.#files.get(uri.toString()) !== file) return;
    // Opening or saving a file changes nothing, and each delivery plays the effect again.
    const digest = digestOf(contents);
    if (digest !== file.digest) this.#deliver(file.path, contents);
    file.digest = digest;
  }

  clear(): void {
    for (const watcher of this.#folders.values()) watcher.dispose();
    this.#folders.clear();
    this.#files.clear();
  }

  dispose(): void {
    this.clear();
    vscode.Disposable.from(...this.#listeners).dispose();
  }
}
