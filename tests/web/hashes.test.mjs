// The simulation has the same bits in WebAssembly as in the native command.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importPackage, nativeHash, root } from "./support/index.mjs";

const { loadEffect, World } = await importPackage();

async function hashAt(file, seconds, options) {
  // The command lets particles hit a solid stage.
  const effect = await loadEffect(file, { stage: true });
  const world = new World();
  const instance = world.spawn(effect, options);
  for (let frame = 0; frame < seconds * 10; frame++) world.update(0.1);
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
  // The first is while the briefest of them still show. Each is a whole number of steps.
  for (const seconds of [0.2, 2.5]) {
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
