// Chromium's pictures against those of the native `mote render`.
import { after, test } from "node:test";
import {
  assertAlike,
  fromGl,
  launchBrowser,
  nativePicture,
  openPage,
  serve,
  supportFolder,
} from "./support/index.mjs";

const [width, height] = [160, 120];
const server = await serve({ folders: { "/support/": supportFolder } });
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

const sample = [
  { shows: "sprites with frames", file: "presets/fire.json", time: 1.5 },
  { shows: "lit meshes", file: "presets/debris.json", time: 0.5 },
  { shows: "strips", file: "presets/lightning.json", time: 0.1 },
  { shows: "materials", file: "presets/shield.json", time: 1.5 },
  { shows: "softness", file: "presets/dust.json", time: 0.6 },
  { shows: "haze", file: "presets/shockwave.json", time: 0.25 },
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
  for (const { shows, file, time, clear } of sample) {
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
        { file, time, clear },
      );
      const words = clear ? ["--premultiplied", "--full-bleed"] : [];
      const expected = nativePicture(file, { time, width, height, words });
      t.diagnostic(
        JSON.stringify(assertAlike(shows, fromGl(pixels, width, height), expected, { mean: 1.5 })),
      );
    });
  }
});
