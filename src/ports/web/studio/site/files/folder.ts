/** A folder on the user's disk, through the File System Access interface. */
import { type Contents, MEGABYTE, same } from "./bytes.js";
import { Mirror, type MirrorEvents, type Place } from "./mirror.js";
import { baseName, FOLDER, isInside, isSafe, relative } from "./paths.js";
import { type Entry, search } from "./search.js";

const POLL_PAUSE = 250;
const LEAST_SEARCH_PAUSE = 2000;
/** Some disks keep times this coarsely, so a file so young can change and keep its time. */
const TIME_GRAIN = 2000;
const LARGEST_FILE = 256 * MEGABYTE;

async function* entriesOf(folder: FileSystemDirectoryHandle): AsyncIterable<Entry> {
  for await (const handle of folder.values()) {
    const { name } = handle;
    yield handle.kind === "file"
      ? { name, file: () => handle.getFile() }
      : { name, entries: () => entriesOf(handle) };
  }
}

const isAbsence = (error: unknown) =>
  error instanceof DOMException && error.name === "NotFoundError";

export class Folder implements Place {
  readonly pause = 300;
  readonly name: string;
  /** Where its files are among the viewer's. */
  readonly path: string;
  readonly mirror: Mirror;

  readonly #handle: FileSystemDirectoryHandle;
  /** The time and size of each file when it was read. */
  readonly #stamps = new Map<string, string>();
  #closed = false;

  constructor(handle: FileSystemDirectoryHandle, events: MirrorEvents) {
    this.#handle = handle;
    this.name = handle.name;
    this.path = `${FOLDER}/${isSafe(handle.name) ? handle.name : "disk"}`;
    this.mirror = new Mirror(this, events);
  }

  /** Reads whatever is new or has changed. False if there were too many files to look at all. */
  async search(): Promise<boolean> {
    const found = await search(entriesOf(this.#handle));
    const others = new Set(this.#stamps.keys());
    for (const [name, file] of found.files) {
      others.delete(`${this.path}/${name}`);
      await this.#compare(`${this.path}/${name}`, file);
    }
    await this.look(others);
    return found.allEffects;
  }

  /** Reads any of these that has changed, whether or not a search would find it. */
  async look(paths: Iterable<string>): Promise<void> {
    for (const path of paths) {
      if (!isInside(this.path, path)) continue;
      await this.#file(path).then(
        (file) => this.#compare(path, file),
        () => undefined,
      );
    }
  }

  /** Until it is closed: looks often at the files in use, and now and then at the whole folder. */
  watch(inUse: () => Promise<string[]>, onLost: (error: unknown) => void): void {
    void this.#repeat(POLL_PAUSE, 2, async () => this.look(await inUse()));
    let lost = false;
    void this.#repeat(LEAST_SEARCH_PAUSE, 20, async () => {
      try {
        if (this.mirror.failure) await this.mirror.save();
        await this.search();
        lost = false;
      } catch (error) {
        if (!lost) onLost(error);
        lost = true;
      }
    });
  }

  close(): void {
    this.#closed = true;
    this.mirror.unsaved.clear();
  }

  async permit(): Promise<boolean> {
    return (await this.#handle.requestPermission({ mode: "readwrite" })) === "granted";
  }

  async read(path: string): Promise<Contents> {
    const file = await this.#file(path);
    if (file && file.size > LARGEST_FILE) throw new Error(`${file.name} is too large`);
    return file && new Uint8Array(await file.arrayBuffer());
  }

  swap(path: string, expected: Contents, next: Contents): Promise<Contents> {
    return navigator.locks.request(`mote ${baseName(path)}`, async () => {
      const before = await this.read(path);
      // A write that failed can have left a new file empty.
      const isOurs = !before || same(before, expected ?? new Uint8Array());
      if (!isOurs || !(before ?? next)) return before;
      const folder = await this.#parent(path, true);
      if (!next) {
        await folder.removeEntry(baseName(path));
        return next;
      }
      // The browser writes beside the file and renames on closing, so the last look is just before.
      const stream = await (
        await folder.getFileHandle(baseName(path), { create: true })
      ).createWritable();
      let held: Contents;
      try {
        await stream.write(next);
        held = await this.read(path);
      } catch (error) {
        await stream.abort().catch(() => undefined);
        throw error;
      }
      const overtaken = held && !same(held, before ?? new Uint8Array());
      await (overtaken ? stream.abort() : stream.close());
      this.#stamps.set(path, "");
      return overtaken ? held : next;
    });
  }

  async #compare(path: string, file: File | undefined): Promise<void> {
    const stamp = file && `${String(file.lastModified)} ${String(file.size)}`;
    if (this.#closed || stamp === this.#stamps.get(path)) return;
    const young = file && Math.abs(Date.now() - file.lastModified) < TIME_GRAIN;
    try {
      await this.mirror.refresh(path);
    } catch {
      return; // It is being written, and is read at the next look.
    }
    if (stamp) this.#stamps.set(path, young ? "" : stamp);
    else this.#stamps.delete(path);
  }

  async #repeat(leastPause: number, restPerWork: number, task: () => Promise<void>): Promise<void> {
    for (let took = 0; ;) {
      await new Promise((wake) => setTimeout(wake, Math.max(leastPause, took * restPerWork)));
      if (this.#closed) return;
      const began = performance.now();
      if (!document.hidden) await task();
      took = performance.now() - began;
    }
  }

  async #file(path: string): Promise<File | undefined> {
    try {
      return await (
        await (await this.#parent(path, false)).getFileHandle(baseName(path))
      ).getFile();
    } catch (error) {
      if (isAbsence(error)) return undefined;
      throw error;
    }
  }

  async #parent(path: string, create: boolean): Promise<FileSystemDirectoryHandle> {
    let folder = this.#handle;
    for (const name of relative(this.path, path).split("/").slice(0, -1)) {
      folder = await folder.getDirectoryHandle(name, { create });
    }
    return folder;
  }
}
