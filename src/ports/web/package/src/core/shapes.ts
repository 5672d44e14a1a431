// The C reads whatever numbers it finds, so a value of the wrong shape, such as Euler angles for a
// quaternion, would be passed over in silence. A key means the same in every call, and is checked here.

type Members = Record<string, unknown>;

export function partsOf(value: unknown): ArrayLike<unknown> {
  if (typeof value === "number") return [value];
  if (typeof value !== "object" || !value) return [];
  const { x, y, z, w, length } = value as Members;
  // A three.js vector has a `length` too, which is a method.
  if (typeof length === "number") return value as ArrayLike<unknown>;
  return x === undefined ? [] : w === undefined ? [x, y, z ?? 0] : [x, y, z, w];
}

// prettier-ignore
const SHAPES = [
  { fewest: 1, most: 1, is: "one number", keys: ["scale"] },
  { fewest: 4, most: 4, is: "a quaternion, [x, y, z, w]", keys: ["rotation"] },
  { fewest: 3, most: 4, is: "[red, green, blue]", keys: ["color", "sunColor", "ambientColor"] },
  {
    fewest: 2, most: 4, is: "a vector, [x, y, z]",
    keys: ["position", "velocity", "normal", "origin", "eye", "target", "sunDirection", "shake"],
  },
];

/** NaN is let through, since the C is safe from it and a game should outlive a bad frame. */
export function checkShapes(input: object): void {
  for (const { fewest, most, is, keys } of SHAPES) {
    for (const key of keys) {
      const value = (input as Members)[key];
      if (value === undefined || value === null) continue;
      const parts = partsOf(value);
      let fits = parts.length >= fewest && parts.length <= most;
      for (let i = 0; fits && i < parts.length; i++) fits = typeof parts[i] === "number";
      if (!fits) throw new TypeError(`mote: ${key} must be ${is}`);
    }
  }
}

/** A bare vector has none of a placement's members, so it would change nothing. */
export function checkPlacement(placement: object): void {
  if (partsOf(placement).length) throw new TypeError("mote: give the place as { position }");
}
