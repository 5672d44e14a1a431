// The few calls of WASI that the C library makes. Node's own WASI has no Windows paths, and warns
// on stderr that it is experimental.
import fs from "node:fs";
import tty from "node:tty";
import { call, type Ends } from "./link.js";
import { attempt, codeOf, type Memory } from "./memory.js";
import { isWindows, pause } from "./windows.js";

const NO_SEEKING = 70; // ESPIPE
const WALL_CLOCK = 0;

/** Makes the two calls that hand over a list of strings. */
function listImports(memory: Memory, name: string, strings: string[]) {
  const items = strings.map((string) => Buffer.from(`${string}\0`));
  return {
    [`${name}_sizes_get`](count: number, size: number) {
      memory.setNumber(count, items.length);
      memory.setNumber(size, Buffer.concat(items).length);
      return 0;
    },
    [`${name}_get`](addresses: number, text: number) {
      for (const [i, item] of items.entries()) {
        memory.setNumber(addresses + 4 * i, text);
        text += item.copy(memory.bytes(text, item.length));
      }
      return 0;
    },
  };
}

export function wasiImports(memory: Memory, ends: Ends, words: string[]) {
  const terminals = [1, 2].filter((descriptor) => tty.isatty(descriptor));

  const pieces = (list: number, count: number) =>
    Array.from({ length: count }, (_, i) =>
      memory.bytes(memory.number(list + 8 * i), memory.number(list + 8 * i + 4)),
    );

  /** Gives how many bytes went, and the C library sends the rest again. */
  function write(descriptor: number, bytes: Buffer): number {
    if (terminals.includes(descriptor)) {
      call(ends, "writeToTerminal", descriptor, new Uint8Array(bytes));
      return bytes.length;
    }
    for (let wait = 1; ; wait = Math.min(2 * wait, 50)) {
      try {
        return fs.writeSync(descriptor, bytes);
      } catch (error) {
        if (codeOf(error) === "EPIPE" && !isWindows) call(ends, "endBy", "SIGPIPE");
        if (codeOf(error) !== "EAGAIN") throw error;
        pause(wait); // another program has made the pipe one that does not block
      }
    }
  }

  const environment = Object.entries(process.env).map(([name, value]) => `${name}=${value}`);
  return {
    ...listImports(memory, "args", ["mote", ...words]),
    ...listImports(memory, "environ", environment),
    fd_write: (descriptor: number, list: number, count: number, done: number) =>
      -attempt(() => memory.setNumber(done, write(descriptor, Buffer.concat(pieces(list, count))))),
    fd_read: (descriptor: number, list: number, count: number, done: number) =>
      -attempt(() => memory.setNumber(done, fs.readvSync(descriptor, pieces(list, count)))),
    fd_close: (descriptor: number) => -attempt(() => fs.closeSync(descriptor)),
    fd_seek: () => NO_SEEKING, // the command reads and writes each file from its start to its end
    clock_time_get(clock: number, _precision: bigint, result: number) {
      const now = clock === WALL_CLOCK ? BigInt(Date.now()) * 1_000_000n : process.hrtime.bigint();
      memory.bytes(result, 8).writeBigUInt64LE(now);
      return 0;
    },
    proc_exit: (code: number) => process.exit(code),
  };
}
