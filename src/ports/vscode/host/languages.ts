import * as vscode from "vscode";

export const LANGUAGE = "mote";

/** What the server takes a file to be. */
export type Role = "effect" | "project" | "other";

interface Standing {
  role?: Role;
  /** The language that it had, if it was we who changed it. */
  former?: string;
  changing?: boolean;
  /** The user has changed its language from ours. */
  declined?: boolean;
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const name = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === name);
}

/**
 * Gives our language to the files that the server says are ours, and takes it back if it changes
 * its mind. That keeps the editor's JSON support away from them, and ours away from all the rest.
 */
export class Languages implements vscode.Disposable {
  readonly #standings = new WeakMap<vscode.TextDocument, Standing>();
  readonly #recognised = new vscode.EventEmitter<void>();
  readonly onRecognised = this.#recognised.event;

  // A document that is said to close, and does not, is changing its language.
  readonly #listener = vscode.workspace.onDidCloseTextDocument((document) => {
    if (!this.isChanging(document)) {
      this.#standings.set(document, { declined: document.languageId === LANGUAGE });
    }
  });

  isEffect(document: vscode.TextDocument): boolean {
    const standing = this.#standings.get(document);
    return standing?.role === "effect" && !standing.declined;
  }

  isChanging(document: vscode.TextDocument): boolean {
    return this.#standings.get(document)?.changing ?? false;
  }

  isDeclined(uri: vscode.Uri): boolean {
    const document = openDocument(uri);
    return (document && this.#standings.get(document)?.declined) ?? false;
  }

  async assign(uri: vscode.Uri, role: Role): Promise<void> {
    const document = openDocument(uri);
    if (!document) return;
    const standing = this.#standings.get(document) ?? {};
    this.#standings.set(document, standing);
    standing.role = role;
    if (standing.declined || standing.changing) return;
    const language = role === "other" ? standing.former : LANGUAGE;
    if (language && language !== document.languageId) {
      standing.former ??= document.languageId;
      standing.changing = true;
      try {
        await vscode.languages.setTextDocumentLanguage(document, language);
      } finally {
        standing.changing = false;
      }
      if (standing.role !== role) return this.assign(uri, standing.role);
    }
    this.#recognised.fire();
  }

  dispose(): void {
    this.#listener.dispose();
    this.#recognised.dispose();
  }
}
