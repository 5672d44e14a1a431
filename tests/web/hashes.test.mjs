// The simulation has the same bits in WebAssembly as in the native command.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importPackage, nativeHash, root, scratchFolder } from "./support/index.mjs";

const { loadEffect, World } = await importPackage();

async function hashAt(file, seconds, options) {
  const effect = await loadEffect(file);
  const world = new World();
  const instance = world.spawn(effect, options);
  for (let frame = 0; frame < seconds * 8; frame++) world.update(1 / 8);
  const hash = instance.hash();
  world.dispose();
  effect.dispose();
  return hash;
}

test("every shipped effect gives the native hash", async () => {
  const files = ["effects", "presets"].flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(root, folder, name)),
  );
  assert.ok(files.length > 70);
  // The first is while the briefest of them still show.
  for (const seconds of [0.125, 2.5]) {
    const ours = {};
    for (const file of files) ours[file] = await hashAt(file, seconds);
    assert.deepEqual(ours, Object.fromEntries(files.map((f) => [f, nativeHash(f, seconds)])));
  }
});

test("a seed, a quality and params give the native hash", async () => {
  const file = join(root, "presets/fire.json");
  const words = ["--seed", "4000000000", "--quality", "0.5", "--set", "height=1.5"];
  const hash = await hashAt(file, 1, { seed: 4e9, quality: 0.5, params: { height: 1.5 } });
  assert.equal(hash, nativeHash(file, 1, words));
  assert.notEqual(hash, nativeHash(file, 1));
});

test("speeds that drag takes below the least normal float give the native hash", async () => {
  const slowing = { release_rate: 6, lifetime: 60, speed: [0.5, 4], spread: 120, drag: [12, 30] };
  const file = join(scratchFolder({ "slowing.json": JSON.stringify(slowing) }), "slowing.json");
  assert.equal(await hashAt(file, 12), nativeHash(file, 12));
});
