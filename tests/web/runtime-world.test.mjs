// Worlds, instances and stages, under Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importPackage, root, runNative } from "./support/index.mjs";

const mote = await importPackage();
const { loadEffect, Stage, World } = mote;

/** Paths in it are from the presets' folder. */
const effectOf = (keys) => loadEffect(join(root, "presets/e.json"), { text: JSON.stringify(keys) });
const ONE = { bursts: [{ count: 1 }], lifetime: 1, speed: 0 };
const xyz = ({ x, y, z }) => [x, y, z];

function run(world, seconds) {
  for (let frame = 0; frame < seconds * 20; frame++) world.update(0.05);
}

function assertNear(actual, expected, tolerance = 1e-4) {
  const near = expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance);
  assert.ok(near, `${actual} is not near ${expected}`);
}

test("importing starts nothing, and a start that failed can be made again", async () => {
  assert.equal(mote.memoryUsed(), 0);
  assert.throws(() => new World(), /first await init/);
  await assert.rejects(mote.init({ wasm: () => "/no/such.wasm" }), /no such file/);
  await mote.init({ wasm: (name) => readFileSync(join(root, "build-web/package/dist", name)) });
  const manifest = JSON.parse(readFileSync(join(root, "src/ports/web/package/package.json")));
  assert.equal(mote.version(), manifest.version);
});

test("an instance is placed, moved and measured", async () => {
  const world = new World();
  const effect = await effectOf({ ...ONE, velocity: [0, 2, 0], size: 0.5 });
  const quarter = [0, 0, -Math.SQRT1_2, Math.SQRT1_2];
  const instance = world.spawn(effect, { position: { x: 1, y: 2, z: 3 }, rotation: quarter });
  run(world, 0.5);
  const [particle] = instance.particles();
  assertNear(xyz(particle.position), [2, 2, 3]);
  assertNear([particle.age, particle.width, instance.time], [0.5, 0.5, 0.5]);
  const { min, max } = instance.bounds();
  assertNear([(min.x + max.x) / 2, max.x - min.x], [2, 0.6], 0.15);
  assertNear([instance.duration], [1], 0.05);

  instance.teleport({ scale: 2 });
  world.shiftOrigin([1, 0, 0]);
  const { position, rotation, scale } = instance.transform;
  assertNear([...xyz(position), rotation.z, scale], [0, 2, 3, -Math.SQRT1_2, 2]);
  instance.timeScale = 0.5;
  run(world, 0.2);
  instance.paused = true;
  run(world, 0.2);
  assertNear([instance.time], [0.6]);
  instance.seek(2);
  assert.deepEqual([instance.finished, instance.bounds()], [true, undefined]);
  instance.burst("main", 3, { position: [7, 0, 0] });
  instance.paused = false;
  run(world, 0.1);
  assert.equal(instance.stats("main").live, 3);
  assertNear(xyz(instance.particles()[0].position), [7, 0, 0], 0.3);
});

test("params take their own kind of value, and no other", async () => {
  const params = {
    heat: { default: 0.5, min: 0, max: 1 },
    aim: { default: [1, 2, 3] },
    hue: { default: "#ff0000" },
  };
  const effect = await effectOf({ ...ONE, params, size: "heat", color: "hue", velocity: "aim" });
  assert.deepEqual(
    effect.params.map((param) => [param.name, param.kind, param.default, param.max]).slice(0, 2),
    [
      ["heat", "number", 0.5, 1],
      ["aim", "vector", [1, 2, 3], Infinity],
    ],
  );
  const world = new World();
  const instance = world.spawn(effect, { params: { heat: 7, aim: { x: 0, y: 0, z: 4 } } });
  instance.setParam("hue", "#00ff0080");
  run(world, 0.25);
  const [{ width, position, color }] = instance.particles();
  assertNear([width, position.z, ...color], [1, 1, 0, 1, 0, 128 / 255]);
  assert.deepEqual([instance.getParam("heat"), instance.getParam("aim")], [1, [0, 0, 4]]);
  assert.throws(() => instance.setParam("haet", 1), /no param "haet".*heat, aim, hue/);
  const wrong = { heat: [NaN, "1", [1, 2], null], aim: [1, [1, 2, 3, 4]], hue: ["red", "#12", 1] };
  for (const [name, values] of Object.entries(wrong)) {
    for (const value of values) assert.throws(() => instance.setParam(name, value), TypeError);
  }
  assert.throws(() => world.spawn(effect, { params: { haet: 1 } }), RangeError);
  assert.deepEqual(world.instances, [instance]);
});

