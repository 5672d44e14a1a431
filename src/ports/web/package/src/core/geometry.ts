// Metres, seconds and degrees. Right-handed, with +Y up.

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** Such as a three.js Vector3, or `[x, y, z]`. */
export type Vec3Like = Readonly<Vec3> | ArrayLike<number>;
export type QuatLike = Readonly<Quat> | ArrayLike<number>;

/** Red, green, blue and perhaps alpha, as sRGB in 0..1. */
export type Color = ArrayLike<number>;

export interface Transform {
  position: Vec3;
  rotation: Quat;
  scale: number;
}

/** A transform, of which any part may be left as it is. */
export interface Placement {
  position?: Vec3Like | undefined;
  rotation?: QuatLike | undefined;
  scale?: number | undefined;
}
