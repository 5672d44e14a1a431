// The viewer in Chromium: its picture, its panels, and what it tells the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAlike, decodePng, launchBrowser, nativePicture, pixelAt } from "./support/index.mjs";
import { openViewer, serveViewer } from "./support/viewer.mjs";

const [browser, server] = await Promise.all([launchBrowser(), serveViewer()]);
after(() => Promise.all([browser.close(), server.close()]));

const LIMIT = { timeout: 600_000 };
const RED = [255, 0, 0, 255];
const camera = { position: [0, 0, 5], target: [0, 0, 0], height: 2 };
const SQUARE = JSON.stringify({
  emitters: {
    box: { texture: "builtin:square", size: 1, color: "#f00", lifetime: 1, bursts: [{ count: 1 }] },
  },
  stage: { camera },
});

async function inMiddle(viewer) {
  const { x, y, width, height } = await viewer.box("picture");
  const clip = { x: x + width * 0.45, y: y + height * 0.55, width: 2, height: 2 };
  return pixelAt(await viewer.picture(clip), 0, 0);
}

/** Takes the context away in the next frame, and gives it back. */
async function loseContext(viewer) {
  const [thread] = viewer.page.workers(); // the first is the one that draws
  await thread.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { clear } = prototype;
    self.restored = new Promise((resolve) => {
      prototype.clear = function () {
        prototype.clear = clear;
        const extension = this.getExtension("WEBGL_lose_context");
        const restore = () => setTimeout(() => extension.restoreContext());
        this.canvas.addEventListener("webglcontextlost", restore);
        this.canvas.addEventListener("webglcontextrestored", () => resolve());
        extension.loseContext();
      };
    });
  });
  await viewer.page.mouse.move(1, 1);
  await thread.evaluate(() => self.restored);
  await viewer.settle(() => viewer.page.mouse.move(2, 2));
}

test("the picture is that of `mote render`, also after a lost context", LIMIT, async (t) => {
  const size = { width: 256, height: 192 };
  const viewer = await openViewer(t, browser, server, {
    viewport: { width: size.width / 2, height: size.height / 2 },
    deviceScaleFactor: 2,
    allow: [/CONTEXT_LOST_WEBGL/],
  });
  await viewer.page.locator("canvas").focus();
  await viewer.press("Tab");
  const compare = async (name, file, time) => {
    const native = nativePicture(file, { time, ...size });
    const found = assertAlike(name, await viewer.picture(), native, { mean: 2 });
    t.diagnostic(`${name}: ${JSON.stringify(found)}`);
  };
  for (const [name, file, time] of [
    ["softness", "effects/explosion.json", 0.4],
    ["haze", "presets/shockwave.json", 0.2],
    ["models, multisampling and bloom", "effects/campfire.json", 2],
  ]) {
    await viewer.open(`/library/${file}`, time);
    await compare(name, file, time);
  }

  await loseContext(viewer);
  await compare("restored", "effects/campfire.json", 2);
});

test("the panels edit, undo, paste and export", LIMIT, async (t) => {
  const viewer = await openViewer(t, browser, server, {
    viewport: { width: 800, height: 500 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const { page } = viewer;
  const file = "/work/a.json";
  await viewer.write(file, SQUARE);
  await viewer.open(file, 0.5);
  assert.deepEqual(await inMiddle(viewer), RED);

  await t.test("a typed value is saved, and undone", async () => {
    await viewer.enter("find a key", "lifetime");
    await viewer.click("emitters/box/lifetime");
    await page.keyboard.type("2.5\n");
    await viewer.fileHas(file, "2.5");
    assert.deepEqual(await page.evaluate(() => window.heard.written), [file]);
    await viewer.click("clear search");
    await viewer.press("Control+z");
    assert.equal(await viewer.fileHas(file, "2.5", false), SQUARE);
  });

  await t.test("a handle is dragged", async () => {
    await viewer.click("picture");
    await viewer.pointAt("handle/move x");
    await viewer.settle(() => page.mouse.down());
    await viewer.pointAt("picture", 0.9);
    await viewer.settle(() => page.mouse.up());
    const [x, y, z] = JSON.parse(await viewer.fileHas(file, 'position": [')).emitters.box.position;
    assert.ok(x > 0.2 && y === 0 && z === 0, `${x}, ${y}, ${z}`);
    await viewer.press("Control+z");
  });

  await t.test("an emitter goes through the system's clipboard", async () => {
    await viewer.press("Control+c");
    await page.evaluate(async () => {
      let text = "";
      while (!text.includes("box")) text = await navigator.clipboard.readText();
      await navigator.clipboard.writeText(text.replaceAll("box", "crate"));
    });
    await viewer.press("Control+v");
    await viewer.fileHas(file, "crate");
    await viewer.press("Control+z");
    await viewer.fileHas(file, "crate", false);
  });

  await t.test("keys typed elsewhere on the page are left alone", async () => {
    await page.locator("textarea").focus();
    await page.keyboard.type("n p");
    assert.equal(await page.locator("textarea").inputValue(), "n p");
    await viewer.click("picture");
    assert.equal((await viewer.probe()).seed, "0");
  });

  await t.test("a screenshot and a sheet are downloads", async () => {
    await viewer.press("p");
    const shot = decodePng((await viewer.exported())["a-001.png"]);
    assert.equal(shot.width, (await viewer.box("picture")).width);
    await viewer.click("export");
    await viewer.enter("export width", "24");
    await viewer.enter("export height", "24");
    await viewer.click("Export");
    const files = await viewer.exported();
    assert.deepEqual(Object.keys(files).sort(), ["a_sheet.json", "a_sheet.png"]);
    assert.deepEqual(pixelAt(decodePng(files["a_sheet.png"]), 12, 12), RED);
    const said = await viewer.until(() => window.viewer.probe()["export message"]);
    assert.equal(said, "Downloaded a_sheet.png and a_sheet.json");
    await viewer.click("close export");
  });

  await t.test("a model in another format is read by Assimp", async () => {
    await viewer.write("/work/wall.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nf 1 2 3\n");
    const wall = { mesh: "wall.obj", size: 1, color: "#00f", lifetime: 1, bursts: [{ count: 1 }] };
    await viewer.write("/work/b.json", JSON.stringify({ ...wall, stage: { camera } }));
    await viewer.open("/work/b.json", 0.5);
    const [red, , blue] = await inMiddle(viewer);
    assert.ok(blue > 100 && red < 30, `${red}, ${blue}`);
    const needs = await page.evaluate(() => window.viewer.needs("/work/b.json"));
    assert.deepEqual(needs, ["/work/b.json", "/work/wall.obj"]);
  });

  await t.test("a new effect cannot be put where the library would not list it", async () => {
    await viewer.click("New");
    await page.keyboard.type("../out\n");
    assert.match(await viewer.until(() => window.viewer.probe().refusal), /slash/);
    assert.equal((await viewer.probe()).file, "/work/b.json");
  });
});
