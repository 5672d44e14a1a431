import { Group, type Camera, type PointLight, type Scene, type WebGLRenderer } from "three";
import { oneShot } from "../core/world.js";
import {
  Renderer,
  World,
  type Camera as MoteCamera,
  type Effect,
  type Scene as MoteScene,
  type Vec3Like,
  type WorldOptions,
} from "../index.js";
import { makeLights, shine } from "./lights.js";
import { makeBlank, MoteObject, placementOf, type ObjectOptions } from "./object.js";
import { lightingOf, targetOf } from "./scene.js";

export interface MoteSystemOptions extends WorldOptions {
  /** How many point lights follow the particles that have a `light`. Default 0. */
  lights?: number | undefined;
}

/** One camera's view of one scene. */
interface Pass {
  frame: number;
  camera: Camera;
  drawn: Set<MoteObject>;
  lighting: MoteScene;
}

function cameraOf(camera: Camera): MoteCamera {
  return { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements };
}

function refuseUnsupported(renderer: WebGLRenderer): void {
  if (!(renderer as { isWebGLRenderer?: boolean } | undefined)?.isWebGLRenderer) {
    throw new TypeError("mote: MoteSystem needs a WebGLRenderer; WebGPURenderer is not supported");
  }
  if (renderer.capabilities.logarithmicDepthBuffer) {
    throw new Error("mote: logarithmicDepthBuffer is not supported; use reversedDepthBuffer");
  }
}

/** Plays effects for one renderer. Add it to the scene, and call `update` before each frame. */
export class MoteSystem extends Group {
  readonly isMoteSystem = true;
  /** They are its children. */
  readonly lights: readonly PointLight[];
  /** @internal */
  readonly blank = makeBlank();
  readonly #host: WebGLRenderer;
  readonly #options: WorldOptions;
  readonly #objects = new Set<MoteObject>();
  #world: World | undefined;
  #renderer: Renderer | undefined;
  #pass: Pass | undefined;
  #problem: string | undefined;
  #plays = 0;

  constructor(renderer: WebGLRenderer, { lights = 0, ...options }: MoteSystemOptions = {}) {
    super();
    refuseUnsupported(renderer);
    this.#host = renderer;
    this.#options = options;
    this.lights = makeLights(lights);
    for (const light of this.lights) this.add(light);
  }

  /** For the events of all its effects, quality and level of detail. An effect must have loaded. */
  get world(): World {
    return (this.#world ??= new World(this.#options));
  }

  /** An effect to add to any object in the scene. It stays until it is disposed. */
  create(effect: Effect, options: ObjectOptions = {}): MoteObject {
    const object = new MoteObject(this, effect, options);
    this.#objects.add(object);
    return object;
  }

  /** Fire and forget: a child of the system, with a new seed, that goes once it has finished. */
  play(effect: Effect, position: Vec3Like, options: ObjectOptions = {}): MoteObject {
    const object = this.create(effect, { ...oneShot(options, ++this.#plays), position });
    this.add(object);
    return object;
  }

  /**
   * Takes each effect to its object's place, and advances it. Weather follows `camera`, and the
   * lights go to the particles that matter most to it; by default it is the last that drew them.
   */
  update(seconds: number, camera = this.#pass?.camera): void {
    const world = this.#world;
    if (!world) return;
    this.#sweep();
    for (const object of this.#objects) object.beforeUpdate(seconds);
    if (camera) {
      camera.updateWorldMatrix(true, false);
      world.setViewpoint({ ...placementOf(camera.matrixWorld), scale: 1 });
    }
    world.update(seconds);
    this.#sweep();
    if (this.lights.length && !world.disposed) {
      shine(this.lights, world.lights(camera && cameraOf(camera), this.lights.length), this);
    }
  }

  /** Uploads an effect's textures and compiles its shaders for a scene and the present target. */
  prepare(effect: Effect, scene: Scene): void {
    this.#drawing().prepare(effect, targetOf(this.#host, scene));
  }

  /** The copy of a scene has a plain group in its place, and its objects' clones stay with it. */
  override clone(recursive?: boolean): this {
    return new Group().copy(this, recursive) as this;
  }

  /** With all its objects. The effects that they played are left alone. */
  override dispose(): void {
    this.removeFromParent();
    for (const object of this.#objects) object.dispose();
    this.#world?.dispose();
    this.#renderer?.dispose();
    this.blank.geometry.dispose();
    this.blank.material.dispose();
  }

  /** @internal */
  forget(object: MoteObject): void {
    this.#objects.delete(object);
  }

  #sweep(): void {
    for (const object of this.#objects) if (!object.instance.exists) object.dispose();
  }

  #drawing(): Renderer {
    return (this.#renderer ??= new Renderer(this.#host.getContext() as WebGL2RenderingContext));
  }

  #passOf(scene: Scene, camera: Camera): Pass {
    const { frame } = this.#host.info.render;
    if (this.#pass?.frame !== frame || this.#pass.camera !== camera) {
      this.#pass = { frame, camera, drawn: new Set(), lighting: lightingOf(scene) };
    }
    return this.#pass;
  }

  /**
   * `first`, and the effects that three would call next with nothing else between, each with the
   * layer that keeps its `renderOrder`. A mirror, which draws inside a frame, gets that frame's runs.
   */
  #runFrom(first: MoteObject, scene: Scene, pass: Pass): Map<MoteObject, number> {
    const items = this.#host.renderLists.get(scene, 0).transparent;
    const run = new Map([[first, 1]]);
    const start = items.findIndex((item) => item.object === first);
    for (let i = start + 1, layer = 1; start >= 0; i++) {
      const [before, item] = [items[i - 1], items[i]];
      if (!before || item?.material !== this.blank.material) break;
      const object = item.object as MoteObject;
      if (item.renderOrder !== before.renderOrder || item.groupOrder !== before.groupOrder) layer++;
      if (!pass.drawn.has(object) && object.layers.test(pass.camera.layers)) run.set(object, layer);
    }
    return run;
  }

  /** @internal Effects are drawn in runs, so that they share batches and the copy of the depth. */
  draw(first: MoteObject, host: WebGLRenderer, scene: Scene, camera: Camera): void {
    if (host !== this.#host) throw new Error("mote: each renderer needs a MoteSystem of its own");
    const pass = this.#passOf(scene, camera);
    if (pass.drawn.has(first)) return;
    const run = [...this.#runFrom(first, scene, pass)].filter(([{ instance }]) => instance.exists);
    for (const [object, layer] of run) {
      pass.drawn.add(object);
      object.applyTint();
      object.instance.setLayer(layer);
    }
    const { drawCalls, error } = this.#drawing().draw(
      this.world,
      { ...cameraOf(camera), firstLayer: 1 },
      { ...targetOf(host, scene), ...pass.lighting },
    );
    for (const [object] of run) object.instance.setLayer(0);
    host.info.render.calls += drawCalls;
    if (error && error !== this.#problem) console.error(`mote: ${(this.#problem = error)}`);
  }
}
