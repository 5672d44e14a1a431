import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  assertAlike,
  assertPixels,
  blankPage,
  BLACK,
  BLUE,
  decodePng,
  GREEN,
  launchBrowser,
  nativePicture,
  openPage,
  pixelAt,
  RED,
  root,
  scratchFolder,
  serve,
  square,
  WHITE,
} from "./support/index.mjs";

// The canvas is 64 pixels square, and a metre is 16 of them.
const setup = `<script type="module">
  import * as PIXI from "pixi.js";
  import { loadEffect, MoteContainer } from "mote-fx/pixi";
  Object.assign(window, { PIXI, MoteContainer, loadEffect });
  window.begin = async (options) => {
    window.app?.destroy({ removeView: true }, { children: true });
    window.app = new PIXI.Application();
    await app.init({ width: 64, height: 64, autoStart: false, preserveDrawingBuffer: true, ...options });
  };
  window.empty = () => app.stage.removeChildren().forEach((child) => child.destroy({ children: true }));
  window.add = async (name, options, spawn) => {
    const fx = new MoteContainer({ x: 32, y: 32, pixelsPerMeter: 16, autoUpdate: false, ...options });
    fx.spawn(await loadEffect(name + ".json"), spawn).seek(spawn?.time ?? 0.1);
    return app.stage.addChild(fx);
  };
  window.box = (tint, x, y, width, height) =>
    app.stage.addChild(new PIXI.Sprite({ texture: PIXI.Texture.WHITE, tint, x, y, width, height }));
</script>`;
/* global PIXI, MoteContainer, loadEffect, app, begin, empty, add, box, a, b */

const cube = { mesh: "builtin:cube", texture: null, blend: "opaque", lit: 0 };
const server = await serve({
  folders: { "/pixi/": join(root, "tests/web/node_modules/pixi.js/dist") },
  files: {
    "/index.html": blankPage(setup, { "pixi.js": "/pixi/pixi.min.mjs" }),
    "/square.json": square(),
    "/bar.json": square({ position: [1, 0.5, 0], aspect: 0.5 }),
    "/floor.json": square({ facing: "ground", size: 2 }),
    "/glow.json": square({ blend: "additive" }, "#800000"),
    "/haze.json": square({ texture: "builtin:glow", size: 3, distortion: 3 }),
    "/flash.json": square({ lifetime: 0.3 }),
    "/dots.json": square({ bursts: [], release_rate: 100, lifetime: 9, size: 0.3 }),
    "/cubes.json": JSON.stringify({
      emitters: {
        near: { ...cube, bursts: [{ count: 1 }], size: 1, color: "#00ff00", position: [0, 0, 2] },
        far: { ...cube, bursts: [{ count: 1 }], size: 2, color: "#0000ff" },
      },
    }),
  },
});
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `work` in the page, renders, and gives the canvas. */
async function shot(page, work, argument) {
  await page.evaluate(work, argument);
  const url = await page.evaluate(() => (app.render(), app.canvas.toDataURL()));
  return decodePng(Buffer.from(url.split(",")[1], "base64"));
}

