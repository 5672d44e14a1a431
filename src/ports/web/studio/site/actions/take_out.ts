/** Downloads, and the files that travel with an effect. */
import { zipSync } from "fflate";
import { type ExportedFile, LIBRARY } from "../../viewer.js";
import type { Bytes, Tree } from "../files/bytes.js";
import { areaOf, baseName, commonFolder, isSafe, relative, stem } from "../files/paths.js";
import { make } from "../page/elements.js";
import { notify } from "../page/notices.js";
import type { Studio } from "../studio.js";

const DOWNLOAD_STARTS_WITHIN = 60_000;

function download(name: string, bytes: Bytes): void {
  const link = make("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, DOWNLOAD_STARTS_WITHIN);
}

/** The open effect and then all that it needs, laid out so that their paths still hold. */
export async function gather(studio: Studio): Promise<Tree> {
  const needed = await studio.inUse();
  const area = areaOf(needed[0] ?? "");
  // An effect from a link must not be able to name files on the user's disk, and so have them sent on.
  const mayTravel = (path: string) =>
    [area, LIBRARY].includes(areaOf(path)) && isSafe(path.slice(1));
  const files = needed.flatMap((path, index) => {
    const bytes = mayTravel(path) ? studio.workspace.read(path) : undefined;
    if (!bytes && index === 0)
      throw new Error(`${baseName(path)} is not there, or has a name that cannot travel.`);
    return bytes ? [{ path, bytes }] : [];
  });
  const absent = needed.filter((path) => !files.some((file) => file.path === path)).map(baseName);
  const warning = absent.length
    ? `Left out, as missing or out of reach: ${absent.slice(0, 5).join(", ")}.`
    : studio.hasErrors && "The effect has errors, so some files that it needs may be left out.";
  if (warning) notify({ kind: "warning", topic: "left out", text: warning });
  const top = commonFolder(files.map(({ path }) => path));
  return new Map(files.map(({ path, bytes }) => [relative(top, path), bytes]));
}

export function downloadFile({ workspace, path }: Studio): void {
  const bytes = workspace.read(path);
  if (!bytes) throw new Error(`${baseName(path)} is not there.`);
  download(baseName(path), bytes);
}

export async function downloadZip(studio: Studio): Promise<void> {
  download(`${stem(studio.path)}.zip`, zipSync(Object.fromEntries(await gather(studio))));
}

/** A browser lets a page start one download unasked, so several files go as a zip. */
export function downloadExport(files: ExportedFile[]): void {
  const [first, second] = files;
  if (!first) return;
  if (!second) download(first.name, first.bytes);
  else
    download(
      `${stem(first.name).replace(/_0000$/, "")}.zip`,
      zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: 0 }),
    );
}
