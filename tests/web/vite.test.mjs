// The tarball, installed outside the checkout, and used by the manual's own examples.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import {
  assertPixels,
  BLUE,
  decodePng,
  GREEN,
  launchBrowser,
  nativeHash,
  openPage,
  RED,
  root,
  scratchFolder,
  serve,
  square,
  tarball,
} from "./support/index.mjs";

/** The code blocks of a page of the manual. One that follows "`NAME`:" is that file. */
function blocksOf(page) {
  const text = readFileSync(join(root, "docs", page), "utf8");
  const blocks = text.matchAll(/(?:^`(\S+)`:\n\n)?^```\w+\n([^]*?)^```/gm);
  return [...blocks].map(([, name, code]) => ({ name, code }));
}

const manual = Object.fromEntries(blocksOf("web/vite.md").map(({ name, code }) => [name, code]));
const project = scratchFolder({ ...manual, "package.json": "{}" });
const own = createRequire(import.meta.url);
const install = ["install", `vite@${own("./package.json").devDependencies.vite}`, tarball];
execFileSync("npm", [...install, "--prefer-offline", "--no-audit", "--no-fund", "--silent"], {
  cwd: project,
});
const peersInstalled = readdirSync(join(project, "node_modules")).filter((name) =>
  /^(three|pixi)/.test(name),
);
for (const name of ["three", "pixi.js", "@types/three", "@types/node"]) {
  mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
  const from = name === "@types/node" ? "src/ports" : "tests/web";
  symlinkSync(join(root, from, "node_modules", name), join(project, "node_modules", name));
}
const vite = await import(pathToFileURL(createRequire(join(project, "/")).resolve("vite")));
const browser = await launchBrowser();
after(() => browser.close());

function save(files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), contents);
  }
}

const pageOf = (body) =>
  `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">${body}`;
const texture = (color) =>
  PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...color, 255]) });
const settings = { root: project, logLevel: "error" };

// Chromium asks for an icon, which the manual's pages do not have.
save({ "public/favicon.ico": texture(RED) });

async function develop(t, more) {
  const server = await vite.createServer({
    ...settings,
    ...more,
    server: { host: "127.0.0.1", port: 0, ...more?.server },
    optimizeDeps: { entries: "index.html" },
  });
  t.after(() => server.close());
  await server.listen();
  return server.resolvedUrls.local[0];
}

/** Builds some pages, and serves them from a folder that is not the top of the site. */
async function publish(t, input) {
  const outDir = scratchFolder();
  const build = {
    outDir,
    minify: false,
    rolldownOptions: { input: input.map((page) => join(project, page)) },
  };
  await vite.build({ ...settings, base: "./", build });
  const server = await serve({ folders: { "/site/": outDir } });
  t.after(() => server.close());
  return { url: `${server.url}/site/`, outDir };
}

const allow = [/\[vite\] connect/];
/* global fx */

async function freeze(page, time) {
  await page.evaluate(async (time) => {
    await customElements.whenDefined("mote-effect");
    window.fx = document.querySelector("mote-effect");
    fx.pause();
    await fx.ready;
    fx.time = time;
  }, time);
}

const hashIn = (page) => page.evaluate(() => fx.stage.instance.hash());

/** Saves files, and waits until the element has taken them. */
async function saveAndWait(page, files, kind = "reload") {
  await page.evaluate((kind) => {
    window.taken = new Promise((heard) => fx.addEventListener(kind, () => heard()));
  }, kind);
  save(files);
  await page.evaluate(() => window.taken);
}

async function look(page) {
  await page.evaluate(async () => {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  });
  return decodePng(await page.screenshot());
}

/** Waits until some hundreds of pixels are the colour of fire. */
async function assertBurns(page) {
  for (let tries = 0; tries < 50; tries++) {
    const { data } = await look(page);
    const isFire = (_, i) => i % 4 === 0 && data[i] > 200 && data[i + 1] > 60 && data[i + 2] < 110;
    if (data.filter(isFire).length > 200) return page.close();
  }
  assert.fail(`there is no fire at ${page.url()}`);
}

test("three and PixiJS are not installed with it", () => assert.deepEqual(peersInstalled, []));

test("the manual's script tags play from a plain server", async (t) => {
  const [{ code: campfire }] = blocksOf("web.md");
  assert.equal(campfire.trimEnd().split("\n").length, 5);
  const files = { "/index.html": campfire, "/party.html": blocksOf("web/element.md")[0].code };
  const server = await serve({ files, folders: { "/": project } });
  t.after(() => server.close());
  await assertBurns(await openPage(t, browser, server.url));
  const party = await openPage(t, browser, `${server.url}/party.html`);
  await party.getByRole("button").click();
  await party.waitForFunction(
    () => document.querySelector("mote-effect").stage?.instance.stats().live > 100,
  );
});

