import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { importPackage, root, runNative, scratchFolder, serve } from "./support/index.mjs";

const { LoadError, loadEffect, memoryUsed, Stage, World } = await importPackage();
const shipped = (path) => readFileSync(join(root, path));
const png = shipped("presets/textures/pixel_puff.png");
const json = JSON.stringify;

async function host(t, options) {
  const server = await serve(options);
  t.after(server.close);
  return server;
}

async function failure(loading) {
  const error = await loading.then(
    () => assert.fail("it loaded"),
    (error) => error,
  );
  assert.ok(error instanceof LoadError, error.stack);
  return error;
}

const family = {
  "/fx/top.json": json({
    emitters: { a: { extends: "../parts/a.json" }, b: { extends: "../parts/b.json" } },
  }),
  "/parts/a.json": json({ extends: "base.json", texture: "one.png" }),
  "/parts/b.json": json({ extends: "base.json", texture: "two.png" }),
  "/parts/base.json": json({ release_rate: 5 }),
  "/parts/one.png": png,
  "/parts/two.png": png,
};

test("what an effect extends and names is fetched once each, and together", async (t) => {
  const server = await host(t, { files: family });
  let waiting = 0;
  const together = {};
  const effect = await loadEffect(`${server.url}/fx/top.json?v=2`, {
    fetch(url, init) {
      together[url.slice(server.url.length)] = ++waiting;
      return fetch(url, init).finally(() => waiting--);
    },
  });
  assert.deepEqual(server.requests.toSorted(), Object.keys(family).toSorted());
  assert.deepEqual(effect.files.toSorted(), Object.keys(family).toSorted());
  assert.equal(effect.files[0], "/fx/top.json");
  assert.deepEqual(effect.emitters, ["a", "b"]);
  assert.equal(together["/fx/top.json?v=2"], 1);
  assert.equal(together["/parts/b.json"], 2);
  assert.ok(together["/parts/two.png"] >= 2);
});

test("names may hold spaces, #, %, ? and any letter", async (t) => {
  const files = {
    "/my fx/#1 100%.json": json({ extends: "50%25 é?.json" }),
    "/my fx/50%25 é?.json": json({ texture: "a#b%20c.png" }),
    "/my fx/a#b%20c.png": png,
  };
  const server = await host(t, { files });
  const effect = await loadEffect(`${server.url}/my%20fx/%231%20100%25.json`);
  assert.deepEqual(effect.files, Object.keys(files));
  const folder = scratchFolder(files);
  const path = join(folder, "my fx/#1 100%.json");
  for (const location of [path, pathToFileURL(path), pathToFileURL(path).href]) {
    const { files: found } = await loadEffect(location);
    assert.deepEqual(
      found,
      Object.keys(files).map((name) => folder + name),
    );
  }
});

test("a path in a file cannot lead to another host", async () => {
  const asked = [];
  const text = json({
    emitters: { a: { texture: "//b.invalid/x.png" }, b: { texture: "http://b.invalid/y.png" } },
  });
  const mock = async (url) => (asked.push(url), new Response("", { status: 404 }));
  await failure(loadEffect("https://a.invalid/fx/e.json", { text, fetch: mock }));
  assert.deepEqual(
    asked.map((url) => new URL(url).host),
    ["a.invalid", "a.invalid"],
  );
});

test("a missing file is missing, even where the server answers with its index page", async (t) => {
  for (const fallback of [false, true]) {
    const files = { "/e.json": json({ texture: "gone.png" }) };
    const server = await host(t, { files, fallback });
    const error = await failure(loadEffect(`${server.url}/e.json`));
    assert.deepEqual(
      error.diagnostics.map(({ code, message, pointer }) => [code, message, pointer]),
      [["missing-file", 'cannot read "/gone.png": there is no such file', "/texture"]],
    );
    assert.deepEqual(error.files, ["/e.json", "/gone.png"]);
    const top = await failure(loadEffect(`${server.url}/none.json`));
    assert.match(top.message, /^\/none.json:1:1: .*there is no such file/);
  }
});

test("a failure of the server, the network or a reader is told apart from a missing file", async () => {
  const broken = () => Promise.reject(new Error("the line is down"));
  const sources = [
    [{ fetch: async () => new Response("", { status: 503 }) }, /status 503/],
    [{ fetch: broken }, /the line is down/],
    [{ read: broken }, /the line is down/],
  ];
  for (const [options, message] of sources) {
    const error = await failure(loadEffect("e.json", options));
    assert.equal(error.diagnostics[0].code, "unreadable-file");
    assert.match(error.message, message);
  }
});