test("a place of the wrong shape is an error, and changes nothing", async () => {
  const effect = await effectOf({ ...ONE, follow: "hand" });
  const world = new World();
  const instance = world.spawn(effect, { position: [1, 2] });
  for (const [place, message] of [
    [[4, 5, 6], /as { position }/],
    [{ x: 4, y: 5, z: 6 }, /as { position }/],
    [{ position: 4 }, /position must be a vector/],
    [{ position: "4,5,6" }, /position must be a vector/],
    [{ position: { x: 4 } }, /position must be a vector/],
    [{ position: [4, 5, 6], rotation: [0, 90, 0] }, /rotation must be a quaternion/],
    [{ position: [4, 5, 6], scale: { x: 2, y: 2, z: 2 } }, /scale must be one number/],
  ]) {
    assert.throws(() => world.spawn(effect, place), message);
    assert.throws(() => world.play(effect, place), message);
    assert.throws(() => instance.move(place), message);
    assert.throws(() => instance.teleport(place), message);
    assert.throws(() => world.setViewpoint(place), message);
    const follower = world.spawn(effect, { locate: () => place });
    assert.throws(() => world.update(0.1), message);
    follower.dispose();
  }
  instance.move({ position: [NaN, 0, 0] });
  assert.deepEqual([world.instances, xyz(instance.transform.position)], [[instance], [1, 2, 0]]);
  assert.throws(() => mote.perspectiveCamera({ position: [0, 1, 4], aspect: 1 }), /needs an eye/);
});

test("what is given in place of an effect or a file is named as the mistake", async () => {
  const loading = effectOf(ONE);
  for (const wrong of [loading, "fire.json", ONE, undefined]) {
    assert.throws(() => new World().spawn(wrong), /not an effect/);
    assert.throws(() => new Stage(wrong), /not an effect/);
  }
  await assert.rejects(loadEffect(ONE), /needs a URL/);
  await assert.rejects(loadEffect("e.json", { text: ONE }), /as text or bytes/);
  await assert.rejects(loadEffect("e.json", { read: () => new Blob(["{}"]) }), /as text or bytes/);
});

test("one-shots differ and go, even when those options are undefined", async () => {
  const effect = await effectOf({ ...ONE, speed: [1, 2] });
  const world = new World();
  const [a, b] = [0, 1].map(() => world.play(effect, { seed: undefined, autoDispose: undefined }));
  run(world, 0.5);
  assert.notEqual(a.hash(), b.hash());
  run(world, 1);
  assert.deepEqual(world.instances, []);
});

test("events and cues reach the instance and the world, and a one-shot then goes", async () => {
  const shake = { strength: 0.25, duration: 0.5 };
  const effect = await effectOf({
    ...ONE,
    cues: [{ time: 0.5, name: "bang", sound: "sounds/shot.ogg", shake }],
  });
  for (const world of [new World(), new Stage(effect, { events: ["death"] })]) {
    const instance = world.instance ?? world.play(effect, { events: ["death"] });
    const heard = [];
    for (const kind of ["birth", "death", "cue", "finished"]) world.on(kind, (e) => heard.push(e));
    let own;
    instance.on("cue", ({ cue }) => (own = cue));
    instance.on("cue", () => assert.fail("it was removed"))();
    run(world, 1.5);
    assert.deepEqual(
      heard.map((event) => [event.kind, event.emitter, event.instance === instance]),
      [
        ["cue", "main", true],
        ["death", "main", true],
        ["finished", undefined, true],
      ],
    );
    assertNear([heard[0].time, heard[1].time, own.shakeStrength], [0.5, 1, 0.25], 0.02);
    assert.deepEqual(Buffer.from(own.sound.bytes), readFileSync(own.sound.path));
    assert.equal(world.instances.length, world.instance ? 1 : 0);
    instance.move({ position: [1, 0, 0] });
    assert.equal(instance.finished, true);
  }
});

