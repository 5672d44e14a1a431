// The main thread: signals, standard input, the terminal, and clearing up at the end.
import fs from "node:fs";
import { Worker } from "node:worker_threads";
import { Flag, serve, type Services, setFlag } from "./link.js";
import { systemPath } from "./memory.js";

const STACK_MB = 64; // the engine's frames are larger than native ones, which get 8 MB
const EXIT_CRASHED = 70;

const unfinished = new Set<string>();
let catchesInterrupts = false;

function removeUnfinished(): void {
  for (const path of unfinished) {
    try {
      fs.unlinkSync(systemPath(path));
    } catch {
      // It was not made yet, or is in its place already.
    }
  }
}

/** Dies of the signal, so that a shell knows why. Taking a listener away restores its default. */
function endBy(signal: NodeJS.Signals): void {
  removeUnfinished();
  process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, process.platform === "win32" ? "SIGKILL" : signal);
}

function inputServices(flags: Int32Array): Pick<Services, "awaitInput" | "takeInput"> {
  const pieces: Uint8Array[] = [];
  const add = (piece: Uint8Array) => {
    pieces.push(piece);
    setFlag(flags, Flag.Input, true);
  };
  const end = () => add(new Uint8Array());
  return {
    awaitInput: () => void process.stdin.on("data", add).on("end", end).on("error", end),
    takeInput() {
      const piece = pieces.shift() ?? new Uint8Array();
      setFlag(flags, Flag.Input, pieces.length > 0 || piece.length === 0);
      return piece;
    },
  };
}

function startServices(flags: Int32Array): Services {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"] as const) {
    process.on(signal, () =>
      catchesInterrupts ? setFlag(flags, Flag.Interrupted, true) : endBy(signal),
    );
  }
  return {
    ...inputServices(flags),
    endBy,
    catchInterrupts: () => void (catchesInterrupts = true),
    setUnfinished: (path, is) => void (is ? unfinished.add(path) : unfinished.delete(path)),
    create: (path, mode) => fs.openSync(systemPath(path), "wx", mode),
    // Only these streams turn UTF-8 and colours into what a Windows console needs.
    writeToTerminal: (descriptor, bytes) =>
      new Promise((resolve, reject) => {
        const stream = descriptor === 1 ? process.stdout : process.stderr;
        stream.once("error", reject).write(bytes, (error) => {
          if (error) return reject(error);
          stream.off("error", reject);
          resolve();
        });
      }),
  };
}

export function supervise(script: URL): void {
  const ends = serve(startServices);
  const worker = new Worker(script, {
    argv: process.argv.slice(2),
    workerData: ends,
    transferList: [ends.port],
    resourceLimits: { stackSizeMb: STACK_MB },
    trackUnmanagedFds: false,
    // Otherwise Node opens its own streams on ours, which stops pipes from blocking.
    stdout: true,
    stderr: true,
  });
  process.on("exit", removeUnfinished);
  worker.on("exit", (code) => process.exit(code));
  worker.on("error", (error) => {
    const isMemory = /out of memory|could not allocate/i.test(error.message);
    fs.writeSync(2, `mote: error: ${isMemory ? "out of memory" : error.stack}\n`);
    process.exit(isMemory ? 1 : EXIT_CRASHED);
  });
}
