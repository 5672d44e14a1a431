/** Making a link to the open effect, and opening one. */
import { LIBRARY } from "../../viewer.js";
import { LinkError, PREFIX, readLink, writeLink } from "../files/link.js";
import { stem } from "../files/paths.js";
import { byId } from "../page/elements.js";
import { notify } from "../page/notices.js";
import type { Studio } from "../studio.js";
import { downloadZip, gather } from "./take_out.js";

export async function share(studio: Studio): Promise<void> {
  const url = new URL(location.pathname, location.href);
  try {
    url.hash = await writeLink(await gather(studio), (bytes) => studio.workspace.shippedAs(bytes));
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    notify({
      kind: "warning",
      text: error.message,
      actions: { "Download a zip": () => downloadZip(studio) },
    });
    return;
  }
  const field = byId("link", HTMLInputElement);
  const copy = byId("copy-link", HTMLButtonElement);
  field.value = url.href;
  copy.textContent = "Copy";
  copy.onclick = () => {
    field.select();
    navigator.clipboard.writeText(url.href).then(
      () => (copy.textContent = "Copied"),
      () => (copy.textContent = "Press Ctrl+C"),
    );
  };
  byId("sharing", HTMLElement).showPopover();
  copy.focus();
}

/** Opens the effect in the page's address, if there is one. */
export async function followLink(studio: Studio): Promise<void> {
  const fragment = location.hash;
  if (!fragment.startsWith(PREFIX)) return;
  const { workspace } = studio;
  const tree = await readLink(fragment, (name) => workspace.shipped(`${LIBRARY}/${name}`));
  const [effect = ""] = tree.keys();
  studio.open(`${workspace.add(stem(effect), tree)}/${effect}`);
  // Once the effect is kept, a reload should show what has been made of it, and not the link again.
  await workspace.kept.save();
  if (!workspace.kept.failure && location.hash === fragment)
    history.replaceState(null, "", location.pathname + location.search);
}
