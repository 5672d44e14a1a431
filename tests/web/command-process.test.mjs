// The package's command as a process: signals, watching, memory, and the language server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertSameRun, startCommand } from "./support/command.mjs";
import { scratchFolder } from "./support/index.mjs";

/** Node's flags for running some code in each thread, before the command. */
function preload(code) {
  return ["--require", join(scratchFolder({ "first.cjs": code }), "first.cjs")];
}

function frame(message) {
  const text = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
}

function opening(uri, text) {
  return [
    { id: 1, method: "initialize", params: { capabilities: {} } },
    { method: "initialized", params: {} },
    {
      method: "textDocument/didOpen",
      params: { textDocument: { uri, languageId: "json", version: 1, text } },
    },
  ]
    .map(frame)
    .join("");
}

const EXTENDER = '{ "extends": "../base.json", "release_rate": 3, "lifetime": 1 }';
const CLOSING = frame({ id: 9, method: "shutdown" }) + frame({ method: "exit" });

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} in the middle of a write leaves the old file, and no other`, async (t) => {
    const cwd = scratchFolder({ "a.json": '{"size":2}' });
    const flags = preload(`const fs = require("fs");
      fs.fsyncSync = () => {
        fs.writeSync(2, "the disk is slow");
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      };`);
    const run = startCommand(t, ["fmt", "a.json"], { cwd, flags });
    await run.until(/slow/);
    assert.equal(fs.readdirSync(cwd).length, 2);
    run.child.kill(signal);
    assert.equal(await run.ended, signal);
    assert.deepEqual(fs.readdirSync(cwd), ["a.json"]);
    assert.equal(fs.readFileSync(join(cwd, "a.json"), "utf8"), '{"size":2}');
  });
}

test("Ctrl+C stops a long simulation", async (t) => {
  const cwd = scratchFolder({ "a.json": '{ "release_rate": 1e6, "lifetime": 3 }' });
  const run = startCommand(t, ["simulate", "a.json", "-t", "3000"], { cwd });
  await run.until(/Ctrl\+C stops it/);
  run.child.kill("SIGINT");
  assert.equal(await run.ended, "SIGINT");
});

test("check --watch sees a save, and at Ctrl+C ends with the last result", async (t) => {
  const cwd = scratchFolder({ "a.json": '{ "size": 1 }' });
  const run = startCommand(t, ["check", "--watch", "."], { cwd });
  await run.until(/watching/);
  fs.writeFileSync(join(cwd, "a.json"), '{ "sise": 1 }');
  await run.until(/sise/);
  await run.until(/watching[^]*watching/);
  run.child.kill("SIGINT");
  assert.equal(await run.ended, 1);
});

test("running out of memory is an error, and no crash", async (t) => {
  const cwd = scratchFolder({ "a.json": '{ "bursts": [{ "count": 1900000 }], "speed": [1, 2] }' });
  const words = ["simulate", "a.json", "-t", "0.1", "--format", "hash"];
  for (const pages of [400, 10]) {
    const run = startCommand(t, words, { cwd, flags: [`--wasm-max-mem-pages=${pages}`] });
    assert.equal(await run.ended, 1, run.seen);
    assert.match(run.seen, /^mote: error: .*memory.*\n$/);
  }
});

test("the language server answers as the native one does, from a file or a pipe", () => {
  const uri = "file:///%C3%A9%20folder/a.json";
  const text = `{ "description": "${"é".repeat(100_000)}",\n"release_rate": 1, "sped": 2 }`;
  const at = { textDocument: { uri }, position: { line: 1, character: 3 } };
  const hover = frame({ id: 2, method: "textDocument/hover", params: at });
  const { stdout } = assertSameRun(
    `answers() { grep -aoP '\\{"jsonrpc":"2.0","id".*?(?=Content-Length|$)'; }
     mote lsp <session | answers; cat session | mote lsp | answers; mote lsp </dev/null; echo $?`,
    { session: opening(uri, text) + hover + CLOSING },
  );
  assert.equal(stdout.match(/"id":2,"result":.*release_rate/g).length, 2);
});

test("the language server sleeps while it is idle, and sees a change on disk", async (t) => {
  const folder = scratchFolder({ "base.json": "{}" });
  const flags = preload(`const { wait } = Atomics;
    Atomics.wait = (flags, flag, value, time) => {
      const result = wait(flags, flag, value, time);
      if (time > 100 && result === "timed-out") require("fs").writeSync(2, "slept");
      return result;
    };`);
  const run = startCommand(t, ["lsp", "--stdio"], { flags });
  run.child.stdin.write(
    opening(`file://${folder}/a.json`, '{ "extends": "base.json", "size": 1 }'),
  );
  await run.until(/capabilities/);
  await run.until(/slept/);
  fs.writeFileSync(join(folder, "base.json"), '{ "sped": 1 }');
  await run.until(/publishDiagnostics.*sped/);
  run.child.stdin.write(CLOSING);
  assert.equal(await run.ended, 0);
});

test("where Node says that it is on Windows, paths and URIs are Windows ones", async (t) => {
  // Linux takes "C:/fx" for a relative path, so a folder can stand in for the drive.
  const cwd = scratchFolder({
    "C:/fx/a.json": EXTENDER,
    "C:/fx/b.json": '{ "colour": "#fff", "size": 1 }',
    "C:/base.json": '{ "sped": 1, "size": 1 }',
  });
  const flags = preload('Object.defineProperty(process, "platform", { value: "win32" });');
  const check = startCommand(t, ["check", "C:\\fx\\a.json", "C:/fx/B*.json"], { cwd, flags });
  assert.equal(await check.ended, 1);
  assert.match(check.seen, /^C:\/base.json:1:3: .*sped/m);
  assert.match(check.seen, /^C:\/fx\/b.json:1:3: .*colour/m);

  const server = startCommand(t, ["lsp"], { cwd, flags });
  server.child.stdin.write(opening("file:///c%3A/fx/a.json", EXTENDER));
  await server.until(/"file:\/\/\/C:\/base.json"/);
});
