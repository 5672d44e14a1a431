/** The viewer's files, and the places where each of them lasts. */
import { LIBRARY, type Viewer, WORK } from "../../viewer.js";
import { type Bytes, type Contents, same, type Tree } from "./bytes.js";
import { Folder } from "./folder.js";
import { Mirror, type MirrorEvents } from "./mirror.js";
import { areaOf, FOLDER, isInside, isSafe, numbered, relative, resolved } from "./paths.js";
import { PASSED_OVER } from "./search.js";
import { Store } from "./store.js";

export interface WorkspaceEvents extends Omit<MirrorEvents, "arrived"> {
  /** By any hand: the panels, the text, another tab or another program. */
  changed(path: string, contents: Contents): void;
}

export class Workspace {
  readonly store: Store;
  /** Keeps all that is not in the folder. */
  readonly kept: Mirror;
  folder: Folder | undefined;

  readonly #viewer: Viewer;
  readonly #events: WorkspaceEvents;
  readonly #shipped = new Map<string, Contents>();

  constructor(viewer: Viewer, events: WorkspaceEvents) {
    this.#viewer = viewer;
    this.#events = events;
    this.store = new Store(
      (path) => this.shipped(path),
      (path) => void this.kept.refresh(path).catch(() => undefined),
    );
    this.kept = new Mirror(this.store, { ...events, arrived: this.#put.bind(this) });
    viewer.show(FOLDER);
    for (const path of viewer.list(LIBRARY)) {
      this.#shipped.set(path, viewer.read(path));
      this.kept.assume(path, this.shipped(path));
    }
  }

  /** Brings back the work of earlier visits. */
  async restore(): Promise<void> {
    for (const path of await this.store.paths()) await this.kept.refresh(path);
  }

  get mirrors(): Mirror[] {
    return this.folder ? [this.kept, this.folder.mirror] : [this.kept];
  }

  mirrorOf(path: string): Mirror {
    return this.folder && isInside(this.folder.path, path) ? this.folder.mirror : this.kept;
  }

  read(path: string): Contents {
    return this.#viewer.read(path);
  }

  list(folder: string): string[] {
    return this.#viewer.list(folder);
  }

  /** All that loading a file reads or tries to, itself included. Nothing if it is plainly no effect. */
  async needs(path: string): Promise<string[]> {
    return (await this.#viewer.needs(path)).map(resolved);
  }

  /** The file as it came with the studio, if it did. */
  shipped(path: string): Contents {
    return this.#shipped.get(path);
  }

  /** The name in the library of a file that was shipped with these contents. */
  shippedAs(bytes: Bytes): string | undefined {
    const found = [...this.#shipped].find(([, shipped]) => same(shipped, bytes));
    return found && relative(LIBRARY, found[0]);
  }

  write(path: string, contents: Contents): void {
    this.#put(path, contents);
    this.mirrorOf(path).change(path, contents);
  }

  noteViewerWrote(path: string, bytes: Bytes): void {
    if (!areaOf(path)) return;
    this.mirrorOf(path).change(path, bytes);
    this.#events.changed(path, bytes);
  }

  /** Puts files in a folder of their own, so that they replace nothing. Gives that folder. */
  add(title: string, tree: Tree): string {
    // The library is the only way back to them, so it must not pass the folder over.
    const name = isSafe(title) && !PASSED_OVER.test(title) ? title : "files";
    const taken = this.list(WORK);
    for (let number = 1; ; number++) {
      const folder = numbered(`${WORK}/${name}`, number);
      const files = [...tree].map(([file, bytes]) => [`${folder}/${file}`, bytes] as const);
      if (files.every(([path, bytes]) => same(this.read(path), bytes))) return folder;
      if (taken.some((path) => path === folder || isInside(folder, path))) continue;
      for (const [path, bytes] of files) this.write(path, bytes);
      return folder;
    }
  }

  mount(handle: FileSystemDirectoryHandle): Folder {
    this.unmount();
    const folder: Folder = new Folder(handle, {
      ...this.#events,
      arrived: (path, contents) => {
        if (this.folder === folder) this.#put(path, contents);
      },
    });
    return (this.folder = folder);
  }

  unmount(): void {
    if (!this.folder) return;
    const { path } = this.folder;
    this.folder.close();
    this.folder = undefined;
    for (const file of this.list(path)) this.#put(file, undefined);
    this.#viewer.remove(path);
  }

  #put(path: string, contents: Contents): void {
    if (contents) this.#viewer.write(path, contents);
    else this.#viewer.remove(path);
    this.#events.changed(path, contents);
  }
}
