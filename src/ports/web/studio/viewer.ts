// What a page sees of the viewer: the C program of `mote view`, on a canvas, with a file system in
// memory. The page must be cross-origin isolated, since the viewer runs on threads.
import { unzipSync } from "fflate";
import { Children } from "./children.js";
import { download } from "./download.js";
import { DOWNLOADS, Files, LIBRARY } from "./files.js";
import { followInput } from "./input.js";
import type { Bytes, Errand, News, Order } from "./messages.js";
import { instantiate } from "./module.js";

export { LIBRARY };
/** The user's own folder. It is listed, new files in it are noticed, and new effects go there. */
export const WORK = "/work";

/** CSS pixels, under which the side panels start narrower. */
const NARROW = 1000;
const PROBE = "/tmp/probe";
/** What mote and Emscripten print when the program has stopped. */
const FATAL = /^(mote: error: |Aborted|worker sent an error)/;

export interface ExportedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ViewerOptions {
  /** The page gives it a size with CSS. It takes keys only while it has the focus. */
  canvas: HTMLCanvasElement;
  /** The folder with mote-viewer.* and mote-child.js, ending in "/". */
  base: string | URL;
  /** Makes `probe` work, at a cost in each frame. */
  probe?: boolean;
  /** Bytes of the download. */
  onProgress?: (loaded: number, total: number) => void;
  /** Another file is open, whether the page or the user chose it. */
  onOpen?: (path: string) => void;
  /** The viewer has saved a file. The page's own writes are not reported. */
  onWrite?: (path: string, bytes: Uint8Array<ArrayBuffer>) => void;
  /** A screenshot or an export, to download: one file, a sheet and its atlas, or a sequence. */
  onExport?: (files: ExportedFile[]) => void;
  /** The viewer has stopped for good, as when memory runs out. Its files can still be read. */
  onFailure?: (message: string) => void;
}

/** Carries messages of the Language Server Protocol, as JSON with no header. */
export interface LanguageServer {
  send(message: string): void;
  subscribe(handler: (message: string) => void): void;
  unsubscribe(handler: (message: string) => void): void;
}

/** Paths are absolute. The calls on files take effect at once, and throw if they cannot. */
export interface Viewer {
  /** Makes the folders on the way. Whatever uses the file reloads, as after a save. */
  write(path: string, contents: string | Uint8Array): void;
  /** Undefined if there is no such file. */
  read(path: string): Uint8Array<ArrayBuffer> | undefined;
  /** The paths of all the files in a folder and those below it, sorted. */
  list(folder: string): string[];
  /** A file, or a folder with all that is in it. WORK is only emptied. It need not exist. */
  remove(path: string): void;
  /** Adds a file or folder to the viewer's list, which notices what comes and goes in it. */
  show(path: string): void;
  /** Every file that loading this one reads or tries to read, itself included. None for other JSON. */
  needs(path: string): Promise<string[]>;
  /** Nothing is open until this is called, or the user picks an effect. */
  open(path: string, options?: { time?: number; paused?: boolean }): void;
  /** `mote lsp` on these files, whose URIs are like file:///work/fire.json. It starts when used. */
  readonly languageServer: LanguageServer;
  /** The last frame as MOTE_VIEW_PROBE has it. A control is "[name]": "x y width height". */
  probe(): Record<string, string>;
}

function readProbe(files: Files): Record<string, string> {
  const lines = new TextDecoder()
    .decode(files.read(PROBE))
    .matchAll(/^(\[.*\](?= \S+ \S+ \S+ \S+$)|.*?(?=:)):? (.*)$/gm);
  return Object.fromEntries(Array.from(lines, ([, name = "", value = ""]) => [name, value]));
}

function exported(written: [string, Bytes][]): ExportedFile[] {
  return written.map(([path, bytes]) => ({ name: path.slice(path.lastIndexOf("/") + 1), bytes }));
}

/** The page is told later, so that what it does cannot hold up or break one of the threads. */
function reportSaves(files: Files, options: ViewerOptions): void {
  files.onSave((path) => {
    const bytes = path === PROBE ? undefined : files.read(path);
    if (bytes && path.startsWith(`${DOWNLOADS}/`)) {
      files.write(path, ""); // it stays, so that the next screenshot gets the next number
      queueMicrotask(() => options.onExport?.(exported([[path, bytes]])));
    } else if (bytes) {
      queueMicrotask(() => options.onWrite?.(path, bytes));
    }
  });
}

