/** Opening a folder on disk, opening it again after a reload, and closing it. */
import { baseName, isInside, stem, withSuffix } from "../files/paths.js";
import { messageOf } from "../page/elements.js";
import { notify, withdraw } from "../page/notices.js";
import { remember, setting } from "../page/settings.js";
import type { Studio } from "../studio.js";

const TOPIC = "folder";

export const canOpenFolders = "showDirectoryPicker" in window;

export async function pickFolder(studio: Studio): Promise<void> {
  let handle: FileSystemDirectoryHandle;
  try {
    handle = await window.showDirectoryPicker({ id: "mote", mode: "readwrite" });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    throw error;
  }
  await closeFolder(studio);
  const key = crypto.randomUUID();
  remember("folder", key);
  await studio.workspace.store.keepFolder(key, handle).catch(() => {
    notify({
      kind: "warning",
      text: `This browser will not remember ${handle.name}, so open it again after a reload.`,
    });
  });
  await openFolder(studio, handle, (folder) => folder);
}

/** `wanted` is the file to show, if it is in that folder. */
export async function reopenFolder(studio: Studio, wanted: string): Promise<void> {
  const key = setting("folder");
  const handle = key ? await studio.workspace.store.folder(key) : undefined;
  if (!handle) return;
  if ((await handle.queryPermission({ mode: "readwrite" })) === "granted") {
    await openFolder(studio, handle, (folder) => (isInside(folder, wanted) ? wanted : undefined));
    return;
  }
  const allow = async () => {
    if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted") return;
    await openFolder(studio, handle, (folder) => (isInside(folder, wanted) ? wanted : folder));
  };
  notify({
    topic: TOPIC,
    text: `The browser needs your permission to open ${handle.name} again.`,
    actions: { "Open it": allow, "Forget it": () => closeFolder(studio) },
  });
}

/** `choose` is given the folder's path. It gives a file to show, the folder for its best effect, or nothing. */
async function openFolder(
  studio: Studio,
  handle: FileSystemDirectoryHandle,
  choose: (folder: string) => string | undefined,
): Promise<void> {
  const { workspace } = studio;
  const folder = workspace.mount(handle);
  const lost = (error: unknown) => {
    notify({
      kind: "error",
      topic: TOPIC,
      text: `${folder.name} cannot be read (${messageOf(error)}).`,
    });
  };
  const chosen = choose(folder.path);
  if (chosen && chosen !== folder.path) {
    await folder.look([chosen]);
    if (workspace.read(chosen)) studio.open(chosen);
  }
  const finish = async () => {
    const whole = await folder.search();
    if (workspace.folder !== folder) return;
    folder.watch(() => studio.inUse(), lost);
    withdraw(TOPIC);
    if (chosen === folder.path && !(await studio.openAmong(workspace.list(folder.path)))) {
      const path = `${folder.path}/effect.json`;
      notify({
        topic: TOPIC,
        text: `No effects were found in ${folder.name}.`,
        actions: { "Start one there": () => studio.open(path) },
      });
    }
    if (!whole) {
      notify({
        kind: "warning",
        text: `${folder.name} is too large to search whole, so some effects may not be listed. Open the folder that holds them.`,
      });
    }
  };
  if (chosen === folder.path) notify({ topic: TOPIC, text: `Looking through ${folder.name}` });
  finish().catch(lost);
}

export async function closeFolder(studio: Studio): Promise<void> {
  const { workspace } = studio;
  const { folder } = workspace;
  if (folder) {
    await folder.mirror.save();
    for (const [path, contents] of folder.mirror.unsaved) {
      if (!contents) continue;
      const name = baseName(withSuffix(path, "_mine"));
      workspace.add(stem(path), new Map([[name, contents]]));
      notify({
        kind: "warning",
        text: `${baseName(path)} could not be saved, so your version is in the library as ${name}.`,
      });
    }
    studio.leave(folder.path);
    workspace.unmount();
  }
  withdraw(TOPIC);
  const key = setting("folder");
  remember("folder", "");
  await workspace.store.forgetFolder(key).catch(() => undefined);
}
