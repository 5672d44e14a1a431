/** Keeps the viewer's copies of files in step with a place where they last. */
import { type Contents, same } from "./bytes.js";
import { numbered, withSuffix } from "./paths.js";

/** Somewhere that others write to as well: the browser's store, or a folder on disk. */
export interface Place {
  /** Milliseconds for which writes are gathered. */
  readonly pause: number;
  read(path: string): Promise<Contents>;
  /** Writes only if the file is absent or still holds `expected`. Gives what it holds afterwards. */
  swap(path: string, expected: Contents, next: Contents): Promise<Contents>;
}

export interface MirrorEvents {
  /** The place has something newer. */
  arrived(path: string, contents: Contents): void;
  /** Both sides changed a file. Theirs stays in it, and ours is now in `copy`. */
  clashed(path: string, copy: string): void;
  /** `unsaved` or `failure` has changed. */
  progressed(): void;
}

export class Mirror {
  /** Changes that have not reached the place yet. */
  readonly unsaved = new Map<string, Contents>();
  /** Why the last attempt to write them failed. */
  failure: unknown;

  readonly #place: Place;
  readonly #events: MirrorEvents;
  /** What the place held when we last looked. */
  readonly #seen = new Map<string, Contents>();
  #queue = Promise.resolve();
  #timer: number | undefined;

  constructor(place: Place, events: MirrorEvents) {
    this.#place = place;
    this.#events = events;
  }

  /** Notes what both sides hold to begin with. */
  assume(path: string, contents: Contents): void {
    this.#seen.set(path, contents);
  }

  change(path: string, contents: Contents): void {
    this.unsaved.set(path, contents);
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.save(), this.#place.pause);
    this.#events.progressed();
  }

  /** Takes a change made outside. If ours is waiting too, saving ours will meet it. */
  refresh(path: string): Promise<void> {
    return this.#inTurn(async () => {
      const theirs = await this.#place.read(path);
      if (!this.unsaved.has(path) && !same(theirs, this.#seen.get(path))) this.#take(path, theirs);
    });
  }

  save(): Promise<void> {
    return this.#inTurn(async () => {
      let failure: unknown;
      for (const path of [...this.unsaved.keys()]) {
        await this.#saveOne(path).catch((error: unknown) => (failure = error));
      }
      this.failure = failure;
      this.#events.progressed();
    });
  }

  async #saveOne(path: string): Promise<void> {
    if (!this.unsaved.has(path)) return; // or, its folder being closed, it would be deleted
    const ours = this.unsaved.get(path);
    const held = await this.#place.swap(path, this.#seen.get(path), ours);
    if (same(held, ours)) {
      this.#seen.set(path, ours);
      if (this.unsaved.get(path) === ours) this.unsaved.delete(path);
      return;
    }
    // Typing goes on while the copy is written, so it is written until it has caught up.
    let copy: string | undefined;
    let copied: Contents;
    for (let latest; (latest = this.unsaved.get(path)) && latest !== copied; copied = latest) {
      copy = await this.#copy(path, copy ? copied : undefined, latest);
    }
    this.unsaved.delete(path);
    this.#take(path, held);
    if (copy) this.#events.clashed(path, copy);
  }

  async #copy(path: string, earlier: Contents, contents: Contents): Promise<string> {
    for (let number = 1; ; number++) {
      const copy = numbered(withSuffix(path, "_mine"), number);
      if (
        !this.unsaved.has(copy) &&
        same(await this.#place.swap(copy, earlier, contents), contents)
      ) {
        this.#take(copy, contents);
        return copy;
      }
    }
  }

  #take(path: string, contents: Contents): void {
    this.#seen.set(path, contents);
    this.#events.arrived(path, contents);
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => undefined);
    return done;
  }
}
