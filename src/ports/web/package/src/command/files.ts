// The calls of command/host.h that name a file.
import fs from "node:fs";
import { call, type Ends } from "./link.js";
import { attempt, type Memory } from "./memory.js";
import { isWindows, replaceOpenFile } from "./windows.js";

const { O_RDONLY, O_NONBLOCK, O_NOCTTY, W_OK } = fs.constants;
const SLASH = Buffer.from("/");

/** Only root may give a file away, but a member of its group may keep that. */
function copyPermissions(descriptor: number, old: fs.Stats): void {
  const owner = process.geteuid?.() === 0 ? old.uid : -1;
  const owned = attempt(() => fs.fchownSync(descriptor, owner, old.gid)) === 0;
  attempt(() => fs.fchmodSync(descriptor, old.mode & (owned ? 0o7777 : 0o777)));
}

export function fileImports(memory: Memory, ends: Ends) {
  const calls = {
    // Where a flag does not exist, it is undefined and counts as 0.
    open: (path: number, writes: number, waits: number) =>
      fs.openSync(memory.path(path), writes ? "w" : O_RDONLY | O_NOCTTY | (waits ? 0 : O_NONBLOCK)),

    open_scratch(path: number, like: number) {
      const old = fs.existsSync(memory.path(like)) && fs.statSync(memory.path(like));
      if (old) fs.accessSync(memory.path(like), W_OK);
      const descriptor = call(ends, "create", memory.text(path), old ? 0o600 : 0o666);
      if (old) copyPermissions(descriptor, old);
      return descriptor;
    },

    status_of(path: number, descriptor: number, result: number) {
      const { mode, size, mtimeNs, ctimeNs, dev, ino } = path
        ? fs.statSync(memory.path(path), { bigint: true })
        : fs.fstatSync(descriptor, { bigint: true });
      const status = BigUint64Array.of(mode, size, mtimeNs, ctimeNs, dev, ino);
      memory.bytes(result, status.byteLength).set(new Uint8Array(status.buffer));
    },

    list(path: number, result: number) {
      const names = fs.readdirSync(memory.path(path), "buffer");
      memory.give(result, Buffer.concat(names.flatMap((name) => [name, SLASH])));
    },

    real_path: (path: number, result: number) =>
      memory.give(result, fs.realpathSync.native(memory.path(path), "buffer")),
    link_target: (path: number, result: number) =>
      memory.give(result, fs.readlinkSync(memory.path(path), "buffer")),
    make_folder: (path: number) => fs.mkdirSync(memory.path(path)),
    remove: (path: number) => fs.unlinkSync(memory.path(path)),
    rename: (from: number, to: number) =>
      (isWindows ? replaceOpenFile : fs.renameSync)(memory.path(from), memory.path(to)),
    sync: (descriptor: number) => fs.fsyncSync(descriptor),
  };
  return Object.fromEntries(
    Object.entries(calls).map(([name, act]) => [
      name,
      (a: number, b: number, c: number) => attempt(() => act(a, b, c)),
    ]),
  );
}
