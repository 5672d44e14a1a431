import type { Contents } from "../host/messages.js";

/** The page's copies of the files, so that a keystroke fetches no texture again. */
export class Files {
  readonly #watch: (path: string) => void;
  readonly #copies = new Map<string, Promise<Contents>>();
  readonly #awaited = new Map<string, (contents: Contents) => void>();

  constructor(watch: (path: string) => void) {
    this.#watch = watch;
  }

  read(path: string): Promise<Contents> {
    let copy = this.#copies.get(path);
    if (!copy) {
      copy = new Promise((resolve) => this.#awaited.set(path, resolve));
      this.#copies.set(path, copy);
      this.#watch(path);
    }
    return copy;
  }

  /** Whether it replaces one that has been read. */
  receive(path: string, contents: Contents): boolean {
    const resolve = this.#awaited.get(path);
    if (resolve) {
      this.#awaited.delete(path);
      resolve(contents);
    } else if (this.#copies.has(path)) {
      this.#copies.set(path, Promise.resolve(contents));
      return true;
    }
    return false;
  }

  /** For when the extension has stopped watching them. */
  clear(): void {
    for (const resolve of this.#awaited.values()) resolve({});
    this.#awaited.clear();
    this.#copies.clear();
  }
}
