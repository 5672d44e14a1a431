// The modules that read models, from the command and from the runtime.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertSameRun, startCommand } from "./support/command.mjs";
import {
  assertAlike,
  difference,
  fromGl,
  importPackage,
  launchBrowser,
  nativeHash,
  nativePicture,
  openPage,
  packageFolder,
  root,
  scratchFolder,
  serve,
  supportFolder,
} from "./support/index.mjs";

const { loadEffect, World } = await importPackage();
const browser = await launchBrowser();
after(() => browser.close());

const SAMPLES = "/usr/share/assimp/models"; // Debian's assimp-testmodels
const FORMATS = {
  glb: "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb",
  gltf: "glTF2/BoxTextured-glTF/BoxTextured.gltf",
  gltf1: "glTF/CesiumMilkTruck/CesiumMilkTruck.gltf",
  draco: "glTF2/draco/2CylinderEngine.gltf",
  obj: "OBJ/spider.obj",
  fbx: "FBX/boxWithCompressedCTypeArray.FBX",
  skinned: "FBX/huesitos.fbx",
  x: "X/test_cube_compressed.x",
  dae: "Collada/duck.dae",
  ply: "PLY/cube_binary.ply",
  stl: "STL/Spider_binary.stl",
};
const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
// Assimp follows these frames by recursion, until its stack overflows.
const CRASHER = `xof 0303txt 0032\n${"Frame a {\n".repeat(400_000)}`;

/** The hash then depends on the model's triangles, colours and textures. */
function emittingFrom(file) {
  const shape = { type: "mesh", file, surface: true, colors: true };
  return JSON.stringify({ bursts: [{ count: 200 }], shape });
}

async function hashOf(file) {
  const effect = await loadEffect(file);
  const world = new World();
  const instance = world.spawn(effect);
  world.update(0.1);
  const hash = instance.hash();
  world.dispose();
  return hash;
}

test("a model of each format gives the native hash", async () => {
  const folder = scratchFolder();
  fs.symlinkSync(SAMPLES, join(folder, "models"));
  const hashes = new Set();
  for (const [name, model] of Object.entries(FORMATS)) {
    const file = join(folder, `${name}.json`);
    fs.writeFileSync(file, emittingFrom(`models/${model}`));
    const hash = await hashOf(file);
    assert.equal(hash, nativeHash(file, 0.1), name);
    hashes.add(hash);
  }
  assert.ok(hashes.size >= 10); // the first two are the same box
});

test("the command says the same of models, their warnings and the files that they name", () => {
  const models = [
    ...Object.values(FORMATS).filter((model) => !model.includes("draco")),
    "glTF2/MissingBin/BoxTextured.gltf",
    "glTF2/IndexOutOfRange/IndexOutOfRange.gltf",
    "OBJ/testmixed.obj",
    "invalid/malformed.obj",
  ];
  const { stdout, stderr, files } = assertSameRun(
    `ln -s ${SAMPLES} models; mote check *.json; mote pack 3.json -o packed
     mote simulate $ROOT/effects/pouring.json -t 2 --format hash`,
    {
      ...Object.fromEntries(models.map((m, i) => [`${i}.json`, emittingFrom(`models/${m}`)])),
      "stage.json": JSON.stringify({
        stage: { models: { a: { file: `models/${FORMATS.skinned}`, animation: "absent" } } },
      }),
    },
  );
  assert.match(stdout + stderr, /points and lines are left out/);
  assert.match(stdout + stderr, /BoxTextured0.bin/);
  assert.match(stdout + stderr, /stage.json.*absent/);
  assert.match(JSON.stringify(files.packed), /"spider.mtl"/);
});

test("a model that crashes Assimp is a diagnostic, and the next one loads", async () => {
  const files = {
    "a.json": emittingFrom("deep.x"),
    "deep.x": CRASHER,
    "b.json": emittingFrom("triangle.obj"),
    "triangle.obj": TRIANGLE,
  };
  const { stdout, stderr } = assertSameRun("mote check a.json b.json", files);
  assert.match(stdout + stderr, /Assimp crashes on it[^]*2 files checked: 1 error/);
  const folder = scratchFolder(files);
  await assert.rejects(loadEffect(join(folder, "a.json")), /Assimp crashes on it/);
  assert.equal(await hashOf(join(folder, "b.json")), nativeHash(join(folder, "b.json"), 0.1));
});

