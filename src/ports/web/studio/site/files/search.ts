/** Finds the effects and assets in a folder of any size, nearest first. */
import { MEGABYTE } from "./bytes.js";
import { isAsset, isEffect, isSafe } from "./paths.js";

export const MOST_ENTRIES = 20_000;
const MOST_FILES = 1000;
const MOST_EFFECT_BYTES = 16 * MEGABYTE;
const MOST_ASSET_BYTES = 64 * MEGABYTE;
const LARGEST_EFFECT = 8 * MEGABYTE;

/** As `mote check` passes over them. */
export const PASSED_OVER =
  /^(\.(?!mote\.json$).*|__MACOSX|node_modules|bower_components|jspm_packages|PackageCache|site-packages|Pods|vcpkg_installed|_deps|vendor|(third|3rd)[-_]?party)$/i;

/** A file or a folder, whichever of the browser's interfaces it came through. */
export type Entry = { name: string } & (
  { file(): Promise<File> } | { entries(): AsyncIterable<Entry> | Iterable<Entry> }
);

export interface Found {
  files: Map<string, File>;
  /** False if a limit left an effect out, or may have. */
  allEffects: boolean;
  allAssets: boolean;
}

export async function search(top: AsyncIterable<Entry> | Iterable<Entry>): Promise<Found> {
  const files = new Map<string, File>();
  const effects = {
    files: MOST_FILES,
    bytes: MOST_EFFECT_BYTES,
    largest: LARGEST_EFFECT,
    all: true,
  };
  const assets = { files: MOST_FILES, bytes: MOST_ASSET_BYTES, largest: Infinity, all: true };
  const folders = [{ prefix: "", entries: () => top }];
  let visited = 0;

  const consider = async (name: string, open: () => Promise<File>) => {
    const room = isEffect(name) ? effects : assets;
    const file = room.files > 0 ? await open().catch(() => undefined) : undefined;
    if (file && file.size > room.largest) return;
    if (file && file.size <= room.bytes) {
      files.set(name, file);
      room.files--;
      room.bytes -= file.size;
    } else room.all = false;
  };

  for (const { prefix, entries } of folders) {
    try {
      for await (const entry of entries()) {
        if (++visited > MOST_ENTRIES) return { files, allEffects: false, allAssets: false };
        const name = prefix + entry.name;
        if (!isSafe(name) || entry.name.split("/").some((part) => PASSED_OVER.test(part))) continue;
        if ("entries" in entry)
          folders.push({ prefix: `${name}/`, entries: () => entry.entries() });
        else if (isEffect(name) || isAsset(name)) await consider(name, () => entry.file());
      }
    } catch (error) {
      if (!prefix) throw error;
      effects.all = assets.all = false;
    }
  }
  return { files, allEffects: effects.all, allAssets: assets.all };
}