test("the manual's project shows a save at the same instant, and outlives a broken one", async (t) => {
  const page = await openPage(t, browser, await develop(t), { allow: [...allow, /hieght/] });
  const file = join(project, "fire.json");
  await freeze(page, 1.5);
  const first = await hashIn(page);
  assert.equal(first, nativeHash(file, 1.5));

  // `fx` would not outlive a reload of the page.
  await saveAndWait(page, { "fire.json": manual["fire.json"].replace("1.5", "0.6") });
  const second = await hashIn(page);
  assert.notEqual(second, first);
  assert.equal(second, nativeHash(file, 1.5));

  save({ "fire.json": manual["fire.json"].replace("height", "hieght") });
  assert.match(await page.getByRole("alert").textContent(), /fire\.json:3:\d+: error: .*"hieght"/);
  assert.equal(await hashIn(page), second);
  await page.evaluate(() => fx.play());
  await page.waitForFunction(() => fx.time > 1.5);
  await freeze(page, 1.5);

  await saveAndWait(page, { "fire.json": manual["fire.json"] });
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal(await hashIn(page), first);
  await assertBurns(page);
});

test("what an effect extends and names is watched, in `public` and outside the root too", async (t) => {
  const tag = (src) =>
    `<mote-effect src="${src}" style="width: 64px" paused time="1"></mote-effect>`;
  save({
    "app/public/a.json": '{ "extends": "parts/base.json" }',
    "app/public/parts/base.json": square(),
    "app/public.html": pageOf(
      `${tag("a.json")}<script type="module">import "mote-fx/element"</script>`,
    ),
    "app/imported.html": pageOf(`${tag("")}<script type="module">
      import "mote-fx/element";
      import url from "../art/b.json?mote";
      document.querySelector("mote-effect").src = url;</script>`),
    "art/b.json": square({ texture: "é + 1.png" }, "#ffffff"),
  });
  const more = {
    root: join(project, "app"),
    configFile: join(project, "vite.config.mjs"),
    base: "/game/",
  };
  const url = await develop(t, { ...more, server: { fs: { allow: [project] } } });
  const assertMiddle = async (page, color) => assertPixels(await look(page), [[32, 32, color]]);

  const page = await openPage(t, browser, `${url}public.html`, {
    allow: [...allow, /404|é \+ 1\.png/],
  });
  await freeze(page, 1);
  await assertMiddle(page, RED);
  await saveAndWait(page, { "app/public/parts/base.json": square({}, "#0000ff") });
  await assertMiddle(page, BLUE);

  // This one is broken from the start, until its texture is made.
  await page.goto(`${url}imported.html`);
  assert.match(await page.getByRole("alert").textContent(), /error: .*é \+ 1\.png/);
  await page.evaluate(() => void (window.fx = document.querySelector("mote-effect")));
  await saveAndWait(page, { "art/é + 1.png": texture(GREEN) }, "load");
  await assertMiddle(page, GREEN);
  await saveAndWait(page, { "art/é + 1.png": texture(BLUE) });
  await assertMiddle(page, BLUE);
  await page.close();
});

test("a script's own load is watched too, and a page that it broke is reloaded", async (t) => {
  save({
    "own.html": pageOf(`<script type="module">
      import { loadEffect, World } from "mote-fx";
      import url from "./own.json?mote";
      const effect = await loadEffect(url);
      window.instance = new World().spawn(effect);
      instance.seek(2);</script>`),
    "own.json": '{ "sizee": 1 }',
  });
  const page = await openPage(t, browser, `${await develop(t)}own.html`, {
    allow: [...allow, /sizee/],
  });
  await page.getByRole("alert").waitFor();
  save({ "own.json": '{ "name": "First" }' });
  await page.waitForFunction(() => window.instance?.effect.name === "First");
  await page.evaluate(() => window.instance.seek(3));
  save({ "own.json": '{ "name": "Second" }' });
  await page.waitForFunction(() => window.instance?.effect.name === "Second");
  assert.equal(await page.evaluate(() => window.instance.time), 3);
  await page.close();
});

