// Plays and draws the effect, in a worker: one that is too heavy cannot hold up the editor.
import { expose } from "comlink";
import {
  init,
  loadEffect,
  LoadError,
  Renderer,
  Stage,
  type Diagnostic,
  type Param,
  type View,
} from "../../web/package/src/index.js";
import type { Contents } from "../host/messages.js";

const PARTICLE_LIMIT = 500_000;
const REST_BEFORE_REPLAY = 0.5; // seconds

/** All that the user has done to the effect on show. A new player can carry on from it. */
export interface Session {
  time: number;
  paused: boolean;
  grid: boolean;
  /** Those that have been changed. */
  params: [name: string, value: number[]][];
  /** Once the camera has been moved. */
  view?: View;
}

export interface Status {
  session: Session;
  /** Seconds; infinite for an endless effect. */
  duration: number;
  /** How many particles there are, or why the picture is not the whole effect. */
  caption: string;
}

export interface Page {
  read(path: string): Promise<Contents>;
  module(name: string): Promise<ArrayBuffer>;
  /** After each load. The params are those of the effect on show, which may be an older one. */
  loaded(params: readonly Param[], errors: readonly Diagnostic[]): void;
  drawn(path: string, status: Status): void;
  failed(error: unknown): void;
}

function countOf(stage: Stage): string {
  const { live, peak } = stage.instance.stats();
  return peak >= PARTICLE_LIMIT
    ? `The preview shows at most ${PARTICLE_LIMIT.toLocaleString("en")} particles.`
    : `${live.toLocaleString("en")} ${live === 1 ? "particle" : "particles"}`;
}

/** Its methods only note what is wanted, and the next frame does it. So a run of them costs one. */
export class Player {
  readonly #page: Page;
  readonly #canvas: OffscreenCanvas;
  readonly #gl: WebGL2RenderingContext;
  #renderer: Renderer | undefined;
  #stage: Stage | undefined;
  #subject: { path: string; session: Session } | undefined;
  #size = { width: 1, height: 1, pixelRatio: 1 };
  #wants = { load: false, seek: false, frame: false };
  #loading = false;
  #awake = false;
  /** Of the last frame, while it plays. */
  #clock: number | undefined;
  #rested = 0;

  constructor(canvas: OffscreenCanvas, page: Page) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("The preview needs WebGL 2, which this window does not have.");
    this.#page = page;
    this.#canvas = canvas;
    this.#gl = gl;
    canvas.addEventListener("webglcontextrestored", () => this.#wake());
  }

  show(path: string, session: Session): void {
    this.#subject = { path, session };
    this.#stage?.effect.dispose();
    this.#stage?.dispose();
    this.#stage = undefined;
    this.reload();
  }

