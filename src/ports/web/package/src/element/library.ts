// Elements that name one file share one load of it, which is freed with the last of them.
import { loadEffect, type Effect } from "../index.js";

interface Shared {
  effect: Promise<Effect>;
  loading: AbortController;
  users: Set<() => void>;
}

const library = new Map<string, Shared>();

function begin(key: string, url: string, stage: boolean): Shared {
  const loading = new AbortController();
  const users = new Set<() => void>();
  const retry = () => [...users].forEach((user) => user());
  const shared = {
    effect: loadEffect(url, { stage, signal: loading.signal, retry }),
    loading,
    users,
  };
  library.set(key, shared);
  // The next to ask tries again.
  shared.effect.catch(() => forget(key, shared));
  return shared;
}

function forget(key: string, shared: Shared): void {
  if (library.get(key) === shared) library.delete(key);
}

/** The effect is the caller's until `signal` aborts. `retry` is called if a broken file changes. */
export async function borrow(
  src: string,
  stage: boolean,
  signal: AbortSignal,
  retry: () => void,
): Promise<Effect> {
  const url = new URL(src, document.baseURI).href;
  const key = `${stage} ${url}`;
  const shared = library.get(key) ?? begin(key, url, stage);
  shared.users.add(retry);
  signal.addEventListener("abort", () => {
    shared.users.delete(retry);
    if (shared.users.size) return;
    forget(key, shared);
    shared.loading.abort();
    shared.effect.then(
      (effect) => effect.dispose(),
      () => undefined,
    );
  });
  return shared.effect;
}
