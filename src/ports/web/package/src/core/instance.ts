import type { Effect, Sound } from "./effect.js";
import { choose, exchange, send } from "./exchange.js";
import type { Color, Placement, Transform, Vec3, Vec3Like } from "./geometry.js";
import { Listened } from "./listeners.js";
import { c, disposedError } from "./module.js";
import { checkPlacement } from "./shapes.js";
import type { World } from "./world.js";

/** A number, a vector, or a colour: sRGB in 0..1, or text such as "#ff8800". */
export type ParamValue = number | Vec3Like | Color | string;

/** For level of detail. An essential instance never sleeps and is never thinned. */
export type Priority = "low" | "normal" | "high" | "essential";

export type ParticleEventKind = "birth" | "death" | "collision";

export interface InstanceEvent {
  kind: ParticleEventKind | "finished" | "cue";
  instance: Instance;
  /** Unless it is of the whole instance, or of a group. */
  emitter: string | undefined;
  /** Seconds on the instance's clock. */
  time: number;
  /** For a collision: the contact point, the velocity on arrival, and the surface's normal. */
  position: Vec3;
  velocity: Vec3;
  normal: Vec3;
}

export interface Cue {
  name: string;
  /** The path of its emitter or group. */
  source: string;
  sound: Sound | undefined;
  volume: number;
  pitch: number;
  /** Metres that the camera moves at first, and the seconds in which that dies away. */
  shakeStrength: number;
  shakeDuration: number;
}

export interface CueEvent extends InstanceEvent {
  cue: Cue;
}

export interface InstanceEvents {
  /** These three are raised only by an instance that names them in its `events`. */
  birth: InstanceEvent;
  death: InstanceEvent;
  collision: InstanceEvent;
  finished: InstanceEvent;
  cue: CueEvent;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export interface Stats {
  live: number;
  peak: number;
  born: number;
  /** Births and copies refused by a cap, a limit or lack of memory. */
  skipped: number;
  copies: number;
  stateBytes: number;
}

/** In world space, with its over-life curves applied. */
export interface Particle {
  emitter: string;
  /** Counts the emitter's births, within the copy whose seed is `copy`, or within 0. */
  id: number;
  copy: number;
  age: number;
  lifetime: number;
  position: Vec3;
  velocity: Vec3;
  width: number;
  height: number;
  thickness: number;
  angle: number;
  color: number[];
  intensity: number;
}

const priorities: readonly Priority[] = ["low", "normal", "high", "essential"];

/** @internal */
export function priorityNumber(priority: Priority): number {
  return choose("priority", priorities, priority) - 1;
}

/**
 * One effect playing in a world. Once it or its world is disposed, using it is an error. One that
 * has gone by itself, through `autoDispose`, ignores changes and reads as finished.
 */
export class Instance extends Listened<InstanceEvents> {
  readonly world: World;
  readonly effect: Effect;
  /** @internal */
  readonly handle: bigint;
  #disposed = false;

  /** @internal */
  constructor(world: World, effect: Effect, handle: bigint) {
    super();
    this.world = world;
    this.effect = effect;
    this.handle = handle;
  }

  get #world(): number {
    if (this.#disposed) throw disposedError("instance");
    return this.world.pointer;
  }

  #emitter(path: string): number {
    return choose("emitter", this.effect.emitters, path);
  }