test("the command stops a reader that takes too long", async (t) => {
  const cwd = scratchFolder({
    "a.json": emittingFrom("long.obj"),
    "long.obj": TRIANGLE + "f 1 2 3\n".repeat(500_000),
    "hasty.cjs": `const vm = require("vm"), run = vm.runInNewContext;
      vm.runInNewContext = (code, names, { timeout }) => run(code, names, { timeout: timeout / 6000 });`,
  });
  const run = startCommand(t, ["check", "a.json"], { cwd, flags: ["--require", "./hasty.cjs"] });
  assert.equal(await run.ended, 1);
  assert.match(run.seen, /long.obj.*or takes over/);
});

test("check --watch sees a change to a file that a model names", async (t) => {
  const cwd = scratchFolder({
    "a.json": emittingFrom("a.obj"),
    "a.obj": `mtllib a.mtl\nusemtl m\n${TRIANGLE}`,
    "a.mtl": "newmtl m\n",
  });
  const run = startCommand(t, ["check", "--watch", "a.json"], { cwd });
  await run.until(/watching/);
  fs.appendFileSync(join(cwd, "a.mtl"), "map_Kd skin.png\n");
  await run.until(/skin.png/);
});

test("the command names a reader that is not installed", async (t) => {
  const cwd = scratchFolder({
    "package.json": '{ "type": "module" }',
    "a.json": emittingFrom("a.obj"),
    "a.obj": TRIANGLE,
  });
  fs.cpSync(join(packageFolder, "dist/command"), join(cwd, "command"), { recursive: true });
  const run = startCommand(t, ["check", "a.json"], { cwd, script: "command/mote.js" });
  assert.equal(await run.ended, 1);
  assert.match(run.seen, /a.json:1.*mote-assimp.wasm, which could not be loaded/);
});

test("a page fetches each reader once, and only when it needs it", async (t) => {
  const server = await serve({
    files: {
      "/plain.json": '{ "mesh": "builtin:shard" }',
      "/glb.json": emittingFrom("models/jug.glb"),
      // A reader that finds no file looks elsewhere, which must not put a 404 in the console.
      "/obj.json": emittingFrom("triangle.obj"),
      "/triangle.obj": `mtllib shared.mtl\nusemtl m\n${TRIANGLE}`,
      "/shared.mtl": "newmtl m\nmap_Kd mote-fx/presets/textures/coin.png\n",
      "/x.json": emittingFrom("deep.x"),
      "/deep.x": CRASHER,
    },
    folders: { "/models/": join(root, "effects/models") },
  });
  t.after(() => server.close());
  const page = await openPage(t, browser, server.url);
  async function readersAfter(...files) {
    await page.evaluate(async (files) => {
      const { loadEffect } = await import("mote-fx");
      await Promise.all(files.map((file) => loadEffect(file)));
    }, files);
    return server.requests.flatMap((path) => /mote-(\w+)\.wasm/.exec(path)?.[1] ?? []);
  }
  assert.deepEqual(await readersAfter("plain.json"), []);
  assert.deepEqual(await readersAfter("glb.json", "glb.json"), ["gltf"]);
  await assert.rejects(readersAfter("x.json"), /Assimp crashes on it/);
  assert.deepEqual(await readersAfter("obj.json"), ["gltf", "assimp"]);
});

test("scenery keeps its materials, skin and animation", async (t) => {
  const [width, height, time] = [96, 96, 0.3];
  const stage = {
    camera: { position: [2.4, 1, 0.8], target: [0, 0.9, 0] },
    background: "#8090a0",
    models: { walker: { file: "walker.glb", animation: "walk" } },
  };
  const folder = scratchFolder({
    "a.json": JSON.stringify({ release_rate: 0, stage }),
    "walker.glb": fs.readFileSync(join(root, "effects/models/walker.glb")),
  });
  const server = await serve({ folders: { "/support/": supportFolder, "/": folder } });
  t.after(() => server.close());
  const page = await openPage(t, browser, server.url);
  const pixels = await page.evaluate(
    async ({ width, height, time }) => {
      const { loadEffect, Renderer, Stage } = await import("mote-fx");
      const { makeContext, readPixels } = await import("/support/in_page.mjs");
      const stage = new Stage(await loadEffect("a.json", { stage: true }));
      const renderer = new Renderer(makeContext(width, height));
      stage.frame(width / height);
      stage.seek(time);
      renderer.drawStage(stage);
      return readPixels(renderer.gl);
    },
    { width, height, time },
  );
  const [posed, atFirst] = [time, 0].map((time) =>
    nativePicture(join(folder, "a.json"), { time, width, height }),
  );
  assertAlike("walker", fromGl(pixels, width, height), posed);
  assert.ok(difference(posed, atFirst).outliers > 0.01, "another pose would have passed");
});
