// Effects in the display list of PixiJS 8, on its WebGL renderer.
import {
  RenderContainer,
  Ticker,
  UPDATE_PRIORITY,
  type Bounds,
  type ContainerOptions,
  type DestroyOptions,
  type PointData,
  type Renderer,
} from "pixi.js";
import { oneShot } from "./core/world.js";
import { World, type Effect, type Instance, type SpawnOptions, type Vec3 } from "./index.js";
import { draw } from "./pixi/drawing.js";
import { Plane } from "./pixi/plane.js";

export { loadEffect } from "./index.js";

export interface MoteContainerOptions extends ContainerOptions {
  /** Default 100. */
  pixelsPerMeter?: number | undefined;
  /** Degrees from which its effects are seen: 0, the default, is from the side, and 90 from above. */
  tilt?: number | undefined;
  /** `Ticker.shared` advances it. Default true; otherwise call `update`. */
  autoUpdate?: boolean | undefined;
}

export interface PlayOptions extends Omit<SpawnOptions, "position"> {
  /** In the container's own pixels. Default 0. */
  x?: number | undefined;
  y?: number | undefined;
}

// PixiJS packs a colour as alpha, blue, green and red.
function channel(packed: number, index: number): number {
  return ((packed >>> (8 * index)) & 255) / 255;
}

/** Any number of effects, which take one place in the display list. */
export class MoteContainer extends RenderContainer {
  readonly #plane: Plane;
  readonly #tinted = new WeakMap<Instance, string>();
  #world: World | undefined;
  #autoUpdate = false;
  #plays = 0;

  constructor(options: MoteContainerOptions = {}) {
    const { pixelsPerMeter = 100, tilt = 0, autoUpdate = true, ...rest } = options;
    super({ label: "MoteContainer", ...rest });
    this.#plane = new Plane(pixelsPerMeter, tilt);
    this.autoUpdate = autoUpdate;
  }

  /** For the events of all its effects, and quality. An effect must have loaded. */
  get world(): World {
    if (!this.#world) (this.#world = new World()).setViewpoint(this.#plane.viewpoint);
    return this.#world;
  }

  get autoUpdate(): boolean {
    return this.#autoUpdate;
  }
  set autoUpdate(on: boolean) {
    if (on === this.#autoUpdate) return;
    this.#autoUpdate = on;
    if (on) Ticker.shared.add(this.#tick, undefined, UPDATE_PRIORITY.NORMAL);
    else Ticker.shared.remove(this.#tick);
  }

  /** Starts an effect, which stays until it is disposed. */
  spawn(effect: Effect, { x = 0, y = 0, ...options }: PlayOptions = {}): Instance {
    if (this.destroyed) throw new Error("mote: this container has been destroyed");
    if ("position" in options) throw new TypeError("mote: give the place as { x, y }");
    const instance = this.world.spawn(effect, { ...options, position: this.toMeters({ x, y }) });
    this.onViewUpdate();
    return instance;
  }

  /** Fire and forget: a new seed each time, and it goes once it has finished. */
  play(effect: Effect, options: PlayOptions = {}): Instance {
    return this.spawn(effect, oneShot(options, ++this.#plays));
  }

  /** Takes an instance to a point of the container in the next update, releasing along the way. */
  move(instance: Instance, to: PointData): void {
    instance.move({ position: this.toMeters(to) });
  }

  /** From a point of the container to the world of its instances. */
  toMeters({ x, y }: PointData): Vec3 {
    return this.#plane.toWorld(x, y);
  }

  /** From the world, as in an event, to a point of the container. */
  toPixels(position: Vec3): PointData {
    return this.#plane.toLocal(position);
  }

  update(seconds: number): void {
    this.onViewUpdate();
    this.#world?.update(seconds);
  }

  readonly #tick = (ticker: Ticker) => this.update(ticker.deltaMS / 1000);

  /** Round its particles. They are never kept, since any call on an instance may change them. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  protected override updateBounds(): void {
    // PixiJS asks while it applies options such as `width`, before there are any members.
    const instances = #world in this ? (this.#world?.instances ?? []) : [];
    const bounds = this._bounds.clear();
    for (const box of instances.flatMap((instance) => instance.bounds() ?? [])) {
      for (const { x, y } of this.#plane.corners(box)) bounds.addFrame(x, y, x, y);
    }
    if (!bounds.isValid) bounds.set(0, 0, 0, 0);
  }

  override render(renderer: Renderer): void {
    const instances = this.#world?.instances ?? [];
    if (!instances.length) return;
    const { worldColor, projectionMatrix, worldTransformMatrix, offset } =
      renderer.globalUniforms.globalUniformData;
    const tint = [0, 1, 2, 3].map((i) => channel(worldColor, i) * channel(this.groupColorAlpha, i));
    for (const instance of instances) {
      if (this.#tinted.get(instance) !== tint.join()) instance.setTint(tint);
      this.#tinted.set(instance, tint.join());
    }
    const toTarget = worldTransformMatrix
      .clone()
      .append(this.groupTransform)
      .translate(-offset.x, -offset.y);
    draw(renderer, this.world, this.#plane.camera(projectionMatrix.clone().append(toTarget)));
  }

  /** With its instances. The effects that they played are left alone. */
  override destroy(options?: DestroyOptions): void {
    this.autoUpdate = false;
    this.#world?.dispose();
    super.destroy(options);
  }
}