test("errors are those that the native check prints", async () => {
  const files = {
    "syntax.json": '{\n  "size": 1\n  "speed": 2\n}',
    "key.json": '{\n  "lifetme": 1, "speed": "2 +"\n}',
    "cycle.json": json({ extends: "cycle.json" }),
    "inner.json": json({ extends: "key.json" }),
    "image.json": json({ texture: "cut.png" }),
    "sound.json": json({ cues: [{ sound: "cut.ogg" }] }),
    "model.json": json({ mesh: "cut.glb" }),
    "folder.json": json({ extends: "sub" }),
    "sub/a.txt": "",
    "cut.png": png.subarray(0, 60),
    "cut.ogg": shipped("presets/sounds/shot.ogg").subarray(0, 90),
    "cut.glb": shipped("effects/models/jug.glb").subarray(0, 200),
  };
  const folder = scratchFolder(files);
  for (const name of Object.keys(files).filter((name) => name.endsWith(".json"))) {
    const error = await failure(loadEffect(join(folder, name)));
    assert.throws(
      () => runNative(["check", join(folder, name)]),
      ({ stdout, stderr }) => {
        const printed = (stdout + stderr).replace(/\n[^\n]*\n$/, "").trimEnd();
        assert.equal(error.message, printed);
        return true;
      },
    );
  }
  const [first] = (await failure(loadEffect(join(folder, "key.json")))).diagnostics;
  assert.deepEqual(
    [first.severity, first.code, first.line, first.column, first.endLine, first.endColumn],
    ["error", "unknown-key", 2, 3, 2, 12],
  );
});

test("text and a reader take the place of files", async () => {
  const asked = [];
  const effect = await loadEffect("/fx/top.json", {
    text: json({ name: "unsaved", extends: "../parts/a.json" }),
    read: (path) => (asked.push(path), family[path]),
  });
  assert.equal(effect.name, "unsaved");
  assert.deepEqual(asked.toSorted(), ["/parts/a.json", "/parts/base.json", "/parts/one.png"]);
  const inline = await loadEffect(`data:application/json,${encodeURIComponent('{"name":"a/b"}')}`);
  assert.equal(inline.name, "a/b");
});

test("a signal ends a load, even one whose reader never answers", async () => {
  const control = new AbortController();
  const read = (path) => {
    if (path === "/fx/top.json") return family[path];
    control.abort();
    return new Promise(() => {});
  };
  const { signal } = control;
  await assert.rejects(loadEffect("/fx/top.json", { read, signal }), { name: "AbortError" });
  await assert.rejects(loadEffect("a.json", { text: "{}", signal }), { name: "AbortError" });
});

test("a stage's scenery is loaded only when it is asked for", async () => {
  const file = join(root, "effects/campfire.json");
  const hasModel = ({ files }) => files.some((path) => path.endsWith("fire_pit.glb"));
  assert.equal(hasModel(await loadEffect(file)), false);
  assert.equal(hasModel(await loadEffect(file, { stage: true })), true);
});

test("a reload keeps the instant, seed and params of every instance", async () => {
  const version = (rate) =>
    json({ params: { pace: { default: 1 } }, release_rate: rate, speed: "pace" });
  const files = { "e.json": json({ extends: "base.json" }), "base.json": version(10) };
  const options = { seed: 3, params: { pace: 2 } };
  const effect = await loadEffect("e.json", { read: (path) => files[path] });
  const [world, stage] = [new World(), new Stage(effect, options)];
  const instances = [world.spawn(effect, options), stage.instance];
  for (const each of [world, stage]) each.update(0.25);
  let heard = 0;
  effect.on("reload", () => heard++);

  files["base.json"] = version(100);
  await effect.reload();
  const fresh = world.spawn(effect, options);
  fresh.seek(0.25);
  assert.ok(fresh.stats().live >= 24);
  for (const instance of instances) {
    assert.deepEqual([instance.time, instance.hash()], [0.25, fresh.hash()]);
  }

  files["base.json"] = "{";
  await failure(effect.reload());
  assert.deepEqual([heard, instances[0].hash()], [1, fresh.hash()]);
});

test("of reloads that overlap, the last to be asked for stays", async () => {
  const slow = {};
  slow.promise = new Promise((resolve) => (slow.resolve = resolve));
  const effect = await loadEffect("e.json", { text: "{}", read: () => slow.promise });
  const first = effect.reload({ text: json({ name: "first", extends: "slow.json" }) });
  await effect.reload({ text: json({ name: "second" }) });
  slow.resolve("{}");
  await first;
  assert.equal(effect.name, "second");
});

test("many loads, good and bad, take no more memory than one", async () => {
  const files = {
    ...family,
    "/good.json": json({ extends: "fx/top.json" }),
    "/bad.json": json({ texture: "gone.png" }),
  };
  const read = (path) => files[path];
  const cycle = async () => {
    const effect = await loadEffect("/good.json", { read });
    const [world, stage] = [new World(), new Stage(effect)];
    world.spawn(effect);
    world.update(0.1);
    await effect.reload();
    await failure(loadEffect("/bad.json", { read }));
    for (const each of [effect, world, stage]) each.dispose();
  };
  await cycle();
  const used = memoryUsed();
  for (let i = 0; i < 50; i++) await cycle();
  assert.equal(memoryUsed(), used);
  await loadEffect("/good.json", { read });
  assert.ok(memoryUsed() > used);
});
