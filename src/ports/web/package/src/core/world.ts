import { buildBatches, type Batch, type Resources } from "./batches.js";
import { cameraInput, type Camera } from "./camera.js";
import { players, pointerOf, type Effect } from "./effect.js";
import { choose, exchange, forget, remember, send } from "./exchange.js";
import type { Placement, Vec3, Vec3Like } from "./geometry.js";
import {
  Instance,
  priorityNumber,
  type Cue,
  type InstanceEvent,
  type InstanceEvents,
  type ParamValue,
  type ParticleEventKind,
  type Priority,
} from "./instance.js";
import { Listened } from "./listeners.js";
import { c, disposedError, made } from "./module.js";
import { checkPlacement } from "./shapes.js";

export interface Hit {
  /** 0 at `from`, and 1 at `to`. */
  fraction: number;
  /** Of unit length, out of the surface. */
  normal: Vec3Like;
}

export interface WorldOptions {
  /** Seconds that one update may simulate; the rest is dropped. Default 0.25. */
  maxCatchUp?: number | undefined;
  /** Events that one update may raise; the rest are dropped. Default 4096. */
  maxEvents?: number | undefined;
  /** The most live particles in any one instance. */
  particleLimit?: number | undefined;
  /** Seconds of prewarming that one update may do; further instances wait. Default no limit. */
  prewarmBudget?: number | undefined;
  /** For `host` colliders: the first surface between two points. It may not call mote. */
  raycast?: ((from: Vec3, to: Vec3) => Hit | null | undefined) | undefined;
}

export interface SpawnOptions extends Placement {
  seed?: number | undefined;
  params?: Readonly<Record<string, ParamValue>> | undefined;
  quality?: number | undefined;
  layer?: number | undefined;
  priority?: Priority | undefined;
  /** Which events of its particles to raise. "finished" and "cue" always are. */
  events?: readonly ParticleEventKind[] | undefined;
  /** It goes by itself once it has finished. Default false. */
  autoDispose?: boolean | undefined;
  /** Where a `follow` target is in the world, at `time` seconds. It may not call mote. */
  locate?: ((name: string, time: number) => Placement | null | undefined) | undefined;
}

export interface DetailOptions {
  /** Instances that no camera can see are not simulated. Default true. */
  sleep?: boolean | undefined;
  /** An instance twice this many metres away releases half its particles. Default 10. */
  thinDistance?: number | undefined;
  /** Births are thinned to keep about this many particles in all. Default no budget. */
  particleBudget?: number | undefined;
}

export interface Light {
  /** The same in every frame for one particle. */
  id: bigint;
  instance: Instance;
  emitter: string;
  position: Vec3;
  radius: number;
  /** sRGB in 0..1. */
  color: number[];
  intensity: number;
}

type Unresolved<Type> = Omit<Type, "instance" | "emitter"> & { instance: bigint; emitter: number };

interface Polled {
  events: (Unresolved<InstanceEvent> & { cue?: Omit<Cue, "sound"> & { sound?: string } })[];
  dropped: number;
}

/** @internal */
export function eventsInput(kinds: readonly ParticleEventKind[] = []): object {
  for (const kind of kinds) choose("event", ["birth", "death", "collision"], kind);
  return Object.fromEntries(kinds.map((kind) => [kind, true]));
}

/** @internal A one-shot has a new seed, and goes once it has finished, unless it is told otherwise. */
export function oneShot<Options extends Pick<SpawnOptions, "seed" | "autoDispose">>(
  options: Options,
  seed: number,
): Options {
  return { ...options, seed: options.seed ?? seed, autoDispose: options.autoDispose ?? true };
}

/** A set of instances that are updated and drawn together. It hears all their events. */
export class World extends Listened<InstanceEvents> {
  #pointer: number;
  readonly #raycast: number;
  readonly #members = new Map<bigint, { instance: Instance; locate: number }>();
  readonly #resources: Resources = new Map();
  #dropped = 0;
  #plays = 0;

