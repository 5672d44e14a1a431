// Chromium's pictures against those of the native `mote render`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  assertAlike,
  difference,
  fromGl,
  launchBrowser,
  nativePicture,
  openPage,
  scratchFolder,
  serve,
  supportFolder,
} from "./support/index.mjs";

const [width, height] = [160, 120];

// Shipped effects use these too gently for a comparison to miss them.
const one = { bursts: [{ count: 1 }], lifetime: 9, speed: 0, size: 3 };
const camera = { position: [0, 1.5, 4], target: [0, 0, 0] };
const puff = { ...one, texture: "builtin:square", color: "#ff8030", stage: { camera, ground: {} } };
const bars = { ...one, texture: "builtin:ring", position: [0, 0, -1] };
const lens = { ...one, texture: "builtin:glow", distortion: 3 };
const own = {
  "soft.json": { ...puff, softness: 2 },
  "hard.json": puff,
  "haze.json": { emitters: { bars, lens }, stage: { camera } },
  "still.json": { emitters: { bars }, stage: { camera } },
};
const folder = scratchFolder(
  Object.fromEntries(Object.entries(own).map(([name, keys]) => [name, JSON.stringify(keys)])),
);
const server = await serve({ folders: { "/support/": supportFolder, "/mote-fx/own/": folder } });
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

const sample = [
  { shows: "sprites with frames", file: "presets/fire.json", time: 1.5 },
  { shows: "lit meshes", file: "presets/debris.json", time: 0.5 },
  { shows: "strips", file: "presets/lightning.json", time: 0.1 },
  { shows: "materials", file: "presets/shield.json", time: 1.5 },
  { shows: "softness", file: "soft.json", time: 1, unlike: "hard.json" },
  { shows: "haze", file: "haze.json", time: 1, unlike: "still.json" },
  { shows: "models, shadows and bloom", file: "effects/campfire.json", time: 2 },
  { shows: "light with nothing behind it", file: "presets/torch.json", time: 1, clear: true },
];

// One context draws them all, as compiling shaders takes most of the time.
test("a stage is drawn as the native command draws it", async (t) => {
  const page = await openPage(t, browser, server.url);
  const renderer = await page.evaluateHandle(
    async (size) => {
      const { init, Renderer } = await import("mote-fx");
      const { makeContext } = await import("/support/in_page.mjs");
      await init();
      return new Renderer(makeContext(...size));
    },
    [width, height],
  );
  for (const { shows, file, time, clear, unlike } of sample) {
    await t.test(shows, async (t) => {
      const pixels = await renderer.evaluate(
        async (renderer, { file, time, clear }) => {
          const { loadEffect, Stage } = await import("mote-fx");
          const { readPixels } = await import("/support/in_page.mjs");
          const stage = new Stage(await loadEffect(`/mote-fx/${file}`, { stage: true }));
          stage.frame(renderer.gl.canvas.width / renderer.gl.canvas.height);
          stage.seek(time);
          const options = clear ? { backdrop: "transparent", fullBleed: true } : {};
          const { error } = renderer.drawStage(stage, options);
          if (error) throw new Error(error);
          return readPixels(renderer.gl);
        },
        { file: file in own ? `own/${file}` : file, time, clear },
      );
      const words = clear ? ["--premultiplied", "--full-bleed"] : [];
      const native = (name) =>
        nativePicture(name in own ? join(folder, name) : name, { time, width, height, words });
      const picture = fromGl(pixels, width, height);
      t.diagnostic(JSON.stringify(assertAlike(shows, picture, native(file))));
      if (unlike) assert.ok(difference(picture, native(unlike)).outliers > 0.02);
    });
  }
});