test("a build carries every file, and plays from any folder", async (t) => {
  const script = (name) => pageOf(`<script type="module" src="${name}"></script>`);
  const tag = (src, more = "") =>
    `<mote-effect src="${src}" ${more} style="width: 64px"></mote-effect>`;
  const inTemplate = `<template>${tag("odd/a%20100%.json?v=2")}</template><!-- ${tag("broken.json")} -->`;
  save({
    "three.html": script("scene.js"),
    "scene.js": blocksOf("web/three.md")[0].code,
    "pixi.html": script("game.js"),
    "game.js": blocksOf("web/pixi.md")[0].code,
    "tags.html":
      pageOf(`${tag("open.json")}${inTemplate}${tag("node_modules/mote-fx/effects/campfire.json", "scenery hidden")}
      <script type="module">import "mote-fx/element";
      document.querySelector("template").replaceWith(document.querySelector("template").content)</script>`),
    "public/open.json": square(),
    "odd/a 100%.json": square({ texture: "../art/c&d=1.png" }, "#ffffff"),
    "art/c&d=1.png": texture(GREEN),
    "broken.json": "{",
  });
  const { url, outDir } = await publish(t, ["index.html", "three.html", "pixi.html", "tags.html"]);
  const scripts = readdirSync(join(outDir, "assets")).filter((name) => name.endsWith(".js"));
  const code = scripts.map((name) => readFileSync(join(outDir, "assets", name), "utf8")).join("");
  assert.ok(!code.includes("mote:changed"), "the watcher is in the build");

  const page = await openPage(t, browser, url);
  await freeze(page, 1.5);
  assert.equal(await hashIn(page), nativeHash(join(project, "fire.json"), 1.5));
  await page.goto(`${url}tags.html`);
  await page.evaluate(() =>
    Promise.all([...document.querySelectorAll("mote-effect")].map((each) => each.ready)),
  );
  assertPixels(await look(page), [
    [32, 32, RED],
    [96, 32, GREEN],
  ]);
  await page.close();
  for (const name of ["three.html", "pixi.html"])
    await assertBurns(await openPage(t, browser, url + name));
});

test("a build finds a path from the top in `public`, and plays under a strict policy", async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  save({
    "public/top.png": texture(GREEN),
    "top.json": square({ texture: "/top.png" }, "#ffffff"),
    "strict.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}">
      <mote-effect src="top.json"></mote-effect><script type="module">import "mote-fx/element"</script>`,
  });
  await vite.build({
    ...settings,
    build: { rolldownOptions: { input: join(project, "strict.html") } },
  });
  const server = await serve({ folders: { "/": join(project, "dist") } });
  t.after(() => server.close());
  const page = await openPage(t, browser, `${server.url}/strict.html`);
  await freeze(page, 1);
  assertPixels(await look(page), [[158, 158, GREEN]]);
});

test("the examples build, and draw particles with a clean console", async (t) => {
  const filter = (path) => basename(path) !== "node_modules";
  const folder = join(project, "examples");
  cpSync(join(root, "src/examples/web"), folder, { recursive: true, filter });
  symlinkSync(join(project, "node_modules"), join(folder, "node_modules"));
  await vite.build({ ...settings, root: folder, build: { minify: false } });
  const server = await serve({ folders: { "/": join(folder, "dist") } });
  t.after(() => server.close());
  const page = await openPage(t, browser, "about:blank", { viewport: { width: 96, height: 128 } });
  // In these pages, only mote draws instances.
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    const { drawArraysInstanced } = prototype;
    prototype.drawArraysInstanced = function (...given) {
      window.drew = true;
      drawArraysInstanced.apply(this, given);
    };
  });
  for (const name of ["index", "three", "pixi", "webgl"]) {
    await page.goto(`${server.url}/${name}.html`);
    await page.evaluate(() =>
      Promise.all([...document.querySelectorAll("mote-effect")].map((each) => each.ready)),
    );
    await page.waitForFunction(() => window.drew);
  }
});

test("a build stops at a broken effect, with its diagnostic", async () => {
  save({
    "bad.html": pageOf('<mote-effect src="bad.json"></mote-effect>'),
    "bad.json": '{ "texture": "none.png" }',
  });
  const building = vite.build({
    ...settings,
    logLevel: "silent",
    build: { write: false, rolldownOptions: { input: join(project, "bad.html") } },
  });
  await assert.rejects(building, /bad\.json:1:\d+: error: .*none\.png/);
});

test("the manual's examples check under tsc --strict, and mistakes do not", () => {
  const files = {
    "element.mts": `import "mote-fx/element";
      import url from "./fire.json?mote";
      const fx = document.createElement("mote-effect");
      fx.addEventListener("cue", (event) => event.detail.cue.volume satisfies number);
      fx.params = { heat: 1, tint: "#f80", wind: [1, 0, 0] };
      // @ts-expect-error
      fx.addEventListener("cue", (event) => event.detail.nonsense);
      // @ts-expect-error
      fx.speed = url;`,
    "main.mts": manual["main.js"],
    "config.mts": manual["vite.config.mjs"],
    "scene.mts": blocksOf("web/three.md")[0].code,
    "game.mts": blocksOf("web/pixi.md")[0].code,
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "preserve",
    target: "esnext",
    types: ["mote-fx/client", "node"],
  };
  save({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions, include: ["*.mts"] }) });
  const { stdout, stderr } = spawnSync(join(root, "src/ports/node_modules/.bin/tsc"), {
    cwd: project,
    encoding: "utf8",
  });
  assert.equal(stdout + stderr, "");
});

test("the modules can be imported on a server", () => {
  const script =
    'await import("mote-fx/element"); await import("mote-fx/three"); console.log("ok")';
  const words = ["--input-type=module", "--eval", script];
  assert.equal(execFileSync(process.execPath, words, { cwd: project, encoding: "utf8" }), "ok\n");
});