  constructor(options?: WorldOptions);
  /** @internal */
  constructor(options: WorldOptions, create: (raycast: number) => number);
  constructor(options: WorldOptions = {}, create?: (raycast: number) => number) {
    super();
    const { raycast } = options;
    this.#raycast = remember(
      raycast &&
        (({ from, to }: { from: Vec3; to: Vec3 }) => {
          const hit = raycast(from, to);
          return hit && { fraction: hit.fraction, normal: hit.normal };
        }),
    );
    try {
      this.#pointer = create
        ? create(this.#raycast)
        : made(send(options, () => c().world_create(this.#raycast)));
    } catch (error) {
      forget(this.#raycast);
      throw error;
    }
    players.add(this);
  }

  /** @internal */
  get pointer(): number {
    if (!this.#pointer) throw disposedError("world");
    return this.#pointer;
  }

  get disposed(): boolean {
    return !this.#pointer;
  }

  get instances(): Instance[] {
    return Array.from(this.#members.values(), (member) => member.instance);
  }

  /** How many events have been lost to `maxEvents`. */
  get droppedEvents(): number {
    return this.#dropped;
  }

  /** Starts an effect. It stays until it is disposed, unless it has `autoDispose`. */
  spawn(effect: Effect, options: SpawnOptions = {}): Instance {
    const [world, pointer, { locate }] = [this.pointer, pointerOf(effect), options];
    checkPlacement(options);
    const input = {
      ...options,
      ...eventsInput(options.events),
      priority: priorityNumber(options.priority ?? "normal"),
    };
    const callback = remember(
      locate &&
        (({ name, time }: { name: string; time: number }) => {
          const found = locate(name, time);
          if (found) checkPlacement(found);
          return found;
        }),
    );
    let instance: Instance | undefined;
    try {
      const handle = made(send(input, () => c().instance_create(world, pointer, callback)));
      instance = this.adopt(effect, handle, callback);
      instance.setParams(options.params ?? {});
      return instance;
    } catch (error) {
      instance?.dispose();
      forget(callback);
      throw error;
    }
  }

  /** Fire and forget: `spawn` with a new seed each time, and `autoDispose`. */
  play(effect: Effect, options: SpawnOptions = {}): Instance {
    checkPlacement(options);
    return this.spawn(effect, oneShot(options, ++this.#plays));
  }

  /** Advances every instance by so many seconds, in fixed steps, and then tells the listeners. */
  update(seconds: number): void {
    this.advance(seconds);
    const { events, dropped } = exchange<Polled>({}, () => c().world_poll(this.pointer));
    const errors: unknown[] = [];
    const ended: bigint[] = dropped === this.#dropped ? [] : [...this.#members.keys()];
    this.#dropped = dropped;
    for (const polled of events) {
      // A listener may have disposed it.
      const instance = this.#members.get(polled.instance)?.instance;
      if (!instance) continue;
      if (polled.kind === "finished") ended.push(polled.instance);
      const { cue } = polled;
      const sound = cue && instance.effect.sounds.find(({ path }) => path === cue.sound);
      const emitter = instance.effect.emitters[polled.emitter];
      const event = { ...polled, instance, emitter, ...(cue && { cue: { ...cue, sound } }) };
      instance.tell(polled.kind, event as InstanceEvent, errors);
      this.tell(polled.kind, event as InstanceEvent, errors);
    }
    for (const handle of ended) {
      if (!this.#members.get(handle)?.instance.exists) this.#forget(handle);
    }
    if (errors.length) throw errors[0];
  }

  /** What `"follow": "camera"` follows. It looks along its own -Z. */
  setViewpoint(viewpoint: Placement): void {
    checkPlacement(viewpoint);
    send(viewpoint, () => c().world_set_viewpoint(this.pointer));
  }

  /** The point `origin` becomes (0, 0, 0), and everything keeps its place in the level. */
  shiftOrigin(origin: Vec3Like): void {
    send({ origin }, () => c().world_shift_origin(this.pointer));
  }

  /** From 0 to 1. It multiplies each instance's own. */
  setQuality(quality: number): void {
    c().world_set_quality(this.pointer, quality);
  }

  /** Turns level of detail on, or off with `null`. Its cameras are those that draw the world. */
  setDetail(options: DetailOptions | null): void {
    made(send(options ?? {}, () => c().world_set_detail(this.pointer, options !== null)));
  }

  /** The lights of its particles. Past `max`, those that matter least to `camera` are left out. */
  lights(camera?: Camera, max = Infinity): Light[] {
    const { lights } = exchange<{ lights: Unresolved<Light>[] }>(
      camera ? cameraInput(camera) : {},
      () => c().world_lights(this.pointer, camera !== undefined, max),
    );
    return lights.flatMap((light) => {
      const instance = this.#members.get(light.instance)?.instance;
      const emitter = instance?.effect.emitters[light.emitter] ?? "";
      return instance ? { ...light, instance, emitter } : [];
    });
  }

  /** What `camera` sees, in drawing order, for a renderer of your own. All of it is a copy. */
  batches(camera: Camera): Batch[] {
    return buildBatches(this.pointer, camera, this.#resources);
  }

  /** With all its instances. */
  dispose(): void {
    if (!this.#pointer) return;
    this.destroy();
    this.#pointer = 0;
    for (const handle of this.#members.keys()) this.#forget(handle);
    this.#resources.clear();
    forget(this.#raycast);
    players.delete(this);
  }

  #forget(handle: bigint): void {
    forget(this.#members.get(handle)?.locate ?? 0);
    this.#members.delete(handle);
  }

  /** @internal */
  remove(instance: Instance): void {
    c().instance_destroy(this.pointer, instance.handle);
    this.#forget(instance.handle);
  }

  /** @internal */
  replace(_effect: Effect, old: number, next: number): void {
    if (c().world_replace_effect(this.pointer, old, next)) this.#resources.clear();
  }

  /** @internal */
  protected adopt(effect: Effect, handle: bigint, locate: number): Instance {
    const instance = new Instance(this, effect, handle);
    this.#members.set(handle, { instance, locate });
    return instance;
  }

  /** @internal */
  protected advance(seconds: number): void {
    c().world_update(this.pointer, seconds);
  }

  /** @internal */
  protected destroy(): void {
    c().world_destroy(this.pointer);
  }
}
