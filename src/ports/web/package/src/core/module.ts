// The one WebAssembly module, which every effect, world and renderer shares.
import { exchange, exchangeImports, rethrowFromCallback } from "./exchange.js";
import type { Exports } from "./exports.js";
import { readWasm } from "./files.js";
import { heap, useMemory } from "./memory.js";
import { Models, type Addressee } from "../models.js";
import { webglImports } from "./webgl.js";

/** Where a .wasm file is, its bytes, or the compiled module. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** The last two read models, and are fetched only when an effect names one. */
export type WasmName = "mote.wasm" | "mote-gltf.wasm" | "mote-assimp.wasm";

export interface InitOptions {
  /** Gives each .wasm file, where they are not served beside this script. */
  wasm?: ((name: WasmName) => WasmSource | Promise<WasmSource>) | undefined;
}

interface Plumbing extends Addressee {
  _initialize(): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(top: number): void;
}

let started: Promise<void> | undefined;
let functions: Exports | undefined;
let findWasm: NonNullable<InitOptions["wasm"]> = besideScript;
let running = false;
export const models = new Models();

// Bundlers look for just this form, and copy the file.
function besideScript(name: WasmName): URL {
  if (name === "mote-gltf.wasm") return new URL("./mote-gltf.wasm", import.meta.url);
  if (name === "mote-assimp.wasm") return new URL("./mote-assimp.wasm", import.meta.url);
  return new URL("./mote.wasm", import.meta.url);
}

async function compile(name: WasmName): Promise<WebAssembly.Module> {
  const source = await findWasm(name);
  if (typeof source === "string" || source instanceof URL)
    return WebAssembly.compile(await readWasm(source));
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

/** Straight after a load: fetches the readers of models that it lacked, and says if there were any. */
export function fetchModelReaders(): Promise<boolean> {
  return models.fetchWanted(compile);
}

/** The C is not re-entrant, so a callback may not call it. */
export function refuseInCallback(): void {
  if (running) throw new Error("mote: a raycast or locate callback may not call back into mote");
}

function guard(exports: WebAssembly.Exports): Exports {
  const plumbing = exports as unknown as Plumbing;
  const stackTop = plumbing.emscripten_stack_get_current();
  const guarded = Object.entries(exports).map(([name, call]) => [
    name,
    (...parameters: unknown[]) => {
      refuseInCallback();
      running = true;
      try {
        return (call as (...parameters: unknown[]) => unknown)(...parameters);
      } catch (error) {
        plumbing._emscripten_stack_restore(stackTop);
        throw error;
      } finally {
        running = false;
        rethrowFromCallback();
      }
    },
  ]);
  return Object.fromEntries(guarded) as Exports;
}

async function start(): Promise<void> {
  const { exports } = await WebAssembly.instantiate(await compile("mote.wasm"), {
    mote: exchangeImports,
    // Only a wait for another thread's lock would read the clock.
    wasi_snapshot_preview1: { clock_time_get: () => 0 },
    env: {
      ...webglImports,
      emscripten_notify_memory_growth: heap,
      mote_models_ask: (reader: number, question: number): number =>
        models.ask(plumbing, reader, question),
    },
  });
  const plumbing = exports as unknown as Plumbing;
  useMemory(plumbing.memory);
  plumbing._initialize();
  functions = guard(exports);
}

/**
 * Fetches and starts the WebAssembly, once; after a failure it can be tried again. `loadEffect`
 * calls it, so it is needed only to give options, or to make a world or renderer before any load.
 */
export function init(options: InitOptions = {}): Promise<void> {
  findWasm = options.wasm ?? findWasm;
  started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

export function c(): Exports {
  if (!functions) throw new Error("mote: first await init() or loadEffect()");
  return functions;
}

/** For what the C makes, which is 0 if memory ran out. */
export function made<Result extends number | bigint>(result: Result): Result {
  if (!result) throw new RangeError("mote: memory ran out");
  return result;
}

export function disposedError(what: string): Error {
  return new Error(`mote: this ${what} has been disposed`);
}

/** Of the library, such as "1.1.0". */
export function version(): string {
  return exchange<{ version: string }>({}, () => {
    c().version();
  }).version;
}

/** Bytes of the WebAssembly's memory that are in use. It counts them, so it is not for every frame. */
export function memoryUsed(): number {
  return functions?.memory_used() ?? 0;
}
