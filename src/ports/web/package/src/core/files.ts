// Where a load's files come from: the network, the disk under Node, or the caller.
import { carriedBy } from "./carried.js";
import { toBytes } from "./memory.js";

export type FileContents = string | ArrayBuffer | ArrayBufferView;

/** Gives a file, or nothing if there is no such file. What it throws becomes a diagnostic. */
export type FileReader = (
  path: string,
  signal: AbortSignal | undefined,
) => FileContents | null | undefined | Promise<FileContents | null | undefined>;

export interface Unreadable {
  missing: boolean;
  message: string;
}

export type FileResult = Uint8Array | Unreadable;

/** An effect's file, and the way to those round it. Paths use "/" and have no URL escapes. */
export interface Origin {
  path: string;
  url?: URL;
  read(path: string, signal: AbortSignal | undefined, again: boolean): Promise<FileResult>;
}

export const MISSING: Unreadable = { missing: true, message: "there is no such file" };

// What is used of Node, which is asked for in a way that bundlers leave alone.
interface NodeProcess {
  platform: string;
  getBuiltinModule(name: "node:url"): { fileURLToPath(url: URL): string };
  getBuiltinModule(name: "node:fs/promises"): {
    readFile(path: string): Promise<Uint8Array>;
    stat(path: string): Promise<{ isFile(): boolean; isDirectory(): boolean }>;
  };
}

const host = globalThis as {
  process?: Partial<NodeProcess>;
  document?: { baseURI: string };
  location?: { href: string };
};

function failure(error: unknown): Unreadable {
  return { missing: false, message: error instanceof Error ? error.message : String(error) };
}

function diskOrigin(node: NodeProcess, location: string | URL): Origin {
  const disk = node.getBuiltinModule("node:fs/promises");
  const name =
    location instanceof URL ? node.getBuiltinModule("node:url").fileURLToPath(location) : location;
  return {
    path: node.platform === "win32" ? name.replaceAll("\\", "/") : name,
    async read(path) {
      try {
        const facts = await disk.stat(path);
        if (facts.isFile()) return toBytes(await disk.readFile(path));
        return failure(facts.isDirectory() ? "it is a folder" : "it is not a regular file");
      } catch (error) {
        const { code } = error as { code?: string };
        return code === "ENOENT" || code === "ENOTDIR" ? MISSING : failure(error);
      }
    },
  };
}

// A "%" that starts no escape stands for itself, as it does in a browser's address bar.
export function unescaped(pathname: string): string {
  return pathname.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))),
  );
}

// The server of a single-page app answers any unknown path with its index.html.
function isPage(response: Response, bytes: Uint8Array): boolean {
  return (
    (response.headers.get("content-type") ?? "").startsWith("text/html") &&
    /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 1024)))
  );
}

function networkOrigin(url: URL, base: string | undefined, fetcher: typeof fetch): Origin {
  // A data: or blob: URL is in no folder, so what it names is looked for beside the page.
  const hasFolder = url.pathname.startsWith("/");
  const place = hasFolder ? url : new URL("effect.json", base ?? "file:///");
  const carried = carriedBy(url);
  const ownPath = carried?.path ?? unescaped(place.pathname);
  const urlOf = (path: string) => {
    const moved = carried?.urls.get(path);
    if (moved) return new URL(moved, place);
    const other = new URL(place);
    other.search = other.hash = "";
    // Some servers do not undo the escapes of "@", "+" or ",", which need none.
    other.pathname = encodeURI(path);
    return other;
  };
  return {
    path: ownPath,
    url,
    async read(path, signal, again) {
      try {
        const response = await fetcher((path === ownPath ? url : urlOf(path)).href, {
          signal: signal ?? null,
          cache: again ? "no-cache" : "default",
        });
        const bytes = new Uint8Array(await response.arrayBuffer());
        if (response.ok) return isPage(response, bytes) ? MISSING : bytes;
        return response.status === 404 || response.status === 410
          ? MISSING
          : failure(`the server answered with status ${String(response.status)}`);
      } catch (error) {
        return failure(error);
      }
    },
  };
}

function customOrigin(location: string | URL, reader: FileReader): Origin {
  return {
    path: location instanceof URL ? unescaped(location.pathname) : location,
    async read(path, signal) {
      try {
        const contents = await reader(path, signal);
        return contents === null || contents === undefined ? MISSING : toBytes(contents);
      } catch (error) {
        return failure(error);
      }
    },
  };
}

export function originOf(
  location: string | URL,
  options: { read?: FileReader | undefined; fetch?: typeof fetch | undefined } = {},
): Origin {
  if (options.read) return customOrigin(location, options.read);
  const base = host.document?.baseURI ?? host.location?.href;
  const isUrl = location instanceof URL || /^(https?|file|data|blob):/i.test(location);
  const url = new URL(location, isUrl ? undefined : (base ?? "file:///"));
  if (url.protocol === "file:" && host.process?.getBuiltinModule && !options.fetch) {
    return diskOrigin(host.process as NodeProcess, isUrl || base ? url : location);
  }
  return networkOrigin(url, base, options.fetch ?? fetch);
}

export async function readWasm(location: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const origin = originOf(location);
  const result = await origin.read(origin.path, undefined, false);
  if (result instanceof Uint8Array) return result as Uint8Array<ArrayBuffer>;
  throw new Error(
    `mote: cannot read ${String(origin.url ?? origin.path)}: ${result.message}. ` +
      "If a bundler has left it behind, use the plugin mote-fx/vite, or init({ wasm })",
  );
}
