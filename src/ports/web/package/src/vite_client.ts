// What the Vite plugin adds to a page in development: it loads an effect again when a file of it is saved.
import type { Effect, LoadError } from "./core/effect.js";
import { hot } from "./core/hot.js";
import { showProblems } from "./vite/banner.js";

interface Channel {
  on(event: string, listener: (paths: string[]) => void): void;
  send(event: string, paths: readonly string[]): void;
}

interface Watched {
  files: readonly string[];
  problem?: string | undefined;
  changed(): void;
  timer?: ReturnType<typeof setTimeout>;
}

// Milliseconds. Editors save in steps, and Vite's watcher drops a change that closely follows another.
const SETTLE = 60;
const SECOND_LOOK = 400;

export function start(channel: Channel, showsBanner: boolean): void {
  const watched = new Set<Watched>();

  function report(): void {
    const problems = new Set([...watched].flatMap(({ problem }) => problem ?? []));
    if (showsBanner) showProblems([...problems]);
  }

  function watch(each: Watched, files: readonly string[], problem?: string): void {
    Object.assign(each, { files, problem });
    channel.send("mote:watch", files);
    report();
  }

  function drop(each: Watched): void {
    clearTimeout(each.timer);
    watched.delete(each);
    report();
  }

  function later(each: Watched, delay: number, work: () => void): void {
    clearTimeout(each.timer);
    each.timer = setTimeout(work, delay);
  }

  function loaded(effect: Effect): void {
    let saves = 0;
    async function reload(save: number, isSecondLook: boolean): Promise<void> {
      const failure = await effect.reload().catch((error: Partial<LoadError>) => error);
      if (save !== saves || effect.disposed) return;
      if (!failure) return watch(each, effect.files);
      if (!isSecondLook) return later(each, SECOND_LOOK, () => void reload(save, true));
      console.error(failure.message);
      watch(each, [...effect.files, ...(failure.files ?? [])], failure.message);
    }
    const each: Watched = { files: [], changed: () => void reload(++saves, false) };
    watched.add(each);
    watch(each, effect.files);
    effect.on("dispose", () => drop(each));
  }

  hot.moteWatcher = {
    loaded,
    failed(error, retry, signal) {
      // A script that was waiting for the effect has gone past, so only a new page can take it up.
      const each: Watched = { files: [], changed: retry ?? (() => location.reload()) };
      watched.add(each);
      watch(each, error.files, error.message);
      signal?.addEventListener("abort", () => drop(each));
    },
  };

  channel.on("mote:changed", (paths) => {
    for (const each of watched) {
      if (each.files.some((file) => paths.includes(file)))
        later(each, SETTLE, () => each.changed());
    }
  });
}