  reload(): void {
    this.#wants.load = true;
    if (!this.#loading) this.#keepLoading().catch((error: unknown) => this.#page.failed(error));
  }

  resize(width: number, height: number, pixelRatio: number): void {
    this.#size = { width, height, pixelRatio };
    this.#change(() => (this.#wants.frame = true));
  }

  pause(paused: boolean): void {
    this.#change((session) => (session.paused = paused));
  }

  showGrid(shown: boolean): void {
    this.#change((session) => (session.grid = shown));
  }

  seek(time: number): void {
    this.#wants.seek = true;
    this.#change((session) => (session.time = time));
  }

  /** With no value, it goes back to the file's default. */
  setParam(param: Param, value?: number[]): void {
    this.#change((session) => {
      session.params = session.params.filter(([name]) => name !== param.name);
      if (value) session.params.push([param.name, value]);
      // In a pause, only playing it again shows what the param does.
      this.#wants.seek ||= session.paused;
      this.#applyParams(session);
    });
  }

  orbit(yaw: number, pitch: number): void {
    this.#moveCamera((stage) => stage.orbit(yaw, pitch));
  }

  pan(right: number, up: number): void {
    this.#moveCamera((stage) => stage.pan(right, up));
  }

  zoom(factor: number): void {
    this.#moveCamera((stage) => stage.zoom(factor));
  }

  frame(): void {
    this.#wants.frame = true;
    this.#stage?.setView(null);
    this.#change((session) => delete session.view);
  }

  #moveCamera(move: (stage: Stage) => void): void {
    const stage = this.#stage;
    if (!stage) return;
    move(stage);
    this.#change((session) => (session.view = stage.view));
  }

  #change(change: (session: Session) => unknown): void {
    if (this.#subject) change(this.#subject.session);
    this.#wake();
  }

  /** An edit may have removed a param, or changed its kind. */
  #applyParams(session: Session): void {
    const changed = new Map(session.params);
    for (const param of this.#stage?.effect.params ?? []) {
      const value = changed.get(param.name);
      const fits = value?.length === [param.default].flat().length;
      const parts = fits ? value : [param.default].flat();
      this.#stage?.instance.setParam(param.name, parts.length > 1 ? parts : Number(parts[0]));
    }
  }

  async #keepLoading(): Promise<void> {
    this.#loading = true;
    try {
      await init({ wasm: (name) => this.#page.module(name) });
      while (this.#subject && this.#wants.load) {
        const subject = this.#subject;
        let errors: readonly Diagnostic[] = [];
        this.#wants.load = false;
        try {
          await (this.#stage ? this.#stage.effect.reload() : this.#open(subject));
        } catch (error) {
          if (!(error instanceof LoadError)) throw error;
          errors = error.diagnostics.filter(({ severity }) => severity === "error");
        }
        if (subject !== this.#subject) continue;
        this.#page.loaded(this.#stage?.effect.params ?? [], errors);
        this.#change((session) => this.#applyParams(session));
      }
    } finally {
      this.#loading = false;
    }
  }

  async #open(subject: { path: string; session: Session }): Promise<void> {
    const effect = await loadEffect(subject.path, {
      stage: true,
      read: async (path) => {
        const { data, error } = await this.#page.read(path);
        if (error) throw new Error(error);
        return data;
      },
    });
    if (subject !== this.#subject) return effect.dispose();
    this.#stage = new Stage(effect, { particleLimit: PARTICLE_LIMIT });
    this.#stage.setView(subject.session.view ?? null);
    this.#wants.frame = this.#wants.seek = true;
  }

  #wake(): void {
    if (this.#awake) return;
    this.#awake = true;
    requestAnimationFrame((now) => {
      this.#awake = false;
      try {
        this.#drawFrame(now / 1000);
      } catch (error) {
        this.#page.failed(error);
      }
    });
  }

  #drawFrame(now: number): void {
    const stage = this.#stage;
    const { width, height, pixelRatio } = this.#size;
    if (!this.#subject) return;
    const { path, session } = this.#subject;
    if (!stage) {
      this.#gl.clear(this.#gl.COLOR_BUFFER_BIT);
      return this.#page.drawn(path, { session, duration: Infinity, caption: "" });
    }
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
    if (this.#wants.frame) stage.frame(width / height);
    this.#advance(stage, session, now - (this.#clock ?? now));
    this.#wants.frame = this.#wants.seek = false;
    this.#clock = session.paused ? undefined : now;

    this.#renderer ??= new Renderer(this.#gl);
    const { error } = this.#renderer.drawStage(stage, { pixelRatio, grid: session.grid });
    const caption = error ?? countOf(stage);
    this.#page.drawn(path, { session, duration: stage.instance.duration, caption });
    if (!session.paused) this.#wake();
  }

  #advance(stage: Stage, session: Session, seconds: number): void {
    if (this.#wants.seek) {
      stage.instance.restart();
      stage.seek(session.time);
      this.#rested = 0;
    } else if (!session.paused) {
      stage.update(seconds);
      this.#rested = stage.instance.finished ? this.#rested + seconds : 0;
      if (this.#rested >= REST_BEFORE_REPLAY) stage.instance.restart();
      session.time = stage.time;
    }
  }
}

expose(Player);
