// Effects whose pixels are known without drawing them.
import assert from "node:assert/strict";
import { pixelAt } from "./pixels.mjs";

/** The text of an effect that is one still square of a metre, coloured by the param `tint`. */
export function square(keys = {}, tint = "#ff0000") {
  return JSON.stringify({
    params: { tint: { default: tint } },
    texture: "builtin:square",
    bursts: [{ count: 1 }],
    lifetime: "forever",
    size: 1,
    color_over_life: "tint",
    stage: { camera: { position: [0, 0, 3], target: [0, 0, 0] } },
    ...keys,
  });
}

export const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
export const [BLACK, WHITE] = [
  [0, 0, 0],
  [255, 255, 255],
];

/** Each of `expected` is x, y and the colour there, with or without its alpha. */
export function assertPixels(picture, expected, tolerance = 2) {
  const found = expected.map(([x, y, color]) => {
    const pixel = pixelAt(picture, x, y).slice(0, color.length);
    return [x, y, pixel.every((part, i) => Math.abs(part - color[i]) <= tolerance) ? color : pixel];
  });
  assert.equal(JSON.stringify(found), JSON.stringify(expected));
}
