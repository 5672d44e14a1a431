/** What the browser keeps for us: own files, edits to shipped ones, and handles of folders. */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type Bytes, type Contents, same } from "./bytes.js";
import type { Place } from "./mirror.js";

interface Schema extends DBSchema {
  files: { key: string; value: Bytes };
  folders: { key: string; value: FileSystemDirectoryHandle };
}

/** Studios in different folders of one host keep their work apart. */
export const STORE_NAME = `mote ${new URL(".", location.href).pathname}`;

export class Store implements Place {
  readonly pause = 0;
  readonly #shipped: (path: string) => Contents;
  readonly #otherTabs = new BroadcastChannel(STORE_NAME);
  #connection: Promise<IDBPDatabase<Schema>> | undefined;

  constructor(shipped: (path: string) => Contents, changedElsewhere: (path: string) => void) {
    this.#shipped = shipped;
    this.#otherTabs.onmessage = (event: MessageEvent<string>) => {
      changedElsewhere(event.data);
    };
  }

  async paths(): Promise<string[]> {
    return (await this.#open()).getAllKeys("files");
  }

  async read(path: string): Promise<Contents> {
    return (await (await this.#open()).get("files", path)) ?? this.#shipped(path);
  }

  async swap(path: string, expected: Contents, next: Contents): Promise<Contents> {
    const transaction = (await this.#open()).transaction("files", "readwrite");
    const compareAndWrite = async () => {
      const held = (await transaction.store.get(path)) ?? this.#shipped(path);
      if (held && !same(held, expected)) return held;
      // A shipped file that is as it came has no record, so a newer studio brings its newer text.
      if (next && !same(next, this.#shipped(path))) await transaction.store.put(next, path);
      else await transaction.store.delete(path);
      return next;
    };
    const [held] = await Promise.all([compareAndWrite(), transaction.done]);
    this.#otherTabs.postMessage(path);
    return held;
  }

  async folder(key: string): Promise<FileSystemDirectoryHandle | undefined> {
    return (await this.#open()).get("folders", key);
  }

  async keepFolder(key: string, handle: FileSystemDirectoryHandle): Promise<void> {
    await (await this.#open()).put("folders", handle, key);
  }

  async forgetFolder(key: string): Promise<void> {
    await (await this.#open()).delete("folders", key);
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    try {
      return await (this.#connection ??= openDB<Schema>(STORE_NAME, 1, {
        upgrade(database) {
          database.createObjectStore("files");
          database.createObjectStore("folders");
        },
        terminated: () => (this.#connection = undefined),
      }));
    } catch (error) {
      this.#connection = undefined;
      throw error;
    }
  }
}
