// How objects cross to and from the C, whose side is runtime/exchange.h. The C names each member
// that it takes or puts, so nothing here knows the layout of a struct.
import { heap, textAt, toBytes } from "./memory.js";
import { checkShapes, partsOf } from "./shapes.js";

type Members = Record<string, unknown>;
type Callback = (question: never) => object | boolean | null | undefined;

let inputs: Members = {};
let outputs: (Members | unknown[])[] = [];

// Keys are literals, so each is decoded once.
const keys = new Map<number, string>();
const callbacks = new Map<number, Callback>();
let lastCallback = 0;
let thrown: { error: unknown } | undefined;

function keyAt(pointer: number): string {
  let key = keys.get(pointer);
  if (key === undefined) keys.set(pointer, (key = textAt(pointer)));
  return key;
}

function put(key: number, value: unknown): void {
  const output = outputs[outputs.length - 1];
  if (Array.isArray(output)) output.push(value);
  else if (output) output[keyAt(key)] = value;
}

function open(key: number, output: Members | unknown[]): void {
  put(key, output);
  outputs.push(output);
}

function bytesOf(key: number): Uint8Array | undefined {
  const value = inputs[keyAt(key)];
  return typeof value === "string" || value instanceof Uint8Array ? toBytes(value) : undefined;
}

export const exchangeImports = {
  put_number: put,
  put_handle: put,
  put_flag: (key: number, value: number) => {
    put(key, value !== 0);
  },
  put_text: (key: number, text: number) => {
    put(key, text ? textAt(text) : undefined);
  },
  put_xyz: (key: number, x: number, y: number, z: number) => {
    put(key, { x, y, z });
  },
  put_floats: (key: number, at: number, count: number) => {
    put(key, Array.from(heap().floats.subarray(at >> 2, (at >> 2) + count)));
  },
  put_bytes: (key: number, at: number, size: number) => {
    put(key, heap().bytes.slice(at, at + size));
  },
  open_object: (key: number) => open(key, {}),
  open_list: (key: number) => open(key, []),
  close: () => void outputs.pop(),
  open_question: () => void outputs.push({}),

  take_number: (key: number, fallback: number) => Number(inputs[keyAt(key)] ?? fallback),
  take_floats: (key: number, at: number, most: number) => {
    const parts = partsOf(inputs[keyAt(key)]);
    const { floats } = heap();
    for (let i = 0; i < parts.length && i < most; i++) floats[(at >> 2) + i] = Number(parts[i]);
    return parts.length;
  },
  take_size: (key: number) => Math.min(bytesOf(key)?.length ?? -1, 2 ** 31 - 1),
  take_bytes: (key: number, at: number, size: number) => {
    heap().bytes.set(bytesOf(key)?.subarray(0, size) ?? [], at);
  },

  // An exception must not unwind the simulation, so it waits until the C has returned.
  ask: (callback: number) => {
    const question = outputs.pop();
    try {
      const answer = thrown ? undefined : callbacks.get(callback)?.(question as never);
      inputs = answer && typeof answer === "object" ? (answer as Members) : {};
      checkShapes(inputs);
      return Boolean(answer);
    } catch (error) {
      thrown = { error };
      inputs = {};
      return false;
    }
  },
};

/** Runs `call` with `input` for the C to take from, and gives all that it put. */
export function exchange<Output = unknown>(input: object, call: () => unknown): Output {
  checkShapes(input);
  const [outerInputs, outerOutputs] = [inputs, outputs];
  const output = {};
  inputs = input as Members;
  outputs = [output];
  try {
    call();
  } finally {
    inputs = outerInputs;
    outputs = outerOutputs;
  }
  return output as Output;
}

/** Runs `call` with `input` for the C to take from, and gives what it returns. */
export function send<Result>(input: object, call: () => Result): Result {
  let result: Result | undefined;
  exchange(input, () => (result = call()));
  return result as Result;
}

/** A number by which the C can ask `callback`, until it is forgotten; 0 for none. */
export function remember(callback: Callback | undefined): number {
  if (!callback) return 0;
  callbacks.set(++lastCallback, callback);
  return lastCallback;
}

export function forget(callback: number): void {
  callbacks.delete(callback);
}

export function rethrowFromCallback(): void {
  const pending = thrown;
  thrown = undefined;
  if (pending) throw pending.error;
}

/** The place of `name` in `names`, which is its value in the C's enum. */
export function choose<Name>(what: string, names: readonly Name[], name: Name): number {
  const index = names.indexOf(name);
  if (index < 0) {
    throw new RangeError(
      `mote: there is no ${what} "${String(name)}"; the choices are: ${names.join(", ") || "none"}`,
    );
  }
  return index;
}
