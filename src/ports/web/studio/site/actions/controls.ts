/** Gives the page's buttons, keys and drops their actions. */
import { dropped, fromFile } from "../files/incoming.js";
import { baseName } from "../files/paths.js";
import { byId } from "../page/elements.js";
import { attempt, notify } from "../page/notices.js";
import type { Studio } from "../studio.js";
import { bringIn } from "./bring_in.js";
import { canOpenFolders, closeFolder, pickFolder } from "./folders.js";
import { followLink, share } from "./share.js";
import { downloadFile, downloadZip } from "./take_out.js";

/** Reverts a shipped file, or deletes one of the user's. */
function discard(studio: Studio): void {
  const { workspace, path } = studio;
  const before = workspace.read(path);
  const shipped = workspace.shipped(path);
  if (!shipped) studio.leave(path);
  workspace.write(path, shipped);
  const undo = () => {
    workspace.write(path, before);
    studio.open(path);
  };
  notify({
    topic: "discard",
    text: `${baseName(path)} is ${shipped ? "as it was shipped" : "deleted"}.`,
    actions: { Undo: undo },
  });
}

function connectButtons(studio: Studio): void {
  const [files, folder] = [
    byId("file-picker", HTMLInputElement),
    byId("folder-picker", HTMLInputElement),
  ];
  const actions: Record<string, (studio: Studio) => unknown> = {
    "open-folder": pickFolder,
    "close-folder": closeFolder,
    "add-files": files.click.bind(files),
    "add-folder": folder.click.bind(folder),
    "download-file": downloadFile,
    "download-zip": downloadZip,
    share,
    revert: discard,
    delete: discard,
  };
  for (const [id, action] of Object.entries(actions)) {
    const button = byId(id, HTMLButtonElement);
    button.onclick = () => {
      button.closest<HTMLElement>("[popover]")?.hidePopover();
      void attempt(() => action(studio));
    };
  }
  byId("open-folder", HTMLElement).hidden = !canOpenFolders;
  for (const picker of [files, folder]) {
    picker.onchange = () => {
      const entries = [...(picker.files ?? [])].map((file) => fromFile(file));
      picker.value = "";
      void attempt(() => bringIn(studio, entries));
    };
  }
}

/** These come first, or the editor would paste a dropped file's text. */
function connectDrops(studio: Studio): void {
  const hint = byId("drop-hint", HTMLElement);
  const claim = (event: DragEvent) => {
    const transfer = event.dataTransfer?.types.includes("Files") ? event.dataTransfer : undefined;
    if (transfer) {
      event.preventDefault();
      event.stopPropagation();
      hint.hidden = event.type === "drop";
    }
    return transfer;
  };
  addEventListener("dragenter", claim, true);
  addEventListener("dragover", claim, true);
  addEventListener("dragleave", () => (hint.hidden = true), true);
  addEventListener(
    "drop",
    (event) => {
      const transfer = claim(event);
      if (transfer) void attempt(() => bringIn(studio, dropped(transfer)));
    },
    true,
  );
}

export function connectControls(studio: Studio): void {
  const saveNow = () => {
    for (const mirror of studio.workspace.mirrors) void mirror.save();
  };
  connectButtons(studio);
  connectDrops(studio);
  addEventListener("hashchange", () => {
    void attempt(() => followLink(studio));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveNow();
  });
  addEventListener("blur", saveNow);
  addEventListener("beforeunload", (event) => {
    saveNow();
    if (studio.workspace.mirrors.some(({ unsaved }) => unsaved.size > 0)) event.preventDefault();
  });
}
