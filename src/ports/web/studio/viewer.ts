// What a page sees of the viewer: the C program of `mote view`, on a canvas, with a file system in
// memory. The page must be cross-origin isolated, since the viewer runs on threads.

/** The user's own folder. It is listed, new files in it are noticed, and new effects go there. */
export const WORK = "/work";
/** Holds the shipped `effects` and `presets`. The panels edit these in place, like any others. */
export const LIBRARY = "/library";

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  /** The open file, or one that it extends. */
  path: string;
  /** Both count from 1, as `mote check` prints them. They are 0 if it has no place. */
  line: number;
  column: number;
}

export interface ExportedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ViewerOptions {
  /** The page gives it a size with CSS. It takes keys only while it has the focus. */
  canvas: HTMLCanvasElement;
  /** The folder with mote-viewer.js, mote-viewer.wasm and mote-viewer.zip, ending in "/". */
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
  /** The open file's errors and warnings have changed. */
  onDiagnostics?: (path: string, diagnostics: Diagnostic[]) => void;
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
  /** Nothing is open until this is called, or the user picks an effect. */
  open(path: string, options?: { time?: number; paused?: boolean }): void;
  /** `mote lsp` on these files, whose URIs are like file:///work/fire.json. It starts when used. */
  readonly languageServer: LanguageServer;
  /** The last frame's state and the places of its controls, as MOTE_VIEW_PROBE writes them. */
  probe(): Record<string, string>;
}

/** Resolves once the files can be used. It rejects with a sentence for the user. */
export declare function startViewer(options: ViewerOptions): Promise<Viewer>;
