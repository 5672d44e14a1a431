// The module that Emscripten links, and how to start one.
import type { Bytes, News } from "./messages.js";

export interface FileSystem {
  analyzePath(path: string): { exists: boolean; path: string };
  chdir(path: string): void;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readFile(path: string): Bytes;
  readdir(path: string): string[];
  rename: (from: string, to: string) => void;
  rmdir(path: string): void;
  stat(path: string): { mode: number };
  symlink(target: string, path: string): void;
  unlink(path: string): void;
  writeFile(path: string, contents: string | Uint8Array): void;
}

export interface Program {
  FS: FileSystem;
  callMain(words: string[]): number;
  stringToNewUTF8(text: string): number;
  _mote_studio_launch(): number;
  _mote_studio_post(text: number): void;
  _mote_errands_post(text: number): void;
  _mote_child_print(child: number, byte: number): void;
  _mote_child_end(child: number, code: number): void;
}

interface Settings {
  onMessage(news: News): void;
  canvas?: HTMLCanvasElement;
  printErr(line: string): void;
  stdout?(byte: number): void;
  stderr?(byte: number): void;
}

type Receiver = (instance: WebAssembly.Instance, compiled: WebAssembly.Module) => void;

/** It is imported at run time because its threads load the same file, by its own address. */
export async function instantiate(
  base: string,
  compiled: WebAssembly.Module,
  settings: Settings,
): Promise<Program> {
  const script = (await import(new URL("mote-viewer.js", base).href)) as {
    default: (settings: object) => Promise<Program>;
  };
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: Receiver) => {
      WebAssembly.instantiate(compiled, imports).then((instance) => {
        receive(instance, compiled);
      }, reject);
    };
    script.default({ ...settings, instantiateWasm }).then(resolve, reject);
  });
}
