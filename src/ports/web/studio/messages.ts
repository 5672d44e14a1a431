// What passes between the page and the C side, as JSON.

export interface Modifiers {
  control: boolean;
  shift: boolean;
}

/** For window_web.c. Places are CSS pixels from the canvas's top left. */
export type Input =
  | { kind: "size"; width: number; height: number; scale: number; cssWidth: number }
  | { kind: "move"; x: number; y: number }
  | ({
      kind: "button";
      code: number;
      pressed: boolean;
      x: number;
      y: number;
      time: number;
    } & Modifiers)
  | { kind: "wheel"; y: number }
  | ({ kind: "key"; pressed: boolean; name: string; place: string; repeat: boolean } & Modifiers)
  | { kind: "character"; code: number }
  | { kind: "clipboard"; text: string }
  | { kind: "blur" | "used" };

/** For studio_web.c. */
export type Order =
  | Input
  | { kind: "start"; folder: string; probe: string; narrow: boolean }
  | { kind: "open"; path: string; time?: number; paused?: boolean }
  | { kind: "show"; path: string };

/** For errands.c. */
export type Errand = { kind: "lsp"; text: string } | { kind: "needs"; path: string };

/** From any thread. */
export type News =
  | { kind: "listening" | "started" }
  | { kind: "failure" | "copy" | "lsp"; text: string }
  | { kind: "open"; path: string }
  | { kind: "needs"; paths: string[] }
  | { kind: "spawn"; child: number; words: string[] }
  | { kind: "kill"; child: number }
  | { kind: "limit"; seconds: number };

export type Bytes = Uint8Array<ArrayBuffer>;

/** For child.ts, which answers with these. */
export interface Job {
  base: string;
  compiled: WebAssembly.Module;
  files: [string, Bytes][];
  words: string[];
}

export type JobNews =
  | { kind: "printed"; bytes: number[] }
  | { kind: "limit"; seconds: number }
  | { kind: "ended"; code: number; written: [string, Bytes][] };
