import {
  BufferGeometry,
  Color,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Quaternion,
  Vector3,
  type Object3D,
} from "three";
import type { Effect, Instance, Placement, SpawnOptions } from "../index.js";
import { srgb } from "./scene.js";
import type { MoteSystem } from "./system.js";

export type ObjectOptions = Omit<SpawnOptions, "layer">;

/** @internal An effect is a mesh with no triangles, so that three culls, sorts and calls it. */
export function makeBlank(): { geometry: BufferGeometry; material: MeshBasicMaterial } {
  const material = new MeshBasicMaterial({ transparent: true, depthWrite: false, fog: false });
  return { geometry: new BufferGeometry(), material };
}

/** @internal */
export function placementOf(matrix: Matrix4): Placement {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, rotation, new Vector3());
  // Something that is scaled to nothing has no rotation to be found.
  const scale = matrix.getMaxScaleOnAxis();
  return matrix.determinant() ? { position, rotation, scale } : { position, scale };
}

function isShown(object: Object3D): boolean {
  return object.visible && (object.parent ? isShown(object.parent) : "isScene" in object);
}

/** One effect in a scene, from `MoteSystem.create` or `play`. */
export class MoteObject extends Mesh {
  readonly isMoteObject = true;
  readonly system: MoteSystem;
  /** With `opacity`, it multiplies the colour of all its particles and lights. */
  readonly tint = new Color(1, 1, 1);
  opacity = 1;
  readonly #instance: Instance;
  readonly #options: ObjectOptions;
  readonly #placed = new Matrix4();
  #started = false;
  #tinted = "";

  /** @internal */
  constructor(system: MoteSystem, effect: Effect, options: ObjectOptions) {
    super(system.blank.geometry, system.blank.material);
    this.system = system;
    this.name = effect.name;
    this.frustumCulled = false;
    this.#options = options;
    this.#instance = system.world.spawn(effect, options);
    const { position, rotation, scale } = this.#instance.transform;
    this.position.copy(position);
    this.quaternion.copy(rotation);
    this.scale.setScalar(scale);
    this.#placed.compose(this.position, this.quaternion, this.scale);
    // Passes that override or swap materials, as for normals or outlines, get no particles.
    this.onAfterRender = (renderer, scene, camera, _geometry, material) => {
      if (material === system.blank.material) system.draw(this, renderer, scene, camera);
    };
  }

  /** For params, events, `play`, `stop`, `seek` and the rest. Its place, tint and layer are set here. */
  get instance(): Instance {
    // Whatever is asked of it may start it, which must happen where it stands.
    if (!this.#started && this.#instance.exists) this.#follow(true);
    return this.#instance;
  }

  /** After a change of place, this makes it a jump: nothing is released along the way. */
  teleport(): void {
    this.#follow(true);
  }

  #follow(jumps: boolean): void {
    this.updateWorldMatrix(true, false);
    if (this.matrixWorld.equals(this.#placed)) return;
    this.#placed.copy(this.matrixWorld);
    this.#instance[jumps ? "teleport" : "move"](placementOf(this.#placed));
  }

  /** @internal */
  beforeUpdate(seconds: number): void {
    this.#follow(!this.#started || !(seconds > 0));
    this.#started = true;
    this.applyTint();
  }

  /** @internal A hidden effect is made clear, so that its lights go out. */
  applyTint(): void {
    const tint = [...srgb(this.tint), isShown(this) ? this.opacity : 0];
    if (tint.join() !== this.#tinted) this.#instance.setTint(tint);
    this.#tinted = tint.join();
  }

  override raycast(): void {}

  /** Another instance of the effect, from its beginning. */
  override clone(recursive?: boolean): this {
    const other = this.system.create(this.#instance.effect, this.#options).copy(this, recursive);
    other.tint.copy(this.tint);
    other.opacity = this.opacity;
    return other as this;
  }

  /** Removes it, with its particles, from the scene and from its system. */
  override dispose(): void {
    this.removeFromParent();
    this.#instance.dispose();
    this.system.forget(this);
    this.dispatchEvent({ type: "dispose" });
  }
}