test("one-shots go even when their events are dropped", async () => {
  const world = new World({ maxEvents: 1 });
  const effect = await effectOf(ONE);
  for (let i = 0; i < 3; i++) world.play(effect);
  run(world, 1.5);
  assert.deepEqual([world.instances.length, world.droppedEvents], [0, 2]);
});

test("the host's raycast stops particles, and its targets are followed", async () => {
  const floor = (from, to) =>
    from.y >= -1 && to.y < -1 && { fraction: (from.y + 1) / (from.y - to.y), normal: [0, 1, 0] };
  const world = new World({ raycast: floor });
  const falling = await effectOf({ ...ONE, velocity: [0, -4, 0], colliders: [{ type: "host" }] });
  const hits = [];
  world.spawn(falling, { events: ["collision"] }).on("collision", (hit) => hits.push(hit));
  const follower = world.spawn(await effectOf({ ...ONE, follow: "hand" }), {
    locate: (name) => name === "hand" && { position: [5, 6, 7] },
  });
  run(world, 0.5);
  assertNear([hits.length, hits[0].position.y, hits[0].velocity.y], [1, -1, -4], 0.02);
  assertNear(xyz(follower.particles()[0].position), [5, 6, 7]);
});

test("a callback that throws, or calls back in, leaves the world whole", async () => {
  const effect = await effectOf({ ...ONE, velocity: [0, -4, 0], colliders: [{ type: "host" }] });
  let raycast = () => assert.fail("from the callback");
  const world = new World({ raycast: () => raycast() });
  const instance = world.spawn(effect);
  assert.throws(() => world.update(0.125), /from the callback/);
  for (raycast of [() => world.dispose(), () => instance.dispose(), () => effect.dispose()]) {
    assert.throws(() => world.update(0.125), /may not call back/);
  }
  raycast = () => undefined;
  const other = world.spawn(effect);
  other.seek(0.5);
  assert.equal(instance.hash(), other.hash());
});

test("using what has been disposed is an error, and disposing twice is not", async () => {
  const effect = await effectOf(ONE);
  const [world, stage] = [new World(), new Stage(effect)];
  const [first, second] = [world.spawn(effect), world.spawn(effect)];
  for (const each of [first, first, effect, effect]) each.dispose();
  assert.throws(() => first.stop(), /this instance has been disposed/);
  assert.throws(() => world.spawn(effect), /this effect has been disposed/);
  assert.throws(() => new Stage(effect), /this effect has been disposed/);
  await assert.rejects(effect.reload(), /this effect has been disposed/);
  run(world, 0.1);
  assert.equal(second.stats().live, 1);
  stage.instance.dispose();
  stage.frame(1);
  stage.update(0.1);
  for (const each of [world, world, stage, stage]) each.dispose();
  for (const use of [() => world.update(1), () => second.time, () => world.lights()]) {
    assert.throws(use, /this world has been disposed/);
  }
  assert.throws(() => stage.update(1), /this stage has been disposed/);
  second.dispose();
});

