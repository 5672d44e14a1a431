// How the thread that runs the C calls on the main thread, and waits for the answer.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { codeOf, failure } from "./memory.js";

/** What only the main thread can do. A path is its bytes, one to a character. */
export interface Services {
  catchInterrupts(): void;
  setUnfinished(path: string, unfinished: boolean): void;
  /** It makes the file itself, so that none can appear after an interrupt has cleared up. */
  create(path: string, mode: number): number;
  /** Raises Flag.Input once there is something to take. */
  awaitInput(): void;
  /** Empty at the end of the input. */
  takeInput(): Uint8Array;
  writeToTerminal(descriptor: number, bytes: Uint8Array): Promise<void>;
  endBy(signal: NodeJS.Signals): void;
}

export const Flag = { Answered: 0, Input: 1, Interrupted: 2 } as const;
export type Flag = (typeof Flag)[keyof typeof Flag];

/** What each thread holds. */
export interface Ends {
  port: MessagePort;
  flags: Int32Array;
}

type Call = [keyof Services, ...unknown[]];
type Answer = { value: unknown } | { code: string };

export function setFlag(flags: Int32Array, flag: Flag, raised: boolean): void {
  Atomics.store(flags, flag, Number(raised));
  Atomics.notify(flags, flag);
}

/** Gives whether it was raised within that time. */
export function awaitFlag(flags: Int32Array, flag: Flag, seconds: number): boolean {
  if (seconds > 0) Atomics.wait(flags, flag, 0, seconds * 1000);
  return Atomics.load(flags, flag) !== 0;
}

/** For the main thread. Gives the other thread's end. */
export function serve(start: (flags: Int32Array) => Services): Ends {
  const { port1, port2 } = new MessageChannel();
  const flags = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Flag).length));
  const services = start(flags) as unknown as Record<string, (...given: unknown[]) => unknown>;
  const answer = async ([name, ...given]: Call) => {
    try {
      port1.postMessage({ value: await services[name]?.(...given) });
    } catch (error) {
      port1.postMessage({ code: codeOf(error) ?? "EIO" });
    }
    setFlag(flags, Flag.Answered, true);
  };
  port1.on("message", (call: Call) => void answer(call));
  return { port: port2, flags };
}

export function call<Name extends keyof Services>(
  { port, flags }: Ends,
  name: Name,
  ...given: Parameters<Services[Name]>
): Awaited<ReturnType<Services[Name]>> {
  Atomics.store(flags, Flag.Answered, 0);
  port.postMessage([name, ...given]);
  while (!awaitFlag(flags, Flag.Answered, Infinity));
  const answer = receiveMessageOnPort(port)?.message as Answer;
  if ("code" in answer) throw failure(answer.code);
  return answer.value as Awaited<ReturnType<Services[Name]>>;
}
