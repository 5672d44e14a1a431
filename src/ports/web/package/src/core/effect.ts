import { originOf, type FileContents, type FileReader } from "./files.js";
import { hot } from "./hot.js";
import { Listened } from "./listeners.js";
import { load, type Loaded, type Request } from "./loader.js";
import { toBytes } from "./memory.js";
import { c, disposedError } from "./module.js";

export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Stable, such as "unknown-key". */
  readonly code: string;
  readonly file: string;
  /** These four count from 1, and columns are in characters. The end is just past the span. */
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly message: string;
  readonly help: string;
  /** A JSON Pointer. */
  readonly pointer: string;
  /** All of it with the source line, as `mote check` prints it. */
  readonly text: string;
}

export interface Param {
  readonly name: string;
  readonly description: string;
  readonly kind: "number" | "vector" | "color";
  /** One number, `[x, y, z]`, or sRGB and alpha in 0..1. */
  readonly default: number | readonly number[];
  /** Of each part; infinite where the file gives none. */
  readonly min: number;
  readonly max: number;
}

/** A sound that a cue names. mote plays nothing itself. */
export interface Sound {
  readonly path: string;
  /** The file, as for `decodeAudioData(sound.bytes.slice().buffer)`. */
  readonly bytes: Uint8Array;
}

export interface ReloadOptions {
  /** The effect's own text, in place of its file. It is kept for later reloads. */
  text?: FileContents | undefined;
  signal?: AbortSignal | undefined;
}

export interface LoadOptions extends ReloadOptions {
  /** Gives every file, in place of the network. The location is then a plain path. */
  read?: FileReader | undefined;
  /** In place of the global `fetch`. */
  fetch?: typeof fetch | undefined;
  /** Also load the scenery that `stage` names, for a `Stage` to show. Default false. */
  stage?: boolean | undefined;
  /** @internal Is called if the load failed, and a development server sees a file of it change. */
  retry?: (() => void) | undefined;
}

/** An effect has errors. The message is what `mote check` prints for them. */
export class LoadError extends Error {
  override readonly name = "LoadError";
  /** Errors and warnings. */
  readonly diagnostics: readonly Diagnostic[];
  /** Every path that the load tried, found or not: those to watch for a cure. */
  readonly files: readonly string[];

  constructor(diagnostics: readonly Diagnostic[], files: readonly string[]) {
    const errors = diagnostics.filter((diagnostic) => diagnostic.severity === "error");
    super(errors.map((error) => error.text.trimEnd()).join("\n") || "mote: memory ran out");
    this.diagnostics = diagnostics;
    this.files = files;
  }
}

export interface EffectEvents {
  /** It has been loaded again, and every instance plays the new version. */
  reload: Effect;
  dispose: Effect;
}

/** @internal */
export interface Player {
  replace(effect: Effect, old: number, next: number): void;
}

/** @internal The worlds that have not been disposed. */
export const players = new Set<Player>();

async function loadWhole(request: Request): Promise<Loaded> {
  const loaded = await load(request);
  if (!loaded.pointer) throw new LoadError(loaded.diagnostics, loaded.files);
  return loaded;
}

/** What a file compiles to. Any number of worlds and instances can share one. */
export class Effect extends Listened<EffectEvents> {
  readonly #request: Request;
  #loaded: Loaded;
  #disposed = false;
  #reloads = 0;
  #shownReload = 0;

  /** @internal */
  constructor(request: Request, loaded: Loaded) {
    super();
    this.#request = request;
    this.#loaded = loaded;
  }

  /** Of its file, as diagnostics name it. For a URL, that is the path without its escapes. */
  get path(): string {
    return this.#request.origin.path;
  }

  /** Unless it came from the disk or from `read`. */
  get url(): string | undefined {
    return this.#request.origin.url?.href;
  }

  /** The path of every file that it came from, its own first. */
  get files(): readonly string[] {
    return this.#loaded.files;
  }

  get warnings(): readonly Diagnostic[] {
    return this.#loaded.diagnostics;
  }

  get name(): string {
    return this.#loaded.name;
  }

  get description(): string {
    return this.#loaded.description;
  }

  get params(): readonly Param[] {
    return this.#loaded.params;
  }

  /** In drawing order. Each is names joined by "/", or "main". */
  get emitters(): readonly string[] {
    return this.#loaded.emitters;
  }

  get sounds(): readonly Sound[] {
    return this.#loaded.sounds;
  }

  /** Some of its particles are opaque, and write depth. */
  get hasSolids(): boolean {
    return this.#loaded.hasSolids;
  }

  /** Some of its particles distort what is behind them. */
  get hasHaze(): boolean {
    return this.#loaded.hasHaze;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** @internal */
  get pointer(): number {
    if (this.#disposed) throw disposedError("effect");
    return this.#loaded.pointer;
  }

  /**
   * Loads its files again, and gives every instance the new version at the same instant. After a
   * `LoadError` the old one plays on. Of reloads that overlap, the last to be asked for stays.
   */
  async reload({ text, signal }: ReloadOptions = {}): Promise<void> {
    if (this.disposed) throw disposedError("effect");
    if (text !== undefined) this.#request.text = toBytes(text).slice();
    const turn = ++this.#reloads;
    const loaded = await loadWhole({ ...this.#request, signal, again: true });
    if (this.#disposed || turn < this.#shownReload) {
      c().effect_release(loaded.pointer);
      return;
    }
    const old = this.#loaded.pointer;
    const errors: unknown[] = [];
    this.#shownReload = turn;
    this.#loaded = loaded;
    for (const player of players) {
      try {
        player.replace(this, old, loaded.pointer);
      } catch (error) {
        errors.push(error);
      }
    }
    c().effect_release(old);
    this.tell("reload", this, errors);
    if (errors.length) throw errors[0];
  }

  /** Its instances play on, and its memory is freed with the last of them. */
  dispose(): void {
    if (this.#disposed) return;
    c().effect_release(this.#loaded.pointer);
    this.#disposed = true;
    const errors: unknown[] = [];
    this.tell("dispose", this, errors);
    if (errors.length) throw errors[0];
  }
}

/** @internal */
export function pointerOf(effect: Effect): number {
  if (effect instanceof Effect) return effect.pointer;
  throw new TypeError("mote: that is not an effect; give what `await loadEffect(url)` gives");
}

/**
 * Loads an effect and all that it extends and names. `location` is a URL, which may be relative to
 * the page; under Node it may be a path. A file with errors gives a `LoadError`.
 */
export async function loadEffect(
  location: string | URL,
  options: LoadOptions = {},
): Promise<Effect> {
  if (typeof location !== "string" && !(location instanceof URL)) {
    throw new TypeError(
      'mote: loadEffect needs a URL; under Vite, import it from "NAME.json?mote"',
    );
  }
  const request = {
    origin: originOf(location, options),
    text: options.text === undefined ? undefined : toBytes(options.text).slice(),
    stage: options.stage ?? false,
    signal: undefined,
    again: false,
  };
  const watcher = request.origin.url && hot.moteWatcher;
  try {
    const effect = new Effect(request, await loadWhole({ ...request, signal: options.signal }));
    watcher?.loaded(effect);
    return effect;
  } catch (error) {
    if (error instanceof LoadError) watcher?.failed(error, options.retry, options.signal);
    throw error;
  }
}
