/** Starts the viewer, and brings back what was open. */
import { startViewer } from "../viewer.js";
import { connectControls } from "./actions/controls.js";
import { reopenFolder } from "./actions/folders.js";
import { followLink } from "./actions/share.js";
import { downloadExport } from "./actions/take_out.js";
import { raiseCurtain, showProgress } from "./page/curtain.js";
import { byId, messageOf } from "./page/elements.js";
import { attempt, notify } from "./page/notices.js";
import { setting } from "./page/settings.js";
import { startSplit } from "./page/split.js";
import { FIRST_EFFECT, Studio } from "./studio.js";

export async function main(): Promise<void> {
  const canvas = byId("viewer", HTMLCanvasElement);
  const probe = new URLSearchParams(location.search).has("probe");
  startSplit();

  // The viewer reports nothing until a file is opened, by which time `studio` is there.
  const viewer = await startViewer({
    canvas,
    probe,
    base: new URL(".", location.href),
    onProgress: showProgress,
    onExport: downloadExport,
    onOpen(path) {
      studio.noteOpened(path);
    },
    onWrite(path, bytes) {
      studio.workspace.noteViewerWrote(path, bytes);
    },
    onFailure(message) {
      const actions = { Reload: location.reload.bind(location) };
      notify({ kind: "error", topic: "viewer", text: message, actions });
    },
  });
  const studio: Studio = new Studio(viewer);
  if (probe) Object.assign(window, { viewer });

  const last = setting("open");
  await studio.workspace
    .restore()
    .then(() => reopenFolder(studio, last))
    .catch((error: unknown) => {
      notify({
        kind: "warning",
        text: `This browser's storage cannot be read (${messageOf(error)}), so work may not outlast this page.`,
      });
    });
  await attempt(() => followLink(studio));
  if (!studio.path) studio.open(last && viewer.read(last) ? last : FIRST_EFFECT);
  connectControls(studio);
  raiseCurtain();
  canvas.focus();
}
