/** Joins the viewer, the text and the files round the effect that is open. */
import { LIBRARY, type Viewer } from "../viewer.js";
import type { Diagnostic } from "@codemirror/lint";
import type { Contents } from "./files/bytes.js";
import { baseName, isEffect, isInside } from "./files/paths.js";
import { Workspace } from "./files/workspace.js";
import { byId } from "./page/elements.js";
import { notify } from "./page/notices.js";
import { remember } from "./page/settings.js";
import { showProblems, showStatus } from "./page/status.js";
import { Editor } from "./text/editor.js";
import { Server } from "./text/server.js";

export const FIRST_EFFECT = `${LIBRARY}/effects/campfire.json`;
const MOST_CANDIDATES = 200;
const MOST_RIVALS = 8;

export class Studio {
  readonly workspace: Workspace;
  readonly editor: Editor;
  /** Of the open file. Empty until there is one. */
  path = "";
  hasErrors = false;

  readonly #viewer: Viewer;
  #inUse: Promise<string[]> | undefined;
  #statusDue = false;

  constructor(viewer: Viewer) {
    this.#viewer = viewer;
    this.workspace = new Workspace(viewer, {
      changed: this.#changed.bind(this),
      clashed: this.#clashed.bind(this),
      progressed: this.#updateStatus.bind(this),
    });
    this.editor = new Editor(byId("text", HTMLElement), new Server(viewer.languageServer), {
      typed: (path, bytes) => {
        this.workspace.write(path, bytes);
      },
      checked: this.#checked.bind(this),
    });
    byId("problems", HTMLButtonElement).onclick = () => {
      this.editor.goToNextProblem();
    };
  }

  open(path: string): void {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#viewer.open(path, still ? { paused: true, time: 0.5 } : {});
    this.noteOpened(path);
  }

  /** Of some files that came together, opens the one that is most likely meant. False if none is an effect. */
  async openAmong(paths: string[]): Promise<boolean> {
    const depth = (path: string) => path.split("/").length;
    const candidates = paths.filter((path) => isEffect(path) && !baseName(path).startsWith("."));
    let chosen: string | undefined;
    let rivals = 0;
    for (const path of candidates.sort((a, b) => depth(a) - depth(b)).slice(0, MOST_CANDIDATES)) {
      const needs = await this.workspace.needs(path);
      if (needs.length === 0) continue;
      if (!chosen || needs.includes(chosen)) chosen = path;
      if (++rivals === MOST_RIVALS) break;
    }
    if (chosen) this.open(chosen);
    return chosen !== undefined;
  }

  /** Opens another effect if the open one is in `folder`, or is that file. */
  leave(folder: string): void {
    if (this.path === folder || isInside(folder, this.path)) this.open(FIRST_EFFECT);
  }

  noteOpened(path: string): void {
    if (path !== this.path) this.#checked([]);
    this.path = path;
    remember("open", path);
    document.title = `${baseName(path)} · mote studio`;
    this.#changed(path, this.workspace.read(path) ?? new Uint8Array());
  }

  /** The open file, and then all that it names, whether or not those exist. */
  inUse(): Promise<string[]> {
    const { path } = this;
    return (this.#inUse ??= this.workspace
      .needs(path)
      .then((paths) => [...new Set([path, ...paths])]));
  }

  #changed(path: string, contents: Contents): void {
    this.#inUse = undefined;
    // A file that has gone stays on show: it may be in the middle of a save, and typing brings it back.
    if (path === this.path && contents) this.editor.show(path, contents);
    this.#updateStatus();
  }

  #checked(diagnostics: Diagnostic[]): void {
    this.hasErrors = diagnostics.some(({ severity }) => severity === "error");
    showProblems(diagnostics);
  }

  #clashed(path: string, copy: string): void {
    notify({
      kind: "warning",
      text: `${baseName(path)} was changed elsewhere while you edited it. It keeps that change, and your version is in ${baseName(copy)}.`,
      actions: { "Open mine": this.open.bind(this, copy) },
    });
  }

  #updateStatus(): void {
    if (this.#statusDue) return;
    this.#statusDue = true;
    queueMicrotask(() => {
      this.#statusDue = false;
      showStatus(this.workspace, this.path, this.editor.readOnly);
    });
  }
}
