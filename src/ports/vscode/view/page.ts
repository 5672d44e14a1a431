// Joins the extension, the controls and the player.
import { proxy, transfer, wrap, type Remote } from "comlink";
import type { Subject, ToHost, ToPage } from "../host/messages.js";
import { steerCamera } from "./camera.js";
import * as controls from "./controls.js";
import { make, part } from "./elements.js";
import { Files } from "./files.js";
import type { Page, Player, Session } from "./player.js";

/** Milliseconds for which older work may keep the player from an edit, before it is replaced. */
const PATIENCE = 5000;
const SAVE_INTERVAL = 500;

const editor = acquireVsCodeApi<{ subject?: Subject; session: Session }>();
const state = editor.getState() ?? { session: { time: 0, paused: false, grid: false, params: [] } };
const post = (message: ToHost) => editor.postMessage(message);
const files = new Files((path) => post({ type: "watch", path }));
const picture = part("picture", HTMLElement);
let worker: Worker | undefined;
let player: Remote<Player> | undefined;
let broken = false;
let savedAt = 0;

async function bundled(name: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`The preview cannot read its own ${name}.`);
  return response.arrayBuffer();
}

// A webview can start a worker only from a blob.
const playerScript = bundled("player.js").then((code) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
);

function fail(error: unknown): void {
  broken = true;
  controls.showFailure(error);
}

const page: Page = {
  read: (path) => files.read(path),
  module: bundled,
  loaded(params, errors) {
    controls.showParams(params, state.session, (...change) => void player?.setParam(...change));
    controls.showErrors(errors, ({ file, line, column }) =>
      post({ type: "reveal", path: file, line, column }),
    );
  },
  drawn(path, status) {
    if (path !== state.subject?.path) return;
    state.session = status.session;
    controls.showSession(status.session);
    controls.showStatus(status);
    if (status.session.paused || performance.now() - savedAt > SAVE_INTERVAL) {
      editor.setState(state);
      savedAt = performance.now();
    }
  },
  failed: fail,
};

function resize(): void {
  const pixels = (points: number) => Math.max(Math.round(points * devicePixelRatio), 1);
  void player?.resize(pixels(picture.clientWidth), pixels(picture.clientHeight), devicePixelRatio);
}

async function startPlayer(): Promise<void> {
  const script = await playerScript;
  const canvas = make("canvas", {});
  const surface = canvas.transferControlToOffscreen();
  worker?.terminate();
  worker = new Worker(script);
  picture.replaceChildren(canvas);
  player = await new (wrap<typeof Player>(worker))(transfer(surface, [surface]), proxy(page));
  resize();
  if (state.subject) await player.show(state.subject.path, state.session);
}

function restart(): void {
  player = undefined;
  broken = false;
  startPlayer().catch(fail);
}

/** Gives the player new work. If it has failed or is stuck, a new one starts with that work. */
function order(give: (player: Remote<Player>) => Promise<void>): void {
  const asked = player;
  if (broken) return restart();
  if (!asked) return; // the one that is starting will find the work
  const timer = setTimeout(() => player === asked && restart(), PATIENCE);
  give(asked).then(() => clearTimeout(timer), fail);
}

function show(subject: Subject): void {
  const isNew = subject.uri !== state.subject?.uri;
  state.subject = subject;
  if (isNew) {
    state.session = { time: 0, paused: false, grid: state.session.grid, params: [] };
    files.clear();
    page.loaded([], []);
    order((player) => player.show(subject.path, state.session));
  }
  part("pin", HTMLElement).ariaPressed = String(subject.pinned);
  editor.setState(state);
}

const actions = {
  pause: () => player?.pause(!state.session.paused),
  restart: () => player?.seek(0),
  frame: () => player?.frame(),
  grid: () => player?.showGrid(!state.session.grid),
  pin: () => post({ type: "pin", pinned: !state.subject?.pinned }),
};
const keys = new Map([
  [" ", actions.pause],
  ["r", actions.restart],
  ["f", actions.frame],
  ["g", actions.grid],
]);

for (const [id, action] of Object.entries(actions)) part(id, HTMLElement).onclick = action;
picture.onkeydown = (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) void keys.get(event.key)?.();
};
controls.slider.oninput = () => {
  void player?.pause(true);
  void player?.seek(controls.slider.valueAsNumber);
};
steerCamera(picture, () => player);
new ResizeObserver(resize).observe(picture);
controls.showSession(state.session);

addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  if (message.type === "show") {
    show(message.subject);
  } else if (files.receive(message.path, message.contents)) {
    order((player) => player.reload());
  }
});
// The first message says what to show.
addEventListener("message", restart, { once: true });
post({ type: "ready" });