test("lights, and level of detail", async () => {
  const light = { radius: 6, intensity: 4 };
  const effect = await effectOf({ ...ONE, lifetime: "forever", color: "#ff0000", light });
  const world = new World();
  const [seen, behind] = [0, 500].map((z) => world.spawn(effect, { position: [1, 0, z] }));
  run(world, 0.1);
  const camera = mote.perspectiveCamera({ eye: [0, 0, 5], aspect: 1 });
  assert.equal(world.lights().length, 2);
  const [best, ...others] = world.lights(camera, 1);
  assert.deepEqual([best.instance === seen, best.emitter, others], [true, "main", []]);
  assertNear([...xyz(best.position), best.radius, ...best.color], [1, 0, 0, 6, 1, 0, 0]);
  world.setDetail({});
  for (let frame = 0; frame < 60; frame++) {
    world.update(0.1);
    world.batches(camera);
  }
  assert.deepEqual([seen.asleep, behind.asleep], [false, true]);
});

test("batches describe their own layout, and share their textures", async () => {
  const effect = await effectOf({
    emitters: {
      dot: { ...ONE, size: 0.5, color: "#102030", texture: "builtin:square", blend: "additive" },
      box: { ...ONE, mesh: "builtin:cube" },
      bolt: { ...ONE, beam: { to: [1, 0, 0] } },
    },
  });
  const world = new World();
  world.spawn(effect, { position: [1, 2, 3], layer: 4 });
  run(world, 0.1);
  const camera = mote.orthographicCamera({ eye: [0, 0, 9], height: 20, aspect: 1 });
  const build = () => Object.fromEntries(world.batches(camera).map((b) => [b.emitter, b]));
  const { dot, box, bolt } = build();
  const read = ({ bytes, attributes }, name) => {
    const { offset, size, type } = attributes[name];
    return [...new (type === "byte" ? Uint8Array : Float32Array)(bytes.buffer, offset, size)];
  };
  assert.deepEqual(
    ["position", "size", "color"].flatMap((name) => read(dot.items, name)),
    [1, 2, 3, 0.5, 0.5, 0x10, 0x20, 0x30, 255],
  );
  assert.deepEqual([dot.kind, box.kind, bolt.kind], ["sprites", "meshes", "strip"]);
  assert.deepEqual([dot.count, dot.layer, dot.material.blend], [1, 4, "additive"]);
  const { width, height, frames } = dot.material.texture;
  assert.equal(frames[0].length, width * height * 4);
  assert.equal(box.material.mesh.indices.length, 36);
  assert.deepEqual(read(box.material.mesh.vertices, "position").map(Math.abs), [0.5, 0.5, 0.5]);
  assert.equal(build().dot.material.texture, dot.material.texture);
  assert.deepEqual(world.batches({ ...camera, firstLayer: 5 }), []);

  const shield = world.spawn(await loadEffect(join(root, "presets/shield.json")));
  shield.seek(1);
  const { material } = world.batches(camera).find((batch) => batch.material.shader);
  assert.match(material.shader.fragment, /vec4 mote_pixel\(/);
});

test("a 2D camera puts a point at its pixel", () => {
  const { view, projection } = mote.camera2d({ width: 200, height: 100, pixelsPerMeter: 50 });
  const times = (m, v) => [0, 1, 2, 3].map((r) => v.reduce((s, x, c) => s + m[c * 4 + r] * x, 0));
  assertNear(times(projection, times(view, [...xyz(mote.point2d(150, 25, 50)), 1])), [0.5, 0.5]);
});

test("a stage has the camera of the native render", async () => {
  for (const name of ["presets/torch.json", "presets/shockwave.json", "effects/portal.json"]) {
    const words = ["-o", "unwritten.png", "--size", "300x200", "--time", 0.5, "--dry-run"];
    const { camera } = JSON.parse(runNative(["render", name, ...words]));
    const stage = new Stage(await loadEffect(join(root, name), { stage: true }));
    stage.frame(1.5);
    stage.seek(0.5);
    const home = stage.view;
    assertNear(
      [...xyz(home.position), ...xyz(home.target)],
      [...camera.position, ...camera.target],
      0.002,
    );
    stage.setView({ position: [0, 0, 4], target: [0, 0, 0] });
    stage.orbit(90, 0);
    stage.zoom(0.5);
    assertNear(xyz(stage.view.position), [2, 0, 0]);
    stage.setView(null);
    assert.deepEqual(stage.view, home);
  }
});