test("a container", async (t) => {
  const page = await openPage(t, browser, server.url, { allow: [/CONTEXT_LOST_WEBGL/] });
  await page.evaluate(() => begin());
  const step = (name, work) => t.test(name, () => page.evaluate(() => empty()).then(work));

  await step("takes its place in the display list", async () => {
    const picture = await shot(page, async () => {
      box("#00ff00", 0, 0, 30, 64);
      window.a = await add("square");
      box("#0000ff", 34, 0, 30, 64);
    });
    assertPixels(picture, [
      [20, 32, GREEN],
      [27, 32, RED],
      [32, 32, RED],
      [37, 32, BLUE],
      [32, 20, BLACK],
    ]);
    assertPixels(await shot(page, () => (a.zIndex = 1)), [[37, 32, RED]]);
    assertPixels(await shot(page, () => (a.visible = false)), [[32, 32, BLACK]]);
  });

  await step("has Y up, and turns, mirrors and stretches with its parents", async () => {
    const upright = await shot(page, async () => {
      window.a = await add("bar", { x: 0, y: 0 });
      window.b = app.stage.addChild(
        new PIXI.Container({ x: 32, y: 32, isRenderGroup: true, children: [a] }),
      );
    });
    assertPixels(upright, [
      [48, 24, RED],
      [54, 24, RED],
      [48, 30, BLACK],
      [48, 40, BLACK],
    ]);
    assertPixels(await shot(page, () => (b.angle = 90)), [
      [40, 48, RED],
      [40, 54, RED],
      [46, 48, BLACK],
    ]);
    const mirrored = await shot(page, () => ((b.angle = 0), a.scale.set(-1, 2)));
    assertPixels(mirrored, [
      [16, 16, RED],
      [16, 22, RED],
      [16, 26, BLACK],
      [48, 16, BLACK],
    ]);
  });

  await step("multiplies its alpha and tint with its parents'", async () => {
    const picture = await shot(page, async () => {
      const fx = await add(
        "square",
        { alpha: 0.5, tint: "#ff80ff" },
        { params: { tint: "#ffffff" } },
      );
      app.stage.addChild(
        new PIXI.Container({ alpha: 0.8, tint: "#ffff00", isRenderGroup: true, children: [fx] }),
      );
    });
    assertPixels(picture, [[32, 32, [102, 51, 0]]]);
  });

  await step("is masked by a shape or by a sprite", async () => {
    const expected = [
      [28, 32, RED],
      [36, 32, BLACK],
    ];
    await page.evaluate(async () => void (window.a = await add("square")));
    const shape = () =>
      void (a.mask = app.stage.addChild(new PIXI.Graphics().rect(0, 0, 32, 64).fill()));
    assertPixels(await shot(page, shape), expected);
    const sprite = () => void ((a.mask.visible = false), (a.mask = box("#ffffff", 0, 0, 32, 64)));
    assertPixels(await shot(page, sprite), expected);
  });

  await step("is filtered, light and all, within its bounds", async () => {
    const picture = await shot(page, async () => {
      const swap = new PIXI.ColorMatrixFilter();
      swap.matrix = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
      window.a = await add("bar", { filters: [swap] });
      await add("glow", { x: 16, y: 48, filters: [swap] });
    });
    assertPixels(picture, [
      [42, 22, GREEN],
      [54, 26, GREEN],
      [48, 40, BLACK],
      [16, 48, [0, 128, 0]],
    ]);
    const { x, y, width, height } = await page.evaluate(() => ({ ...a.getBounds().rectangle }));
    assert.deepEqual([x + width / 2, y + height / 2].map(Math.round), [48, 24]);
    assert.ok(width >= 16 && width < 32, `it is ${width} pixels wide`);
  });

  await step("sorts solids by depth, which hide nothing that comes later", async () => {
    const expected = [
      [28, 28, GREEN],
      [20, 20, BLUE],
      [38, 38, RED],
    ];
    const direct = await shot(page, async () => {
      window.a = await add("cubes");
      await add("square", { x: 42, y: 42 });
    });
    assertPixels(direct, expected);
    assertPixels(await shot(page, () => void (a.filters = [new PIXI.AlphaFilter()])), expected);
  });

  await step("sees the ground when it is tilted", async () => {
    const picture = await shot(page, async () => void (await add("floor", { tilt: 30 })));
    assertPixels(picture, [
      [18, 26, RED],
      [46, 37, RED],
      [32, 22, BLACK],
      [32, 41, BLACK],
    ]);
  });

  await step("moves an effect in pixels, which leaves a trail", async () => {
    const picture = await shot(page, async () => {
      window.a = await add("dots", { tilt: 30 }, { x: -24, y: -16 });
      a.move(a.world.instances[0], { x: 24, y: -16 });
      a.update(0.2);
    });
    assertPixels(picture, [
      [8, 16, RED],
      [32, 16, RED],
      [32, 32, BLACK],
    ]);
    const point = await page.evaluate(() => a.toPixels(a.world.instances[0].transform.position));
    assert.deepEqual([point.x, point.y].map(Math.round), [24, -16]);
    await assert.rejects(
      page.evaluate(() => a.spawn(a.world.instances[0].effect, { position: { x: 1, y: 2 } })),
      /as { x, y }/,
    );
  });

  await step("runs on the shared ticker until it is destroyed", async () => {
    const found = await page.evaluate(async () => {
      const [flash, before] = [await loadEffect("flash.json"), PIXI.Ticker.shared.count];
      const fx = new MoteContainer();
      await new Promise((finished) => fx.play(flash).on("finished", finished));
      const { world } = fx;
      const left = world.instances.length;
      fx.destroy();
      return [left, world.disposed, PIXI.Ticker.shared.count - before];
    });
    assert.deepEqual(found, [0, true, 0]);
  });

  await t.test(
    "bends what is under it, with antialiasing and at twice the resolution",
    async () => {
      const plain = await shot(page, async () => {
        await begin({ antialias: true, resolution: 2 });
        box("#ffffff", 40, 0, 8, 64);
        await add("square", { x: 8, y: 8 });
      });
      assertPixels(plain, [
        [2, 2, RED],
        [29, 29, RED],
        [35, 35, BLACK],
      ]);
      const hazy = await shot(page, async () => void (await add("haze")));
      const row = Array.from(
        { length: 128 },
        (_, x) => pixelAt(hazy, x, 64)[1] - pixelAt(plain, x, 64)[1],
      );
      assert.ok(row.filter((change) => Math.abs(change) > 100).length > 2, "the bar is not bent");
      assertPixels(hazy, [[88, 2, WHITE]]);
    },
  );

  await t.test(
    "has the pixels of `mote render`, with materials, after a lost context too",
    async () => {
      const camera = { position: [0, 1, 9], target: [0, 1, 0], height: 4 };
      const stage = {
        background: { top: "#000000", bottom: "#000000" },
        ground: null,
        lights: null,
        sun: null,
        bloom: null,
        camera,
      };
      const folder = scratchFolder({
        "a.json": JSON.stringify({ extends: join(root, "effects/portal.json"), stage }),
      });
      const native = nativePicture(join(folder, "a.json"), { time: 2, width: 160, height: 120 });
      const picture = await shot(page, async () => {
        await begin({ width: 160, height: 120 });
        await add("/mote-fx/effects/portal", { x: 80, y: 90, pixelsPerMeter: 30 }, { time: 2 });
      });
      assertAlike("pixi portal", picture, native, { mean: 1.5 });
      const restored = await shot(page, async () => {
        const next = (kind) =>
          new Promise((heard) => app.canvas.addEventListener(kind, () => setTimeout(heard)));
        const loser = app.renderer.gl.getExtension("WEBGL_lose_context");
        loser.loseContext();
        await next("webglcontextlost");
        loser.restoreContext();
        await next("webglcontextrestored");
      });
      assertAlike("pixi portal restored", restored, native, { mean: 1.5 });
    },
  );

  await t.test("says so if PixiJS is not on WebGL 2", async () => {
    const draw = async () => {
      await begin({ preferWebGLVersion: 1 });
      await add("square");
      app.render();
    };
    await assert.rejects(page.evaluate(draw), /MoteContainer needs WebGL 2/);
  });
});
