// Importing this defines <mote-effect>. On a server it does nothing.
import { wake } from "./element/clock.js";
import { borrow } from "./element/library.js";
import { parseParams, type Params } from "./element/params.js";
import { Playback } from "./element/playback.js";
import { erase, paint, screen, type Size } from "./element/screen.js";
import { Sight } from "./element/sight.js";
import { style } from "./element/style.js";
import type { CueEvent, Effect, ParamValue, Stage } from "./index.js";

export interface MoteEffectEventMap extends HTMLElementEventMap {
  load: Event;
  /** A save has been loaded in place. */
  reload: Event;
  /** It is also printed in the console, unless it is cancelled. */
  error: ErrorEvent;
  finished: Event;
  cue: CustomEvent<CueEvent>;
}

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- as the DOM types its own */
export interface MoteEffectElement {
  addEventListener<Kind extends keyof MoteEffectEventMap>(
    kind: Kind,
    listener: (this: MoteEffectElement, event: MoteEffectEventMap[Kind]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
  removeEventListener<Kind extends keyof MoteEffectEventMap>(
    kind: Kind,
    listener: (this: MoteEffectElement, event: MoteEffectEventMap[Kind]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...parameters: Parameters<EventTarget["removeEventListener"]>): void;
}

const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

// prettier-ignore
const PROPERTIES = [
  "src", "alt", "paused", "loop", "scenery", "fullBleed", "essential", "seed", "speed", "params", "time",
] as const;

export class MoteEffectElement extends Base {
  static readonly observedAttributes = PROPERTIES.map((name) =>
    name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
  );

  readonly #canvas = document.createElement("canvas");
  readonly #internals = this.attachInternals();
  #sight: Sight | undefined;
  #loan: AbortController | undefined;
  #playback: Playback | undefined;
  #ready = Promise.resolve();
  #announce: { resolve: () => void; reject: (error: unknown) => void } | undefined;
  #params: Params = {};
  /** What was asked for before there was anything to play. */
  #start = { time: 0, stopped: false };
  /** The picture is out of date. */
  #stale = true;
  #showsStill = false;
  #paintProblem: string | undefined;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [style()];
    this.#canvas.ariaHidden = "true";
    shadow.append(this.#canvas);
    this.#expectLoad();
  }

  /** The URL of the effect's file. */
  get src(): string {
    return this.getAttribute("src") ?? "";
  }
  set src(url: string) {
    this.#reflect("src", url);
  }

  /** As an image's. Without it, the file's `description` or `name` is read out. */
  get alt(): string | null {
    return this.getAttribute("alt");
  }
  set alt(text: string | null) {
    this.#reflect("alt", text);
  }

  get paused(): boolean {
    return this.hasAttribute("paused");
  }
  set paused(on: boolean) {
    this.#reflect("paused", on);
  }

  /** A one-shot starts again when it ends. */
  get loop(): boolean {
    return this.hasAttribute("loop");
  }
  set loop(on: boolean) {
    this.#reflect("loop", on);
  }

  /** Shows the background, ground and models of the file's `stage`, in place of the page. */
  get scenery(): boolean {
    return this.hasAttribute("scenery");
  }
  set scenery(on: boolean) {
    this.#reflect("scenery", on);
  }

  /** Nothing fades out at the edges. */
  get fullBleed(): boolean {
    return this.hasAttribute("full-bleed");
  }
  set fullBleed(on: boolean) {
    this.#reflect("full-bleed", on);
  }

  /** It moves even for a user who prefers reduced motion. */
  get essential(): boolean {
    return this.hasAttribute("essential");
  }
  set essential(on: boolean) {
    this.#reflect("essential", on);
  }

  get seed(): number {
    return this.#number("seed", 0) >>> 0;
  }
  set seed(seed: number) {
    this.#reflect("seed", seed);
  }

  /** A factor on its time, from 0 to 100. */
  get speed(): number {
    return Math.min(Math.max(this.#number("speed", 1), 0), 100);
  }
  set speed(speed: number) {
    this.#reflect("speed", speed);
  }

  /** Every param's value. Setting it puts those that are left out back to their defaults. */
  get params(): Params {
    return Object.freeze(this.#playback?.params ?? { ...this.#params });
  }
  set params(params: Params | string | null) {
    this.#params = typeof params === "string" ? parseParams(params) : { ...params };
    this.#applyParams();
  }

  /** Seconds. Setting it seeks. */
  get time(): number {
    return this.#playback?.stage.time ?? this.#start.time;
  }
  set time(time: number) {
    this.seek(time);
  }

  /** Seconds until nothing is left of it: infinite if it is endless, and NaN until it has loaded. */
  get duration(): number {
    return this.stage?.instance.duration ?? NaN;
  }

  get finished(): boolean {
    return this.stage?.instance.finished ?? false;
  }

  /** Settles with the next `load` or `error` of a file, or has done so for the present one. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  get effect(): Effect | undefined {
    return this.stage?.effect;
  }

  /** The low-level stage, until `src`, `seed` or `scenery` changes. Call `redraw` after changing it. */
  get stage(): Stage | undefined {
    return this.#playback?.stage;
  }

  /** Once the effect has loaded, an unknown name or a wrong kind of value is thrown. */
  setParam(name: string, value: ParamValue): void {
    this.#playback?.setParam(name, value);
    this.#params = { ...this.#params, [name]: value };
    this.redraw();
  }

  /** Goes on after a pause, and starts again if it has finished or been stopped. */
  play(): void {
    if (this.finished || this.#playback?.stopped) this.#playback?.replay();
    this.#start.stopped = false;
    this.paused = false;
    this.redraw();
  }

  /** Releases again from the beginning, with new draws; what is in flight goes on. */
  replay(): void {
    // One that waits at its beginning would be played twice over.
    if (this.time > 0) this.#playback?.replay();
    this.play();
  }

  pause(): void {
    this.paused = true;
  }

  /** Stops releasing; particles live out their lives. */
  stop(): void {
    if (this.#playback) this.#playback.stop();
    else this.#start.stopped = true;
    this.redraw();
  }

  /** Back to time 0 with the same draws. */
  restart(): void {
    this.#playback?.restart();
    this.#start.stopped = false;
    this.seek(0);
  }

  seek(time: number): void {
    const seconds = Number.isFinite(+time) ? Math.max(+time, 0) : 0;
    if (this.#playback) this.#playback.stage.seek(seconds);
    else this.#start.time = seconds;
    this.#showsStill = false;
    this.redraw();
  }

  /** Releases `count` more particles from one of `effect.emitters`, if the effect has loaded. */
  burst(emitter: string, count: number): void {
    this.stage?.instance.burst(emitter, count);
    this.redraw();
  }

  /** Draws it again in the next frame in which it is in view. */
  redraw(): void {
    this.#stale = true;
    wake(this.#tick);
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of PROPERTIES.filter((property) => Object.hasOwn(this, property))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.#sight) return;
    const changed = () => this.redraw();
    this.#sight = new Sight(this.#canvas, changed);
    screen.addEventListener("lost", changed, { signal: this.#sight.signal });
    this.#load();
  }

  /** @internal */
  disconnectedCallback(): void {
    // One that is only being moved plays on.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#sight?.close();
      this.#sight = undefined;
      this.#unload();
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (value === old) return;
    if (name === "src") this.#load();
    else if (name === "scenery") this.#load(this.time);
    else if (name === "seed" && this.effect) this.#show(this.effect, this.time);
    else if (name === "params") this.params = value;
    else if (name === "time") this.seek(Number(value));
    else if (name === "alt") this.#describe();
    this.redraw();
  }

  #reflect(name: string, value: string | number | boolean | null | undefined): void {
    if (value === false || value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, value === true ? "" : String(value));
  }

  #number(name: string, otherwise: number): number {
    const value = parseFloat(this.getAttribute(name) ?? "");
    return Number.isFinite(value) ? value : otherwise;
  }

  #describe(): void {
    const label = this.alt ?? (this.effect?.description || this.effect?.name || "");
    this.#internals.role = label || this.alt === null ? "img" : "none";
    this.#internals.ariaLabel = label || null;
  }

  #complain(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    const event = new ErrorEvent("error", { error, message, cancelable: true });
    if (this.dispatchEvent(event)) console.error(message);
  }

  #applyParams(): void {
    const [playback, params] = [this.#playback, this.#params];
    const errors = playback?.setParams(params) ?? [];
    // They may be meant for a `src` that is set next.
    queueMicrotask(() => {
      if (playback !== this.#playback || params !== this.#params) return;
      for (const error of errors) this.#complain(error);
    });
    this.redraw();
  }

  #expectLoad(): void {
    if (this.#announce) return;
    this.#ready = new Promise((resolve, reject) => (this.#announce = { resolve, reject }));
    this.#ready.catch(() => undefined);
  }

  #unload(): void {
    if (this.#playback) this.#start = { time: this.#number("time", 0), stopped: false };
    this.#playback?.stage.dispose();
    this.#playback = undefined;
    this.#loan?.abort();
    this.#loan = undefined;
    erase(this.#canvas);
    this.#describe();
    this.#expectLoad();
  }

  #load(time?: number): void {
    if (!this.#sight) return;
    this.#unload();
    this.#start.time = time ?? this.#start.time;
    if (this.src) void this.#fetch((this.#loan = new AbortController()).signal);
  }

  async #fetch(signal: AbortSignal): Promise<void> {
    const announce = this.#announce;
    try {
      const effect = await borrow(this.src, this.scenery, signal, () => this.#load());
      if (signal.aborted) return;
      const stopListening = effect.on("reload", () => this.#reloaded());
      signal.addEventListener("abort", stopListening);
      this.#show(effect, this.#start.time);
    } catch (error) {
      if (signal.aborted) return;
      this.#announce = undefined;
      announce?.reject(error);
      this.#complain(error);
      return;
    }
    this.#announce = undefined;
    announce?.resolve();
    this.dispatchEvent(new Event("load"));
  }

  #show(effect: Effect, time: number): void {
    const stopped = this.#playback?.stopped ?? this.#start.stopped;
    const playback = new Playback(effect, this.seed);
    this.#playback?.stage.dispose();
    this.#playback = playback;
    this.#applyParams();
    this.seek(time);
    if (stopped) playback.stop();
    playback.stage.on("cue", (detail) => this.dispatchEvent(new CustomEvent("cue", { detail })));
    playback.stage.on("finished", () => {
      if (!this.loop || playback.stopped) this.dispatchEvent(new Event("finished"));
    });
    this.#describe();
  }

  #reloaded(): void {
    this.#playback?.unfit();
    this.#applyParams();
    this.#describe();
    this.dispatchEvent(new Event("reload"));
  }

  readonly #tick = (seconds: number): boolean => {
    const [playback, size] = [this.#playback, this.#sight?.size];
    try {
      return playback && size ? this.#frame(playback, size, seconds) : false;
    } catch (error) {
      this.#complain(error);
      return false;
    }
  };

  /** Returns whether it needs another. */
  #frame(playback: Playback, size: Size, seconds: number): boolean {
    const { stage } = playback;
    const calm = this.#sight?.reducesMotion === true && !this.essential;
    const repeats = this.loop && !playback.stopped;
    // Behind a still, an effect that ends is played all the same, for its events.
    const ends = playback.stopped || (!repeats && Number.isFinite(stage.instance.duration));
    const runs = !this.paused && this.speed > 0 && (!calm || ends);
    if (playback.fit(size.width / size.height)) this.#stale = true;
    if (runs && repeats && this.finished) playback.restart();
    if (runs && !this.finished) {
      stage.instance.timeScale = this.speed;
      stage.update(seconds);
      // A listener may have taken it away.
      if (playback !== this.#playback) return false;
      this.#stale ||= !calm || this.finished;
    }
    if (this.#stale) {
      this.#showsStill = calm && (this.#showsStill || !this.paused) && (repeats || !this.finished);
      if (this.#showsStill) playback.withStill((still) => this.#paint(still, size));
      else this.#paint(stage, size);
    }
    return !playback.fitted || (runs && (repeats || !this.finished));
  }

  #paint(stage: Stage, size: Size): void {
    const { scenery, fullBleed } = this;
    this.#stale = false;
    this.#canvas.classList.toggle("feathered", !scenery && !fullBleed);
    const backdrop = scenery ? "stage" : "transparent";
    const problem = paint(this.#canvas, size, stage, { backdrop, fullBleed });
    const known = problem === this.#paintProblem;
    this.#paintProblem = problem;
    if (problem && !known) this.#complain(new Error(`mote: ${problem}`));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "mote-effect": MoteEffectElement;
  }
}

if (globalThis.customElements && !customElements.get("mote-effect")) {
  customElements.define("mote-effect", MoteEffectElement);
}
