import type { Camera } from "./camera.js";
import { pointerOf, type Effect } from "./effect.js";
import { exchange, send } from "./exchange.js";
import type { Vec3, Vec3Like } from "./geometry.js";
import type { Instance } from "./instance.js";
import { c, disposedError, made } from "./module.js";
import { eventsInput, World, type SpawnOptions, type WorldOptions } from "./world.js";

export interface StageOptions
  extends WorldOptions, Pick<SpawnOptions, "seed" | "params" | "events"> {}

/** Where a stage is seen from, with +Y up. */
export interface View<Point = Vec3> {
  position: Point;
  target: Point;
  /** Degrees from the bottom of the picture to its top. */
  fov: number;
  orthographic: boolean;
  /** Metres from the bottom of the picture to its top, when it is orthographic. */
  height: number;
}

/**
 * A world with one instance of an effect, and the camera that `mote render` would give it. Call
 * `frame` once its params are set. `Renderer.drawStage` draws it with all that its `stage` key says.
 */
export class Stage extends World {
  readonly instance: Instance;
  readonly #stage: number;

  constructor(effect: Effect, options: StageOptions = {}) {
    const input = { ...options, ...eventsInput(options.events) };
    let stage = 0;
    super(options, (raycast) => {
      stage = made(send(input, () => c().stage_create(pointerOf(effect), raycast)));
      return c().stage_world(stage);
    });
    this.#stage = stage;
    this.instance = this.adopt(effect, c().stage_instance(stage), 0);
    try {
      this.instance.setParams(options.params ?? {});
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** @internal */
  get stagePointer(): number {
    if (this.disposed) throw disposedError("stage");
    return this.#stage;
  }

  get effect(): Effect {
    return this.instance.effect;
  }

  /** Seconds. */
  get time(): number {
    return this.instance.time;
  }

  /** As the instance's `seek`, with the camera kept in step for weather that follows it. */
  seek(time: number): void {
    c().stage_seek(this.stagePointer, time);
  }

  /**
   * Chooses the home view for a picture whose width over its height is `aspect`. It holds the whole
   * of a one-shot or the settled state of an endless effect, or else the `span` of seconds. What
   * the file's camera says is kept. It plays a thinned copy, so it is not for every frame.
   */
  frame(aspect: number, span?: { begin: number; end: number }): void {
    c().stage_frame(this.stagePointer, aspect, span?.begin ?? 0, span?.end ?? -1);
  }

  /**
   * The `time` at which the framed effect shows most, for a still, and the stretch in which anything
   * shows. Of an `endless` one, only the steady state is looked at.
   */
  fullest(aspect: number): { time: number; begin: number; end: number; endless: boolean } {
    return exchange({}, () => c().stage_fullest(this.stagePointer, aspect));
  }

  /** The one that was set, or else the home view, which the file may move with time. */
  get view(): View {
    return exchange({}, () => c().stage_view(this.stagePointer));
  }

  /** What is left out stays as it is. `null` goes back to the home view. */
  setView(view: Partial<View<Vec3Like>> | null): void {
    send(view ?? {}, () => c().stage_set_view(this.stagePointer, view !== null));
  }

  /** Moves the eye round the target: degrees anticlockwise about +Y, and degrees upward. */
  orbit(yaw: number, pitch: number): void {
    c().stage_orbit(this.stagePointer, yaw, pitch);
  }

  /** A factor below 1 moves closer. */
  zoom(factor: number): void {
    c().stage_zoom(this.stagePointer, factor);
  }

  /** Slides the eye and the target, in heights of the picture. */
  pan(right: number, up: number): void {
    c().stage_pan(this.stagePointer, right, up);
  }

  /** The view as matrices, for `Renderer.draw`. */
  camera(aspect: number): Camera {
    return exchange({}, () => c().stage_camera(this.stagePointer, aspect));
  }

  /** @internal */
  override replace(effect: Effect, old: number, next: number): void {
    if (effect === this.effect && this.instance.exists) {
      made(c().stage_set_effect(this.stagePointer, next));
    }
    super.replace(effect, old, next);
  }

  /** @internal */
  protected override advance(seconds: number): void {
    c().stage_update(this.stagePointer, seconds);
  }

  /** @internal */
  protected override destroy(): void {
    c().stage_destroy(this.stagePointer);
  }
}
