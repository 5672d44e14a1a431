// The module's memory, and how text and failures cross to the C.
import { isUtf8 } from "node:buffer";
import type { Addressee } from "../models.js";

export interface Program extends Addressee {
  malloc(size: number): number;
  _start(): void;
}

/** WASI's numbers for what Node names. */
// prettier-ignore
const ERRNO: Record<string, number> = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, ECONNRESET: 15, EDQUOT: 19, EEXIST: 20, EFBIG: 22,
  EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENOENT: 44,
  ENOMEM: 48, ENOSPC: 51, ENOTDIR: 54, ENOTEMPTY: 55, ENXIO: 60, EPERM: 63, EPIPE: 64, EROFS: 69,
  ESPIPE: 70, ETXTBSY: 74, EXDEV: 75,
};
const EIO = 29;

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

export function failure(code: string): Error {
  return Object.assign(new Error(code), { code });
}

/** Gives the number that `act` does, or else 0, or a negative errno if the system refuses. */
export function attempt(act: () => number | void): number {
  try {
    return act() ?? 0;
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return -(ERRNO[code] ?? EIO);
  }
}

/** From a path's bytes, one to a character. A name on Linux need not be UTF-8. */
export function systemPath(bytes: string): string | Buffer {
  const path = Buffer.from(bytes, "latin1");
  return isUtf8(path) ? path.toString() : path;
}

/** An address past 2 GB comes as a negative number, so each is made unsigned here. */
export class Memory {
  constructor(readonly program: () => Program) {}

  bytes(address: number, size?: number): Buffer {
    return Buffer.from(this.program().memory.buffer, address >>> 0, size && size >>> 0);
  }

  number(address: number): number {
    return this.bytes(address, 4).readUInt32LE();
  }

  setNumber(address: number, value: number): void {
    this.bytes(address, 4).writeUInt32LE(value >>> 0);
  }

  /** A C string's bytes, one to a character. */
  text(address: number): string {
    const rest = this.bytes(address);
    return rest.toString("latin1", 0, rest.indexOf(0));
  }

  path(address: number): string | Buffer {
    return systemPath(this.text(address));
  }

  /** Makes a string for the C to free, and stores its address at `result`. */
  give(result: number, text: string | Buffer): void {
    const bytes = Buffer.concat([Buffer.from(text), Buffer.of(0)]);
    const address = this.program().malloc(bytes.length);
    if (!address) throw failure("ENOMEM");
    bytes.copy(this.bytes(address, bytes.length));
    this.setNumber(result, address);
  }
}
