// A picture is { width, height, data }, with RGBA bytes and the top row first.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { root } from "./paths.mjs";

/** Such as a screenshot. */
export function decodePng(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, data };
}

/** From what `readPixels` gave, which has the bottom row first, as bytes or in base64. */
export function fromGl(pixels, width, height) {
  const bytes = typeof pixels === "string" ? Buffer.from(pixels, "base64") : Buffer.from(pixels);
  const row = (y) => bytes.subarray(y * width * 4, (y + 1) * width * 4);
  const data = Buffer.concat(Array.from({ length: height }, (_, y) => row(height - 1 - y)));
  return { width, height, data };
}

export function pixelAt({ width, data }, x, y) {
  return [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

/** In build-web/pictures, to be looked at. Returns its path. */
export function savePicture(name, picture) {
  const folder = join(root, "build-web/pictures");
  const path = join(folder, `${name.replace(/\W+/g, "-")}.png`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, PNG.sync.write({ ...picture, data: Buffer.from(picture.data) }));
  return path;
}

/**
 * Each pixel's difference is that of its most different channel, from 0 to 255. This gives their
 * `mean`, and the share of `outliers`, which differ by more than `step`.
 */
export function difference(a, b, step = 24) {
  assert.deepEqual([a.width, a.height], [b.width, b.height], "the sizes differ");
  let total = 0;
  let outliers = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    let most = 0;
    for (let c = i; c < i + 4; c++) most = Math.max(most, Math.abs(a.data[c] - b.data[c]));
    total += most;
    outliers += most > step;
  }
  const count = a.width * a.height;
  return { mean: total / count, outliers: outliers / count };
}

/**
 * Fails, and saves both, if they differ by more than two drivers do. It also fails if a picture of
 * one colour would have passed.
 */
export function assertAlike(name, actual, expected, { mean = 1, outliers = 0.004, step } = {}) {
  const passes = (found) => found.mean <= mean && found.outliers <= outliers;
  const corner = Buffer.from(pixelAt(expected, 0, 0));
  const plain = { ...expected, data: Buffer.alloc(expected.data.length, corner) };
  assert.ok(!passes(difference(plain, expected, step)), `${name}: the reference shows too little`);
  const found = difference(actual, expected, step);
  if (!passes(found)) {
    const paths = [savePicture(name, actual), savePicture(`${name} expected`, expected)];
    assert.fail(`${name} differs by ${JSON.stringify(found)}: see ${paths.join(" and ")}`);
  }
  return found;
}
