// Runs the same shell script with the native command and with the package's.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { nativeMote } from "./native.mjs";
import { packageFolder, root, scratchFolder } from "./paths.mjs";

export const nodeMote = join(packageFolder, "dist/command/mote.js");

// It only bounds a failure, so it allows for a busy machine.
const LIMIT = { timeout: 180_000, killSignal: "SIGKILL" };

/** A folder for the PATH, in which `mote` is a link, as npm makes it. */
function linkTo(program) {
  const folder = scratchFolder();
  fs.symlinkSync(program, join(folder, "mote"));
  return folder;
}

const links = { native: linkTo(nativeMote), node: linkTo(nodeMote) };

/** Each entry's permissions, with its bytes or where it leads. */
function snapshot(folder) {
  const entries = {};
  for (const name of fs.readdirSync(folder, "buffer")) {
    const path = Buffer.concat([Buffer.from(folder), Buffer.from("/"), name]);
    const info = fs.lstatSync(path);
    let contents = "";
    if (info.isSymbolicLink()) contents = fs.readlinkSync(path);
    if (info.isFile()) contents = fs.readFileSync(path, "latin1");
    if (info.isDirectory()) contents = snapshot(path);
    entries[name.toString("latin1")] = { mode: info.mode.toString(8), contents };
  }
  return entries;
}

/** `which` is "native" or "node". The script finds the checkout in $ROOT. */
export function runScript(which, script, folder) {
  const { status, stdout, stderr, error } = spawnSync("bash", ["-c", script], {
    cwd: folder,
    env: { ...process.env, PATH: `${links[which]}:${process.env.PATH}`, ROOT: root },
    encoding: "latin1",
    maxBuffer: 1 << 28,
    ...LIMIT,
  });
  assert.ifError(error);
  return { status, stdout, stderr, files: snapshot(folder) };
}

/** Output, exit code and the files left must be the same, byte for byte. Gives them. */
export function assertSameRun(script, files = {}) {
  const folder = join(scratchFolder(), "work");
  const [native, node] = ["native", "node"].map((which) => {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.renameSync(scratchFolder(files), folder);
    return runScript(which, script, folder);
  });
  assert.deepEqual(node, native);
  return node;
}

/** Starts the package's command for the test `t`. `seen` mixes stdout and stderr, in any order. */
export function startCommand(t, words, { flags = [], script = nodeMote, ...options } = {}) {
  const child = spawn(process.execPath, [...flags, script, ...words], { ...LIMIT, ...options });
  const closed = once(child, "close");
  t.after(() => child.kill("SIGKILL"));
  let wake = () => {};
  const run = {
    child,
    seen: "",
    /** The exit code, or the name of the signal. */
    ended: closed.then(([code, signal]) => code ?? signal),
    async until(pattern) {
      while (!pattern.test(run.seen)) {
        const hasEnded = await Promise.race([new Promise((resolve) => (wake = resolve)), closed]);
        assert.ok(!hasEnded || pattern.test(run.seen), `it ended without ${pattern}: ${run.seen}`);
      }
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      run.seen += text;
      wake();
    });
  }
  return run;
}
