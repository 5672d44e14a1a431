// How a container's pixels, with Y down, lie in an effect's world of metres, with Y up.
import { Matrix } from "pixi.js";
import type { Bounds, Camera, Placement, Vec3 } from "../index.js";

// Metres that can be seen in front of the plane, and behind it.
const REACH = 500;

export class Plane {
  readonly #scale: number;
  readonly #tilt: number;
  readonly #cos: number;
  readonly #sin: number;

  constructor(pixelsPerMeter: number, tilt: number) {
    if (!(pixelsPerMeter > 0 && pixelsPerMeter < Infinity) || !Number.isFinite(tilt)) {
      throw new RangeError("mote: pixelsPerMeter must be above 0, and tilt a number of degrees");
    }
    this.#scale = pixelsPerMeter;
    this.#tilt = (tilt * Math.PI) / 180;
    this.#cos = Math.cos(this.#tilt);
    this.#sin = Math.sin(this.#tilt);
  }

  toWorld(x: number, y: number): Vec3 {
    const up = -y / this.#scale;
    return { x: x / this.#scale, y: up * this.#cos, z: -up * this.#sin };
  }

  toLocal({ x, y, z }: Vec3): { x: number; y: number } {
    return { x: x * this.#scale, y: (z * this.#sin - y * this.#cos) * this.#scale };
  }

  /** The corners of a box, which bound it on the plane. */
  corners({ min, max }: Bounds): { x: number; y: number }[] {
    return [min, max, { ...min, z: max.z }, { ...max, z: min.z }].map((at) => this.toLocal(at));
  }

  /** Of someone who stands on the container's origin, for weather. */
  get viewpoint(): Placement {
    return { rotation: [-Math.sin(this.#tilt / 2), 0, 0, Math.cos(this.#tilt / 2)] };
  }

  /** The whole 2D transform is in the projection, so that sprites turn and skew with the container. */
  camera(localToClip: Matrix): Camera {
    const { a, b, c, d, tx, ty } = localToClip.append(new Matrix(this.#scale, 0, 0, -this.#scale));
    const [cos, sin] = [this.#cos, this.#sin];
    return {
      view: [1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, -REACH, 1],
      projection: [a, b, 0, 0, c, d, 0, 0, 0, 0, -1 / REACH, 0, tx, ty, -1, 1],
    };
  }
}