  #param(name: string): number {
    const names = this.effect.params.map((param) => param.name);
    return choose("param", names, name);
  }

  /** False once it has been disposed, or has gone by itself. */
  get exists(): boolean {
    if (this.#disposed || this.world.disposed) return false;
    return c().instance_exists(this.#world, this.handle) !== 0;
  }

  /** Travels there during the next update, releasing along the way. */
  move(to: Placement): void {
    checkPlacement(to);
    send(to, () => c().instance_move(this.#world, this.handle, false));
  }

  /** Jumps there: no births along the way, no inherited speed, no trail across the gap. */
  teleport(to: Placement): void {
    checkPlacement(to);
    send(to, () => c().instance_move(this.#world, this.handle, true));
  }

  /** Where it was last put. */
  get transform(): Transform {
    return exchange({}, () => c().instance_transform(this.#world, this.handle));
  }

  /** What `inherit_velocity` takes. With `null`, as at first, it is measured from the moves. */
  setVelocity(velocity: Vec3Like | null): void {
    send({ velocity }, () => c().instance_set_velocity(this.#world, this.handle, !!velocity));
  }

  /** It is clamped to the param's range. An unknown name or a wrong kind of value is an error. */
  setParam(name: string, value: ParamValue): void {
    const index = this.#param(name);
    if (!send({ value }, () => c().instance_set_param(this.#world, this.handle, index))) {
      const kind = String(this.effect.params[index]?.kind);
      throw new TypeError(`mote: the param "${name}" is a ${kind}, not ${JSON.stringify(value)}`);
    }
  }

  setParams(values: Readonly<Record<string, ParamValue>>): void {
    for (const [name, value] of Object.entries(values)) this.setParam(name, value);
  }

  getParam(name: string): number | readonly number[] {
    const index = this.#param(name);
    const { value = this.effect.params[index]?.default } = exchange<{ value?: number | number[] }>(
      {},
      () => c().instance_param(this.#world, this.handle, index),
    );
    return value ?? 0;
  }

  /** Multiplies the colour of all its particles and lights at once, even in a pause. */
  setTint(color: Color | string): void {
    if (!send({ value: color }, () => c().instance_set_tint(this.#world, this.handle))) {
      throw new TypeError(`mote: a tint is a color, not ${JSON.stringify(color)}`);
    }
  }

  /** The share of its particles to release, from 0 to 1. */
  setQuality(quality: number): void {
    c().instance_set_quality(this.#world, this.handle, quality);
  }

  /** It is drawn after every instance in a lower layer. */
  setLayer(layer: number): void {
    c().instance_set_layer(this.#world, this.handle, layer);
  }

  setPriority(priority: Priority): void {
    c().instance_set_priority(this.#world, this.handle, priorityNumber(priority));
  }

  /** A hidden emitter is simulated but not drawn. */
  showEmitter(emitter: string, shown: boolean): void {
    c().instance_show_emitter(this.#world, this.handle, this.#emitter(emitter), shown);
  }

  /** A factor on its time, from 0 to 100. */
  get timeScale(): number {
    return c().instance_time_scale(this.#world, this.handle);
  }

  set timeScale(scale: number) {
    c().instance_set_time_scale(this.#world, this.handle, scale);
  }

  get paused(): boolean {
    return c().instance_paused(this.#world, this.handle) !== 0;
  }

  set paused(paused: boolean) {
    c().instance_set_paused(this.#world, this.handle, paused);
  }

  /** Releases particles in the next step: from the emitter, or about a place in the world. */
  burst(emitter: string, count: number, at?: { position: Vec3Like; normal?: Vec3Like }): void {
    const index = this.#emitter(emitter);
    if (at) checkPlacement(at);
    send(at ?? {}, () => c().instance_burst(this.#world, this.handle, index, count, !!at));
  }

  /** Releases again from the beginning, with new draws; what is in flight goes on. */
  play(): void {
    c().instance_play(this.#world, this.handle);
  }

  /** Stops releasing; particles live out their lives. */
  stop(): void {
    c().instance_stop(this.#world, this.handle);
  }

  /** Removes every particle; releasing goes on. */
  clear(): void {
    c().instance_clear(this.#world, this.handle);
  }

  /** Back to time 0 with the same draws. */
  restart(): void {
    c().instance_restart(this.#world, this.handle);
  }

  /** Goes to `time` seconds, raising no events. */
  seek(time: number): void {
    c().instance_seek(this.#world, this.handle, time);
  }

  /** Seconds. */
  get time(): number {
    return c().instance_time(this.#world, this.handle);
  }

  /** Seconds until nothing is left of it under its present params; infinite if it is endless. */
  get duration(): number {
    return c().instance_duration(this.#world, this.handle);
  }

  /** Nothing is alive, and nothing more will be released. */
  get finished(): boolean {
    return c().instance_finished(this.#world, this.handle) !== 0;
  }

  /** Level of detail has stopped simulating it. */
  get asleep(): boolean {
    return c().instance_asleep(this.#world, this.handle) !== 0;
  }

  /** The share of its particles that level of detail leaves it, from 0 to 1. */
  get detail(): number {
    return c().instance_detail(this.#world, this.handle);
  }

  /** The box round all that would be drawn now, if that is anything. */
  bounds(): Bounds | undefined {
    return exchange<{ bounds?: Bounds }>({}, () => c().instance_bounds(this.#world, this.handle))
      .bounds;
  }

  /** Of the simulation's state, as `mote simulate --format hash` prints it on any machine. */
  hash(): string {
    const hash = c().instance_hash(this.#world, this.handle);
    return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
  }

  /** For one emitter, or for all. */
  stats(emitter?: string): Stats {
    const index = emitter === undefined ? -1 : this.#emitter(emitter);
    return exchange({}, () => c().instance_stats(this.#world, this.handle, index));
  }

  /** A copy of every live particle. */
  particles(): Particle[] {
    return exchange<{ particles: Particle[] }>({}, () =>
      c().instance_particles(this.#world, this.handle),
    ).particles;
  }

  /** Removes it at once. To let it die away, spawn it with `autoDispose` and call `stop`. */
  dispose(): void {
    if (!this.#disposed && !this.world.disposed) this.world.remove(this);
    this.#disposed = true;
  }
}
