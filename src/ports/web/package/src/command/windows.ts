// What the native command for Windows gets from its C library, or does in os/files_windows.c.
import fs from "node:fs";
import path from "node:path";
import { attempt, codeOf } from "./memory.js";

export const isWindows = process.platform === "win32";

const SAVE_TRIES = 25;
const SAVE_PAUSE_MS = 20;

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Windows' shells leave "*.json" for the program to expand. A word that matches nothing stays. */
export function expandWildcards(word: string): string[] {
  const name = path.basename(word);
  if (!/[*?]/.test(name) || !word.endsWith(name)) return [word];
  const folder = word.slice(0, -name.length);
  const escaped = name.replace(/[$()+.[\]^{|}\\]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replaceAll("?", ".").replaceAll("*", ".*")}$`, "iu");
  let names: string[] = [];
  attempt(() => void (names = fs.readdirSync(folder || ".").filter((each) => pattern.test(each))));
  return names.length > 0 ? names.map((each) => folder + each) : [word];
}

/** The size comes first, so that a full disk is met while nothing has changed. */
function overwrite(from: fs.PathLike, to: fs.PathLike): void {
  const bytes = fs.readFileSync(from);
  const descriptor = fs.openSync(to, "r+");
  try {
    fs.readFileSync(to); // which fails if a part of it is locked
    fs.ftruncateSync(descriptor, bytes.length);
    fs.writeFileSync(descriptor, bytes);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  attempt(() => fs.unlinkSync(from));
}

/**
 * A file that is open cannot be replaced. A virus scanner soon lets go of it. An editor may hold it
 * for hours, but most let others write.
 */
export function replaceOpenFile(from: fs.PathLike, to: fs.PathLike): void {
  let target = to;
  attempt(() => void (target = fs.realpathSync.native(to))); // which keeps its letter case
  for (let tries = 1; ; tries++) {
    try {
      return fs.renameSync(from, target);
    } catch (error) {
      const isHeld = ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? "");
      if (!isHeld || tries === SAVE_TRIES) throw error;
    }
    if (tries > 1 && attempt(() => overwrite(from, target)) === 0) return;
    pause(SAVE_PAUSE_MS);
  }
}
