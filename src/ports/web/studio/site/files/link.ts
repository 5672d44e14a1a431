/**
 * An effect as the fragment of a link: `#effect=` and, in base64url, a gzip of a line of JSON
 * followed by the files' bytes. The line lists each file, the effect first, as `[name, size]`, or
 * as `[name, name in the library]` for one that every studio has.
 */
import type { Bytes, Contents, Tree } from "./bytes.js";
import { isAsset, isEffect, isInside, isSafe } from "./paths.js";

export const PREFIX = "#effect=";
const LONGEST_FRAGMENT = 8000;
const MOST_BYTES = 256 * 1024;
const MOST_FILES = 64;
const LIMITS = "8,000 characters, which unpack to at most 256 KB in 64 files";

type Row = [name: string, sizeOrShipped: number | string];

/** Its message is for the user. */
export class LinkError extends Error {}

export async function writeLink(
  tree: Tree,
  shippedAs: (bytes: Bytes) => string | undefined,
): Promise<string> {
  const rows: Row[] = [];
  const parts: Bytes[] = [];
  for (const [name, bytes] of tree) {
    const shipped = shippedAs(bytes);
    rows.push([name, shipped ?? bytes.length]);
    if (!shipped) parts.push(bytes);
  }
  if (!areNamesSound(rows))
    throw new LinkError("A link cannot carry the names of this effect's files.");
  const tooLarge = new LinkError(`This effect is too large for a link, which holds ${LIMITS}.`);
  const plain = new Blob([`${JSON.stringify(rows)}\n`, ...parts]);
  if (plain.size > MOST_BYTES || rows.length > MOST_FILES) throw tooLarge;
  const packed = await new Response(
    plain.stream().pipeThrough(new CompressionStream("gzip")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > LONGEST_FRAGMENT) throw tooLarge;
  return PREFIX + text;
}

export async function readLink(
  fragment: string,
  shipped: (name: string) => Contents,
): Promise<Tree> {
  const damaged = new LinkError("This link is damaged or was cut short, so it cannot be opened.");
  try {
    const plain = await unpack(fragment.slice(PREFIX.length));
    let at = plain.indexOf(0x0a) + 1;
    const rows: unknown = JSON.parse(new TextDecoder().decode(plain.subarray(0, at)));
    if (!Array.isArray(rows) || !rows.every(isRow)) throw damaged;
    if (rows.length > MOST_FILES) throw tooLargeToOpen();
    if (!areNamesSound(rows)) throw damaged;
    const tree: Tree = new Map();
    for (const [name, source] of rows) {
      const bytes = typeof source === "string" ? shipped(source) : plain.slice(at, (at += source));
      if (!bytes) throw new LinkError("This link needs a file that this studio's library lacks.");
      tree.set(name, bytes);
    }
    if (at !== plain.length) throw damaged;
    return tree;
  } catch (error) {
    throw error instanceof LinkError ? error : damaged;
  }
}

const tooLargeToOpen = () =>
  new LinkError(`This link is too large to open. A link holds ${LIMITS}.`);

async function unpack(text: string): Promise<Bytes> {
  if (text.length > LONGEST_FRAGMENT) throw tooLargeToOpen();
  const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
    c.charCodeAt(0),
  );
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const plain = new Uint8Array(MOST_BYTES);
  for (let size = 0; ;) {
    const { value } = await reader.read();
    if (!value) return plain.subarray(0, size);
    if (size + value.length > MOST_BYTES) throw tooLargeToOpen();
    plain.set(value, size);
    size += value.length;
  }
}

function isRow(row: unknown): row is Row {
  if (!Array.isArray(row)) return false;
  const [name, source] = row as unknown[];
  const isSize = typeof source === "number" && Number.isSafeInteger(source) && source >= 0;
  return typeof name === "string" && (isSize || typeof source === "string");
}

function areNamesSound(rows: Row[]): boolean {
  const names = rows.map(([name]) => name);
  const isSound = (name: string, i: number) =>
    isSafe(name) &&
    (isEffect(name) || isAsset(name)) &&
    names.indexOf(name) === i &&
    !names.some((other) => isInside(name, other));
  return isEffect(names[0] ?? "") && names.every(isSound);
}
