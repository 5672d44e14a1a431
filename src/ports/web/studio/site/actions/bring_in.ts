/** Takes in what is dropped on the page, or picked. */
import { type Bytes, same, type Tree } from "../files/bytes.js";
import { readIncoming } from "../files/incoming.js";
import {
  areaOf,
  baseName,
  commonFolder,
  FOLDER,
  isEffect,
  numbered,
  parent,
  relative,
  stem,
} from "../files/paths.js";
import type { Entry } from "../files/search.js";
import type { Workspace } from "../files/workspace.js";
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

  const used = await filesNearby(studio);
  const missing = used.filter((path) => !studio.workspace.read(path));
  if ([...tree.keys()].every((name) => !isEffect(name) || matchFor(name, missing))) {
    addToOpenEffect(studio, tree, used, missing);
    return;
  }
  await addAsFolder(studio, tree, entries[0]?.name ?? "");
  // Files that were picked one by one have lost their folders.
  if (entries.length > 1) await supplyMissing(studio, tree);
}

/** What the open effect names in its own area, whether or not it is there. */
async function filesNearby(studio: Studio): Promise<string[]> {
  const area = areaOf(studio.path);
  return (await studio.inUse()).filter((path) => areaOf(path) === area);
}

const matchFor = (name: string, paths: string[]) =>
  paths.find((path) => path.endsWith(`/${name}`)) ??
  paths.find((path) => baseName(path) === baseName(name));

/** Each file that is supplied may name more. */
async function supplyMissing(studio: Studio, tree: Tree): Promise<void> {
  const { workspace, path: open } = studio;
  const spare = new Map(tree);
  for (let before = Infinity; spare.size < before;) {
    before = spare.size;
    const missing = (await filesNearby(studio)).filter((path) => !workspace.read(path));
    if (studio.path !== open) return;
    for (const [name, bytes] of spare) {
      const path = matchFor(name, missing);
      if (!path || workspace.read(path)) continue;
      workspace.write(path, bytes);
      spare.delete(name);
    }
  }
}

function addToOpenEffect(
  { workspace, path: open }: Studio,
  tree: Tree,
  used: string[],
  missing: string[],
): void {
  // A shipped file could not be reverted, and one on disk can be saved over there.
  const replaceable = used.filter(
    (path) => !missing.includes(path) && !workspace.shipped(path) && areaOf(path) !== FOLDER,
  );
  const replacements: (() => void)[] = [];
  const added = [...tree].map(([name, bytes]) => {
    const path = freePlace(workspace, matchFor(name, missing) ?? `${parent(open)}/${name}`, bytes);
    const isNew = !workspace.read(path);
    if (isNew) workspace.write(path, bytes);
    const older = matchFor(name, missing) ? undefined : matchFor(name, replaceable);
    if (older && !same(workspace.read(older), bytes)) {
      replacements.push(() => {
        workspace.write(older, bytes);
        if (isNew) workspace.write(path, undefined);
      });
    }
    return baseName(path);
  });
  const what = added.length > 3 ? `${String(added.length)} files` : added.join(", ");
  const label = `Replace the old ${replacements.length > 1 ? "ones" : "one"}`;
  const replace = () => {
    for (const replacement of replacements) replacement();
  };
  notify({
    topic: "added",
    text: `Added ${what} for ${baseName(open)} to use.`,
    actions: replacements.length ? { [label]: replace } : {},
  });
}

/** `wanted`, or else a numbered path, that holds either nothing or these bytes. */
function freePlace(workspace: Workspace, wanted: string, bytes: Bytes): string {
  for (let number = 1; ; number++) {
    const path = numbered(wanted, number);
    if (same(workspace.read(path) ?? bytes, bytes)) return path;
  }
}

async function addAsFolder(studio: Studio, tree: Tree, firstName: string): Promise<void> {
  const names = [...tree.keys()];
  const top = commonFolder(names.map((name) => `/${name}`));
  const inside: Tree = new Map(
    [...tree].map(([name, bytes]) => [relative(top, `/${name}`), bytes]),
  );
  const title =
    baseName(top) || stem(/\.zip$/i.test(firstName) ? firstName : (names.find(isEffect) ?? ""));
  const folder = studio.workspace.add(title, inside);
  if (await studio.openAmong([...inside.keys()].map((name) => `${folder}/${name}`))) return;
  // Opening it has the viewer say why it is no effect, and lets it be mended or deleted.
  studio.open(`${folder}/${[...inside.keys()].find(isEffect) ?? ""}`);
}
