export type Bytes = Uint8Array<ArrayBuffer>;

/** A file's contents, or `undefined` where there is no such file. */
export type Contents = Bytes | undefined;

/** Files by their names within one folder. */
export type Tree = Map<string, Bytes>;

export const MEGABYTE = 1024 * 1024;

export function same(a: Contents, b: Contents): boolean {
  if (a === b) return true;
  if (!a || a.length !== b?.length) return false;
  return a.every((byte, i) => byte === b[i]);
}
