// The C loader is synchronous and the network is not. So a load is made with the files at hand,
// those that it lacked are fetched together, and it is made again until it lacks none.
import type { Diagnostic, Param, Sound } from "./effect.js";
import { exchange, forget, remember } from "./exchange.js";
import { MISSING, type FileResult, type Origin } from "./files.js";
import { c, fetchModelReaders, init, models } from "./module.js";

/** If it has errors, the pointer is 0 and there is nothing after `files`. */
export interface Loaded {
  pointer: number;
  diagnostics: Diagnostic[];
  files: string[];
  name: string;
  description: string;
  hasSolids: boolean;
  hasHaze: boolean;
  params: Param[];
  emitters: string[];
  sounds: Sound[];
}

export interface Request {
  origin: Origin;
  text: Uint8Array | undefined;
  stage: boolean;
  signal: AbortSignal | undefined;
  again: boolean;
}

function attempt(request: Request, files: Map<string, FileResult>) {
  const lacked = new Set<string>();
  const readFile = remember(({ path }: { path: string }) => {
    if (!files.has(path) && models.isWorthFetching()) lacked.add(path);
    const result = files.get(path) ?? MISSING;
    return result instanceof Uint8Array ? { bytes: result } : result;
  });
  try {
    const input = { path: request.origin.path, stage: request.stage };
    const { soundPaths = [], ...loaded } = exchange<Loaded & { soundPaths?: string[] }>(input, () =>
      c().effect_load(readFile),
    );
    loaded.sounds = soundPaths.map((path) => ({ path, bytes: files.get(path) as Uint8Array }));
    return { loaded, lacked };
  } finally {
    forget(readFile);
  }
}

// A reader of the caller's may take no notice of the signal.
async function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  let stop = () => {};
  const aborted = new Promise<void>((resolve) => (stop = resolve));
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  try {
    await Promise.race([work, aborted]);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
  signal?.throwIfAborted();
  return work;
}

export async function load(request: Request): Promise<Loaded> {
  const { origin, text, signal } = request;
  signal?.throwIfAborted();
  const files = new Map<string, FileResult>(text && [[origin.path, text]]);
  const fetchFile = async (path: string) => {
    files.set(path, await origin.read(path, signal, request.again));
  };
  await unlessAborted(Promise.all([init(), text ?? fetchFile(origin.path)]), signal);
  for (;;) {
    const { loaded, lacked } = attempt(request, files);
    let whole = false;
    try {
      const fetching = Promise.all([fetchModelReaders(), ...[...lacked].map(fetchFile)]);
      const [lackedReader] = await unlessAborted(fetching, signal);
      whole = !lackedReader && !lacked.size;
      if (whole) return loaded;
    } finally {
      if (!whole) c().effect_release(loaded.pointer);
    }
  }
}
