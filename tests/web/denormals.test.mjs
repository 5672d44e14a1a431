// WebAssembly cannot flush denormals, so the code does it. Each effect here takes a speed down
// through them, in another part of the simulation, and is compared at several moments of the descent.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { importPackage, nativeHash, scratchFolder } from "./support/index.mjs";

const { init, loadEffect, World } = await importPackage();
await init();

const slowing = { bursts: [{ count: 12 }], lifetime: 100, speed: [1, 4], spread: 180, drag: 40 };
const floor = { type: "plane", point: [0, -0.01, 0], bounce: 0.4, friction: 0.5 };
const effects = {
  "a simple move": slowing,
  "a drag for each particle": { ...slowing, drag: [30, 50] },
  "a slide": { ...slowing, drag: 0, spin: 90, gravity: [0, -9.8, 0], colliders: [floor] },
  "an orbit against a wall": {
    ...slowing,
    forces: [{ type: "orbit" }],
    colliders: [{ type: "plane", normal: [0.1, 0, -0.5] }],
  },
  "a crowd": { ...slowing, forces: [{ type: "neighbors", separation: 0, alignment: 5 }] },
  "a size from the speed": { ...slowing, size_over_life: "speed * 1e18" },
};

for (const [name, effect] of Object.entries(effects)) {
  test(`${name} has the native bits while it comes to rest`, async () => {
    const file = join(scratchFolder({ "effect.json": JSON.stringify(effect) }), "effect.json");
    const world = new World();
    const instance = world.spawn(await loadEffect(file));
    for (let tenths = 1; tenths <= 45; tenths++) {
      world.update(1 / 10);
      assert.equal(instance.hash(), nativeHash(file, tenths / 10), `at ${tenths / 10} s`);
    }
    world.dispose();
  });
}
