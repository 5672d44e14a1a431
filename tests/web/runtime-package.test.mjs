// The tarball as a project gets it, with no plug-in and no configuration.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import {
  decodePng,
  launchBrowser,
  openPage,
  pixelAt,
  root,
  scratchFolder,
  serve,
  tarball,
} from "./support/index.mjs";

// The manual's first example, stopped after a second of play.
const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, "docs/web/api.md"), "utf8"));
const project = scratchFolder({
  "package.json": '{ "type": "module", "dependencies": { "mote-fx": "*" } }',
  "main.js": example,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: #000">
    <canvas width="64" height="64"></canvas>
    <script>
      let frames = 0;
      window.requestAnimationFrame = (draw) => {
        if (frames++ < 6) setTimeout(draw, 0, frames * 200);
        else document.title = "played";
      };
    </script>
    <script type="module" src="./main.js"></script>`,
});
const installed = join(project, "node_modules/mote-fx");
mkdirSync(installed, { recursive: true });
execFileSync("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);
cpSync(join(installed, "presets"), join(project, "public"), { recursive: true });

const browser = await launchBrowser();
after(() => browser.close());

async function assertBurns(t, url, options) {
  const page = await openPage(t, browser, url, options);
  await page.waitForFunction(() => document.title === "played", null, { polling: 20 });
  const picture = decodePng(await page.screenshot());
  const [red, , blue] = pixelAt(picture, 32, 42);
  assert.ok(red > 150 && red > blue + 30, `the flame is ${pixelAt(picture, 32, 42)}`);
  assert.deepEqual(pixelAt(picture, 2, 2), [0, 0, 0, 255]);
}

const settings = { root: project, configFile: false, logLevel: "warn" };

test("the manual's example plays under Vite's server", async (t) => {
  const server = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertBurns(t, server.resolvedUrls.local[0], { allow: [/\[vite\] (server )?connect/] });
});

test("it plays from Vite's build", async (t) => {
  await build(settings);
  const server = await serve({ folders: { "/": join(project, "dist") } });
  t.after(server.close);
  await assertBurns(t, server.url);
});

test("it plays with no bundler, and what it takes of the package has not grown", async (t) => {
  const map = '<script type="importmap">{"imports": {"mote-fx": "/fx/dist/index.js"}}</script>';
  const server = await serve({
    files: {
      "/index.html": readFileSync(join(project, "index.html"), "utf8").replace(">", `>${map}`),
    },
    folders: { "/fx/": installed, "/": join(project, "public") },
  });
  server.files["/main.js"] = example;
  t.after(server.close);
  await assertBurns(t, server.url);
  const taken = server.requests.filter((path) => path.startsWith("/fx/"));
  const sizeOf = (path) =>
    gzipSync(readFileSync(join(installed, path.slice(4))), { level: 9 }).length;
  const size = taken.reduce((sum, path) => sum + sizeOf(path), 0);
  t.diagnostic(`${size} bytes gzipped`);
  assert.deepEqual(
    taken.filter((path) => path.endsWith(".wasm")),
    ["/fx/dist/mote.wasm"],
  );
  // The aim is 300 KB, which it does not meet: see docs/web/api.md.
  assert.ok(size <= 370_000, `it is ${size} bytes`);
});

test("it has its types, its manual and its notices", () => {
  const manifest = JSON.parse(readFileSync(join(installed, "package.json")));
  const entries = Object.values(manifest.exports).filter((entry) => typeof entry === "object");
  const notices = [
    "cjson",
    "stb",
    "assimp",
    "draco",
    "minizip",
    "zlib",
    "emscripten",
    "musl",
    "llvm",
  ];
  const wanted = [
    ...entries.flatMap(Object.values),
    manifest.bin.mote,
    ...["README.md", "LICENSE", "docs/web/api.md", "docs/format.md"],
    ...notices.map((name) => `third-party/${name}`),
  ];
  assert.deepEqual(
    wanted.filter((path) => !existsSync(join(installed, path))),
    [],
  );
});
