// One effect as an element plays it: its stage, its framing, its ending and its still.
import { Stage, type Effect, type ParamValue } from "../index.js";
import type { Params } from "./params.js";

// Framing plays a copy of the effect, which is too slow for each step of a resize.
const STEADY_FRAMES = 8;

export class Playback {
  readonly stage: Stage;
  readonly #seed: number;
  #aspect = 0;
  #framedAspect = 0;
  #steadyFrames = 0;
  #stopped = false;
  #fullest: number | undefined;

  constructor(effect: Effect, seed: number) {
    this.stage = new Stage(effect, { seed });
    this.#seed = seed;
  }

  get params(): Record<string, ParamValue> {
    const { effect, instance } = this.stage;
    return Object.fromEntries(effect.params.map(({ name }) => [name, instance.getParam(name)]));
  }

  /** The others go back to their defaults. Returns the errors of those that were refused. */
  setParams(params: Params): unknown[] {
    const { effect, instance } = this.stage;
    const defaults = effect.params.filter(({ name }) => !Object.hasOwn(params, name));
    const errors: unknown[] = [];
    for (const param of defaults) instance.setParam(param.name, param.default);
    for (const [name, value] of Object.entries(params)) {
      try {
        instance.setParam(name, value);
      } catch (error) {
        errors.push(error);
      }
    }
    this.#beginAgain();
    return errors;
  }

  setParam(name: string, value: ParamValue): void {
    this.stage.instance.setParam(name, value);
    this.#beginAgain();
  }

  // One that waits at its beginning has been drawn, and so has had its first births already.
  #beginAgain(): void {
    if (this.stage.time === 0 && !this.#stopped) this.stage.instance.restart();
  }

  get stopped(): boolean {
    return this.#stopped;
  }

  stop(): void {
    this.stage.instance.stop();
    this.#stopped = true;
  }

  replay(): void {
    this.stage.instance.play();
    this.#stopped = false;
  }

  restart(): void {
    this.stage.instance.restart();
    this.#stopped = false;
  }

  /** Follows the picture's shape once that has settled. Returns whether the view changed. */
  fit(aspect: number): boolean {
    this.#steadyFrames = aspect === this.#aspect ? this.#steadyFrames + 1 : 0;
    this.#aspect = aspect;
    if (this.fitted || (this.#framedAspect && this.#steadyFrames < STEADY_FRAMES)) return false;
    this.stage.frame(aspect);
    this.#framedAspect = aspect;
    this.#fullest = undefined;
    return true;
  }

  get fitted(): boolean {
    return this.#framedAspect === this.#aspect;
  }

  /** The next `fit` frames it afresh. */
  unfit(): void {
    this.#framedAspect = 0;
  }

  /** Lends `use` a copy at the instant that shows most. */
  withStill<Result>(use: (still: Stage) => Result): Result {
    this.#fullest ??= this.stage.fullest(this.#aspect).time;
    const still = new Stage(this.stage.effect, { seed: this.#seed, params: this.params });
    try {
      still.setView(this.stage.view);
      still.seek(this.#fullest);
      return use(still);
    } finally {
      still.dispose();
    }
  }
}
