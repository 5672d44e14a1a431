type Listener = (event: never) => void;

/** Something that has events. */
export class Listened<Events> {
  readonly #listeners = new Map<keyof Events, Set<Listener>>();

  /** Returns a function that stops the listening. */
  on<Kind extends keyof Events>(kind: Kind, listener: (event: Events[Kind]) => void): () => void {
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Every listener hears, even if one throws; what they throw is added to `errors`.
   * @internal
   */
  tell<Kind extends keyof Events>(kind: Kind, event: Events[Kind], errors: unknown[]): void {
    for (const listener of [...(this.#listeners.get(kind) ?? [])]) {
      try {
        listener(event as never);
      } catch (error) {
        errors.push(error);
      }
    }
  }
}
