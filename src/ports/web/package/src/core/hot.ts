// A development server's script, such as the Vite plugin's, leaves this where every copy of the
// package finds it. Without one, nothing is watched.
import type { Effect, LoadError } from "./effect.js";

export interface Watcher {
  loaded(effect: Effect): void;
  /** `signal` aborts when nobody is waiting for a cure. */
  failed(error: LoadError, retry: (() => void) | undefined, signal: AbortSignal | undefined): void;
}

export const hot = globalThis as { moteWatcher?: Watcher };
