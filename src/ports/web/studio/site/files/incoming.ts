/** Reads the files, folders and zips that are dropped or picked. */
import { unzipSync } from "fflate";
import { MEGABYTE, type Tree } from "./bytes.js";
import { type Entry, MOST_ENTRIES, search } from "./search.js";

const LARGEST_ZIP = 80 * MEGABYTE;

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncIterable<Entry> {
  const reader = folder.createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (some.length === 0) return;
    yield* some.map(fromEntry);
  }
}

function fromEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isDirectory)
    return { name, entries: () => entriesOf(entry as FileSystemDirectoryEntry) };
  const file = () =>
    new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
  return { name, file };
}

export function fromFile(file: File, name = file.webkitRelativePath || file.name): Entry {
  return { name, file: () => Promise.resolve(file) };
}

/** Call it during the drop event, after which the browser forgets the items. */
export function dropped(transfer: DataTransfer): Entry[] {
  return [...transfer.items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? [fromEntry(entry)] : file ? [fromFile(file)] : [];
  });
}

async function unzip(zip: File): Promise<Entry[]> {
  const tooLarge = new Error(
    `${zip.name} holds more than ${String(LARGEST_ZIP / MEGABYTE)} MB, or too many files.`,
  );
  if (zip.size > LARGEST_ZIP) throw tooLarge;
  let bytes = 0;
  let count = 0;
  try {
    const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
      filter(file) {
        bytes += Math.max(file.size, file.originalSize);
        if (bytes > LARGEST_ZIP || ++count > MOST_ENTRIES) throw tooLarge;
        return true;
      },
    });
    return Object.entries(files).map(([name, data]) => fromFile(new File([data], name), name));
  } catch (error) {
    throw error === tooLarge ? tooLarge : new Error(`${zip.name} is damaged, or is not a zip.`);
  }
}

/** `whole` is false if there was too much to take it all. */
export async function readIncoming(entries: Entry[]): Promise<{ tree: Tree; whole: boolean }> {
  const opened: Entry[][] = [];
  for (const entry of entries) {
    const isZip = "file" in entry && /^[^/]*\.zip$/i.test(entry.name);
    opened.push(isZip ? await unzip(await entry.file()) : [entry]);
  }
  const found = await search(opened.flat());
  const tree: Tree = new Map();
  for (const [name, file] of found.files) tree.set(name, new Uint8Array(await file.arrayBuffer()));
  return { tree, whole: found.allEffects && found.allAssets };
}
