/** The line under the text: where the open file is kept, and what is wrong with it. */
import type { Diagnostic } from "@codemirror/lint";
import { same } from "../files/bytes.js";
import type { Mirror } from "../files/mirror.js";
import type { Workspace } from "../files/workspace.js";
import { byId, messageOf } from "./elements.js";
import { notify, withdraw } from "./notices.js";

const reported = new Set<string>();

export function showProblems(diagnostics: Diagnostic[]): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const [count, kind] = errors ? [errors, "error"] : [diagnostics.length, "warning"];
  const button = byId("problems", HTMLButtonElement);
  button.hidden = count === 0;
  button.className = kind;
  button.textContent = `${String(count)} ${kind}${count === 1 ? "" : "s"}`;
}

export function showStatus(workspace: Workspace, path: string, readOnly: boolean): void {
  const { folder, kept } = workspace;
  const mirror = workspace.mirrorOf(path);
  const contents = workspace.read(path);
  const shipped = workspace.shipped(path);
  const untouched = shipped !== undefined && same(shipped, contents);

  const describe = (): [text: string, tone: string] => {
    if (mirror.unsaved.has(path)) return mirror.failure ? ["Not saved", "error"] : ["Saving", ""];
    if (workspace.mirrors.some(({ failure }) => failure))
      return ["Other files are not saved", "error"];
    if (!contents) return ["This file was removed", "warning"];
    if (readOnly) return ["Not UTF-8, so it cannot be edited", "warning"];
    if (untouched) return ["From the library", ""];
    return [mirror === folder?.mirror ? `Saved in ${folder.name}` : "Kept in this browser", "good"];
  };
  const status = byId("status", HTMLElement);
  [status.textContent, status.className] = describe();
  byId("revert", HTMLElement).hidden = !shipped || untouched;
  byId("delete", HTMLElement).hidden = shipped !== undefined || mirror !== kept || !contents;
  byId("close-folder", HTMLElement).hidden = !folder;

  const full = kept.failure instanceof DOMException && kept.failure.name === "QuotaExceededError";
  reportFailure(
    "store",
    kept,
    full ? "This browser's storage is full" : "This browser refuses to keep files",
    () => kept.save(),
  );
  reportFailure(
    "folder write",
    folder?.mirror,
    `${folder?.name ?? ""} cannot be written (${messageOf(folder?.mirror.failure)})`,
    async () => {
      await folder?.permit();
      await folder?.mirror.save();
    },
  );
}

/** Once for each spell of failures, so that it can be dismissed. */
function reportFailure(
  topic: string,
  mirror: Mirror | undefined,
  cause: string,
  retry: () => Promise<void>,
): void {
  if (!mirror?.failure) {
    reported.delete(topic);
    withdraw(topic);
  } else if (!reported.has(topic)) {
    reported.add(topic);
    const text = `${cause}, so your latest changes are only on this page. Download them before you leave it.`;
    const again = () => {
      reported.delete(topic);
      return retry();
    };
    notify({ kind: "error", topic, text, actions: { "Try again": again } });
  }
}
