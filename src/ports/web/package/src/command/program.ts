// The thread that runs the C.
import fs from "node:fs";
import os from "node:os";
import tty from "node:tty";
import { fileURLToPath } from "node:url";
import vm from "node:vm";
import { askReader, type ReaderName } from "../models.js";
import { fileImports } from "./files.js";
import { awaitFlag, call, type Ends, Flag } from "./link.js";
import { attempt, Memory, type Program } from "./memory.js";
import { wasiImports } from "./wasi.js";
import { expandWildcards, isWindows } from "./windows.js";

/** Three times what the native command allows Assimp, which is that much slower here. */
const ASSIMP_TIME_LIMIT_MS = 30_000;

function compile(url: URL): WebAssembly.Module {
  return new WebAssembly.Module(fs.readFileSync(url));
}

function modelImports(script: URL, memory: Memory) {
  const modules = new Map<ReaderName, WebAssembly.Module>();
  const find = (name: ReaderName) => {
    const url = new URL(`../${name}`, script);
    if (!modules.has(name) && fs.existsSync(url)) modules.set(name, compile(url));
    return modules.get(name);
  };
  const guard = (name: ReaderName, read: () => number) =>
    name === "mote-assimp.wasm"
      ? (vm.runInNewContext("read()", { read }, { timeout: ASSIMP_TIME_LIMIT_MS }) as number)
      : read();
  return {
    mote_models_ask: (reader: number, question: number) =>
      askReader(memory.program(), reader, question, find, guard),
  };
}

function inputImports(memory: Memory, ends: Ends) {
  let listening = false;
  let unread: Uint8Array = new Uint8Array();
  function input_wait(seconds: number): boolean {
    if (!listening) call(ends, "awaitInput");
    listening = true;
    return unread.length > 0 || awaitFlag(ends.flags, Flag.Input, seconds);
  }
  function input_read(address: number, size: number): number {
    while (!input_wait(Infinity));
    if (unread.length === 0) unread = call(ends, "takeInput");
    const piece = unread.subarray(0, size);
    unread = unread.subarray(piece.length);
    memory.bytes(address, size).set(piece);
    return piece.length;
  }
  return { input_wait, input_read };
}

function processImports(script: URL, memory: Memory, ends: Ends) {
  return {
    is_windows: () => isWindows,
    is_terminal: (descriptor: number) => tty.isatty(descriptor),
    process_id: () => process.pid,
    script_path: (result: number) => attempt(() => memory.give(result, fileURLToPath(script))),
    temporary_folder: (result: number) => attempt(() => memory.give(result, os.tmpdir())),
    sleep: (seconds: number) => void awaitFlag(ends.flags, Flag.Interrupted, seconds),
    catch_interrupts: () => call(ends, "catchInterrupts"),
    interrupted: () => awaitFlag(ends.flags, Flag.Interrupted, 0),
    set_unfinished: (path: number, unfinished: number) =>
      call(ends, "setUnfinished", memory.text(path), unfinished !== 0),
  };
}

export function runProgram(script: URL, ends: Ends): void {
  const words = process.argv.slice(2);
  const memory = new Memory(() => program);
  const { exports } = new WebAssembly.Instance(compile(new URL("mote-command.wasm", script)), {
    env: { ...modelImports(script, memory), emscripten_notify_memory_growth: () => {} },
    node: {
      ...fileImports(memory, ends),
      ...inputImports(memory, ends),
      ...processImports(script, memory, ends),
    },
    wasi_snapshot_preview1: wasiImports(
      memory,
      ends,
      isWindows ? words.flatMap(expandWildcards) : words,
    ),
  });
  const program = exports as unknown as Program;
  program._start();
}
