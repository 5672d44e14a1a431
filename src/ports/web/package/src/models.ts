// Models are read by modules of their own, which are loaded only when an effect names one. Each
// model gets a new instance, so one that crashes its reader harms nothing. The bytes that cross are
// written and read by the C in src/ports/web/models, and are only carried here.

const READERS = ["mote-gltf.wasm", "mote-assimp.wasm"] as const;
export type ReaderName = (typeof READERS)[number];

/** What a module exports so that it can be sent parcels. */
export interface Addressee {
  memory: WebAssembly.Memory;
  mote_parcel_room(size: number): number;
  mote_parcel_answer(question: number): number;
}

// What proxy.c may get in place of a reply's address.
const NO_MEMORY = 0;
const CRASHED = 1;
const NOT_LOADED = 2;

const NOT_SUPPORTED = 52; // WASI's ENOSYS

/** Copies a parcel into another module, and gives its address there. */
function carry(from: Addressee, parcel: number, to: Addressee): number {
  if (!parcel) return NO_MEMORY;
  const size = new DataView(from.memory.buffer).getUint32(parcel >>> 0, true);
  const bytes = new Uint8Array(from.memory.buffer, parcel >>> 0, size);
  const room = to.mote_parcel_room(size) >>> 0;
  if (room) new Uint8Array(to.memory.buffer).set(bytes, room);
  return room;
}

function exchange(from: Addressee, question: number, to: Addressee): number {
  const delivered = carry(from, question, to);
  return delivered && carry(to, to.mote_parcel_answer(delivered), from);
}

/** A reader can ask its proxy for files. Whatever else its C library imports is refused. */
function start(module: WebAssembly.Module, proxy: Addressee): Addressee {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] =
      name === "mote_proxy_ask"
        ? (question: number) => exchange(reader, question, proxy)
        : () => NOT_SUPPORTED;
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const reader = exports as unknown as Addressee & { _initialize(): void };
  reader._initialize();
  return reader;
}

/** Gives the address of the reply to a question of proxy.c, or the number that says why not. */
export function askReader(
  proxy: Addressee,
  reader: number,
  question: number,
  find: (name: ReaderName) => WebAssembly.Module | undefined,
  guard: (name: ReaderName, read: () => number) => number = (_, read) => read(),
): number {
  const name = READERS[reader];
  const module = name && find(name);
  if (!module) return NOT_LOADED;
  let instance: Addressee;
  try {
    instance = start(module, proxy);
  } catch {
    return NO_MEMORY;
  }
  try {
    return guard(name, () => exchange(proxy, question, instance));
  } catch {
    return CRASHED;
  }
}

/** The readers, for a host that cannot wait for one in the middle of a load. */
export class Models {
  readonly #modules = new Map<ReaderName, WebAssembly.Module>();
  readonly #fetches = new Map<ReaderName, Promise<unknown>>();
  readonly #wanted = new Set<ReaderName>();
  #reading: { lackedFiles: number } | undefined;

  /** The import `mote_models_ask` of a module that links `mote_model_proxy`. */
  ask(proxy: Addressee, reader: number, question: number): number {
    this.#reading = { lackedFiles: 0 };
    const reply = askReader(proxy, reader, question, (name) => {
      if (!this.#modules.has(name)) this.#wanted.add(name);
      return this.#modules.get(name);
    });
    this.#reading = undefined;
    return reply;
  }

  /**
   * Call it for each file that a load lacks. A reader that lacks one goes on to guess at other
   * places for it, and those are not worth fetching until the first has been tried.
   */
  isWorthFetching(): boolean {
    return !this.#reading || this.#reading.lackedFiles++ === 0;
  }

  /**
   * Call it straight after a load. It gets the readers that the load lacked, and gives true if the
   * load should be made again. If `compile` fails it rejects, and a later load tries again.
   */
  async fetchWanted(compile: (name: ReaderName) => Promise<WebAssembly.Module>): Promise<boolean> {
    const names = [...this.#wanted];
    this.#wanted.clear();
    await Promise.all(names.map((name) => this.#fetches.get(name) ?? this.#fetch(name, compile)));
    return names.length > 0;
  }

  #fetch(name: ReaderName, compile: (name: ReaderName) => Promise<WebAssembly.Module>) {
    const fetching = compile(name)
      .then((module) => this.#modules.set(name, module))
      .finally(() => this.#fetches.delete(name));
    this.#fetches.set(name, fetching);
    return fetching;
  }
}
