import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";

/** The `mote` command that is inside the extension, run by the editor's own Node. */
export class Command {
  /** Holds the shipped `presets` and `effects`. */
  readonly folder: vscode.Uri;
  /** A desktop editor's program is Electron, which the variable turns into Node. */
  readonly #options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } };

  constructor(extension: vscode.Uri) {
    this.folder = vscode.Uri.joinPath(extension, "mote");
  }

  invocation(...words: string[]) {
    const script = vscode.Uri.joinPath(this.folder, "dist/command/mote.js").fsPath;
    return { command: process.execPath, args: [script, ...words], options: this.#options };
  }

  /** Gives what it printed. */
  async run(...words: string[]): Promise<string> {
    const { command, args, options } = this.invocation(...words);
    return (await promisify(execFile)(command, args, options)).stdout;
  }
}
