// What the extension and its preview say to each other. A path is that of a URI, with "/".

/** The effect on show. The page saves it, so that it comes back after a window reload. */
export interface Subject {
  uri: string;
  path: string;
  /** It stays when another effect becomes the active file. */
  pinned: boolean;
}

/** With neither of these, there is no such file. */
export interface Contents {
  data?: Uint8Array;
  error?: string;
}

export type ToPage =
  | { type: "show"; subject: Subject }
  /** The answer to "watch". It comes again after each change. */
  | { type: "file"; path: string; contents: Contents };

export type ToHost =
  | { type: "ready" }
  | { type: "pin"; pinned: boolean }
  | { type: "watch"; path: string }
  /** The line and the column count from 1. */
  | { type: "reveal"; path: string; line: number; column: number };
