/** Takes in what is dropped on the page, or picked. */
import { same, type Tree } from "../files/bytes.js";
import { readIncoming } from "../files/incoming.js";
import {
  areaOf,
  baseName,
  commonFolder,
  isEffect,
  isSafe,
  numbered,
  parent,
  relative,
  stem,
} from "../files/paths.js";
import type { Entry } from "../files/search.js";
import { notify } from "../page/notices.js";
import type { Studio } from "../studio.js";

export async function bringIn(studio: Studio, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const { tree, whole } = await readIncoming(entries);
  if (!whole)
    notify({
      kind: "warning",
      text: "That was too much to take in whole, so some files were left out.",
    });
  if (tree.size === 0)
    throw new Error("There is no effect, texture, model, sound or field in that.");

  const missing = (await studio.inUse()).filter(
    (path) => areaOf(path) === areaOf(studio.path) && !studio.workspace.read(path),
  );
  const placeFor = (name: string) =>
    missing.find((path) => path.endsWith(`/${name}`)) ??
    missing.find((path) => baseName(path) === baseName(name));
  if ([...tree.keys()].every((name) => !isEffect(name) || placeFor(name)))
    addToOpenEffect(studio, tree, placeFor);
  else await addAsFolder(studio, tree, entries[0]?.name ?? "");
}

function addToOpenEffect(
  { workspace, path: open }: Studio,
  tree: Tree,
  placeFor: (name: string) => string | undefined,
): void {
  const added = [...tree].map(([name, bytes]) => {
    for (let number = 1; ; number++) {
      const path = numbered(placeFor(name) ?? `${parent(open)}/${name}`, number);
      const there = workspace.read(path);
      if (!there) workspace.write(path, bytes);
      if (!there || same(there, bytes)) return baseName(path);
    }
  });
  const what = added.length > 3 ? `${String(added.length)} files` : added.join(", ");
  notify({ text: `Added ${what} for ${baseName(open)} to use.` });
}

async function addAsFolder(studio: Studio, tree: Tree, firstName: string): Promise<void> {
  const names = [...tree.keys()];
  const top = commonFolder(names.map((name) => `/${name}`));
  const inside: Tree = new Map(
    [...tree].map(([name, bytes]) => [relative(top, `/${name}`), bytes]),
  );
  const title =
    baseName(top) || stem(/\.zip$/i.test(firstName) ? firstName : (names.find(isEffect) ?? ""));
  const folder = studio.workspace.add(isSafe(title) ? title : "files", inside);
  if (await studio.openAmong([...inside.keys()].map((name) => `${folder}/${name}`))) return;
  // Opening it has the viewer say why it is no effect, and lets it be mended or deleted.
  studio.open(`${folder}/${[...inside.keys()].find(isEffect) ?? ""}`);
}