/** Resolves once the files can be used. It rejects with a sentence for the user. */
export async function startViewer(options: ViewerOptions): Promise<Viewer> {
  const base = new URL(options.base, location.href).href;
  const { compiled, zip } = await download(base, options.onProgress);
  const editors = new Set<(message: string) => void>();
  const askers: ((paths: string[]) => void)[] = [];
  let stopped = false;
  let onStarted: () => void;
  let onFailure: ((message: string) => void) | undefined;

  const receive = (news: News) => {
    switch (news.kind) {
      case "listening":
        followInput(options.canvas, order);
        order({
          kind: "start",
          folder: WORK,
          probe: options.probe ? PROBE : "",
          narrow: options.canvas.clientWidth < NARROW,
        });
        break;
      case "started":
        onStarted();
        break;
      case "failure":
        if (!stopped) {
          stopped = true;
          onFailure?.(news.text);
        }
        break;
      case "open":
        options.onOpen?.(news.path);
        break;
      case "copy":
        // If the browser refuses, the viewer's own Paste still has the text.
        navigator.clipboard.writeText(news.text).catch(() => undefined);
        break;
      case "lsp":
        for (const editor of editors) {
          editor(news.text);
        }
        break;
      case "needs":
        askers.shift()?.(news.paths);
        break;
      case "spawn":
        children.spawn(news.child, news.words);
        break;
      case "kill":
        children.end(news.child);
        break;
      case "limit": // only a child says this
    }
  };
  const program = await instantiate(base, compiled, {
    canvas: options.canvas,
    onMessage: (news) => {
      queueMicrotask(() => {
        receive(news);
      });
    },
    // The rest of what it prints is diagnostics, which the language server gives the page.
    printErr: (line) => {
      if (FATAL.test(line)) {
        receive({ kind: "failure", text: `The viewer has stopped (${line}).` });
      }
    },
  });
  // What the threads ask of this one runs from the event loop, where nothing would catch a trap.
  const noteTrap = (error: unknown) => {
    if (error instanceof WebAssembly.RuntimeError) {
      receive({ kind: "failure", text: `The viewer has stopped (${error.message}).` });
    }
  };
  addEventListener("error", (event) => {
    noteTrap(event.error);
  });
  addEventListener("unhandledrejection", (event) => {
    noteTrap(event.reason);
  });
  const order = (message: Order) => {
    if (!stopped) {
      program._mote_studio_post(program.stringToNewUTF8(JSON.stringify(message)));
    }
  };
  const errand = (message: Errand) => {
    program._mote_errands_post(program.stringToNewUTF8(JSON.stringify(message)));
  };

  const files = new Files(program.FS);
  files.prepare();
  files.makeFolder(WORK);
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    if (!name.endsWith("/")) {
      files.write(`/${name}`, bytes);
    }
  }
  reportSaves(files, options);
  const children = new Children(program, files, { base, compiled }, (written) => {
    options.onExport?.(exported(written));
  });

  await new Promise<void>((resolve, reject) => {
    onStarted = resolve;
    onFailure = (message) => {
      reject(new Error(message));
    };
    if (!program._mote_studio_launch()) {
      onFailure("This browser cannot draw from a thread, which the viewer needs.");
    }
  });
  onFailure = options.onFailure;
  for (const path of [WORK, `${LIBRARY}/effects`, `${LIBRARY}/presets`]) {
    order({ kind: "show", path });
  }

  return {
    write: files.write.bind(files),
    read: files.read.bind(files),
    list: (folder) => files.list(folder).sort(),
    remove(path) {
      files.remove(path);
      files.makeFolder(WORK);
    },
    show(path) {
      order({ kind: "show", path });
    },
    needs: (path) =>
      new Promise((resolve) => {
        askers.push(resolve);
        errand({ kind: "needs", path });
      }),
    open(path, how) {
      order({ kind: "open", path, ...how });
    },
    languageServer: {
      send(text) {
        errand({ kind: "lsp", text });
      },
      subscribe: (handler) => editors.add(handler),
      unsubscribe: (handler) => editors.delete(handler),
    },
    probe: () => readProbe(files),
  };
}
