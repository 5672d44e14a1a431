import { exchange } from "./exchange.js";
import type { Vec3, Vec3Like } from "./geometry.js";
import { c } from "./module.js";

export interface Camera {
  /** World to eye, looking along -Z: 16 numbers, column by column. */
  view: ArrayLike<number>;
  /** Eye to clip. */
  projection: ArrayLike<number>;
  /** Leave out emitters that are wholly out of view. Default true. */
  cull?: boolean | undefined;
  /** Instances share batches where their order cannot matter. Default true. */
  merge?: boolean | undefined;
  /** Emitters with equal materials share batches too. Default false. */
  mergeEmitters?: boolean | undefined;
  /** Only instances in these layers and those between are drawn. By default, all. */
  firstLayer?: number | undefined;
  lastLayer?: number | undefined;
}

export interface LookOptions {
  eye: Vec3Like;
  /** Default (0, 0, 0). */
  target?: Vec3Like | undefined;
  /** The picture's width over its height. */
  aspect: number;
  /** Metres. Default 0.1 and 1000. */
  near?: number | undefined;
  far?: number | undefined;
}

/** @internal */
export function cameraInput(camera: Camera): Camera {
  const { view, projection, cull, merge, mergeEmitters, firstLayer, lastLayer } = camera;
  if ([view, projection].some((matrix?: ArrayLike<number>) => matrix?.length !== 16)) {
    throw new TypeError("mote: a camera needs a view and a projection, of 16 numbers each");
  }
  return { view, projection, cull, merge, mergeEmitters, firstLayer, lastLayer };
}

function look(options: LookOptions, orthographic: boolean, lens: number): Camera {
  const { eye, aspect } = options as Partial<LookOptions>;
  if (!eye || aspect === undefined)
    throw new TypeError("mote: a camera needs an eye and an aspect");
  return exchange(options, () => c().camera_look(orthographic, lens));
}

/** `fov` is in degrees from the bottom of the picture to its top, and is 40 by default. */
export function perspectiveCamera(options: LookOptions & { fov?: number | undefined }): Camera {
  return look(options, false, options.fov ?? 40);
}

/** `height` is in metres from the bottom of the picture to its top. */
export function orthographicCamera(options: LookOptions & { height: number }): Camera {
  return look(options, true, options.height);
}

/**
 * For a 2D game that counts in pixels, with Y down: it sees this rectangle of the level. Give
 * effects their places through `point2d`, with the same scale.
 */
export function camera2d(options: {
  left?: number | undefined;
  top?: number | undefined;
  width: number;
  height: number;
  pixelsPerMeter: number;
}): Camera {
  return exchange(options, () => c().camera_2d());
}

export function point2d(x: number, y: number, pixelsPerMeter: number): Vec3 {
  return exchange<{ point: Vec3 }>({}, () => c().point_2d(x, y, pixelsPerMeter)).point;
}
