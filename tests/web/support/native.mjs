// The native command, which is the reference. `./dev web test` names it in $MOTE.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratchFolder } from "./paths.mjs";
import { decodePng } from "./pixels.mjs";

export const nativeMote = process.env.MOTE ?? join(root, "build/mote");

/** What it prints. It runs at the top of the checkout, and throws if it fails. */
export function runNative(words, options = {}) {
  return execFileSync(nativeMote, words.map(String), {
    cwd: root,
    encoding: "utf8",
    stdio: "pipe",
    ...options,
  });
}

export function nativeHash(file, time, words = []) {
  return runNative(["simulate", file, "--time", time, "--format", "hash", ...words]).trim();
}

/** The picture of `mote render`. `words` are more options, such as "--premultiplied". */
export function nativePicture(file, { time, width, height, words = [] }) {
  const output = join(scratchFolder(), "native.png");
  runNative([
    "render",
    file,
    "-o",
    output,
    "--time",
    time,
    "--size",
    `${width}x${height}`,
    ...words,
  ]);
  return decodePng(readFileSync(output));
}
