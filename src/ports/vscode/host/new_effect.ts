import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import * as vscode from "vscode";
import type { Command } from "./command.js";

interface Start extends vscode.QuickPickItem {
  /** For `mote new`. */
  words: string[];
}

async function shipped(command: Command, kind: string): Promise<Start[]> {
  const folder = join(command.folder.fsPath, kind);
  const names = (await readdir(folder)).filter((name) => name.endsWith(".json"));
  const starts = names.map(async (name) => {
    const text = await readFile(join(folder, name), "utf8");
    const description = /^ {2}"description": "(.*)",$/m.exec(text)?.[1];
    return { label: basename(name, ".json"), description, words: ["--from", join(folder, name)] };
  });
  const heading = { label: kind, kind: vscode.QuickPickItemKind.Separator, words: [] };
  return [heading, ...(await Promise.all(starts))];
}

/** Beside the active file, or else at the top of the workspace. */
async function chooseFolder(): Promise<string | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri;
  if (active?.scheme === "file") return join(active.fsPath, "..");
  const folder =
    vscode.workspace.workspaceFolders?.[0]?.uri ??
    (await vscode.window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false }))?.[0];
  return folder?.fsPath;
}

/** Asks what to start from and where to put it. Gives the file, unless the user backs out. */
export async function newEffect(command: Command): Promise<vscode.Uri | undefined> {
  const starts: Start[] = [
    { label: "sparkle", description: "A few lines with comments, to build on.", words: [] },
    ...(await shipped(command, "presets")),
    ...(await shipped(command, "effects")),
  ];
  const start = await vscode.window.showQuickPick(starts, {
    placeHolder: "Start from",
    matchOnDescription: true,
  });
  const folder = start && (await chooseFolder());
  if (!start || !folder) return undefined;

  const pathOf = (name: string) => join(folder, name.endsWith(".json") ? name : `${name}.json`);
  const name = await vscode.window.showInputBox({
    prompt: `Its name in ${folder}. The files that it needs are copied beside it.`,
    value: `${start.label}.json`,
    valueSelection: [0, start.label.length],
    validateInput: (name) => (existsSync(pathOf(name)) ? "That file exists." : undefined),
  });
  if (!name) return undefined;

  // `new` alone would name textures inside the extension, which moves with each update.
  const path = pathOf(name);
  const scratch = await mkdtemp(join(tmpdir(), "mote-"));
  try {
    const draft = join(scratch, basename(path));
    await command.run("new", draft, ...start.words);
    await command.run("pack", draft, "--output", join(path, ".."));
  } finally {
    await rm(scratch, { recursive: true });
  }
  return vscode.Uri.file(path);
}
