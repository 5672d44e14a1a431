import assert from "node:assert/strict";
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
  nativeHash,
  nativePicture,
  openPage,
  RED,
  serve,
  square,
  WHITE,
} from "./support/index.mjs";

/* global counts, fx, heard, wait */
// It comes before the element is defined, as a page's own scripts may.
const helpers = `<style>mote-effect { width: 64px; vertical-align: top }</style><script>
  window.wait = async (count = 3) => { while (count--) await new Promise(requestAnimationFrame); };
  window.heard = [];
  for (const kind of ["load", "error", "finished", "cue"]) {
    document.addEventListener(kind, (event) => {
      if (event.target.localName === "mote-effect") heard.push(event.detail?.cue.name ?? event.message ?? kind);
    }, true);
  }
  window.counts = { contexts: [], pictures: 0 };
  const { getContext, transferToImageBitmap } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (...given) {
    counts.contexts.push(getContext.apply(this, given));
    return counts.contexts.at(-1);
  };
  OffscreenCanvas.prototype.transferToImageBitmap = function () {
    counts.pictures++;
    return transferToImageBitmap.call(this);
  };
</script>`;

const server = await serve({
  files: {
    "/red.json": square({ description: "A red square." }),
    "/blue.json": square({}, "#0000ff"),
    "/broken.json": '{ "sizee": 1 }',
    "/flash.json": square({ lifetime: 0.3, cues: [{ time: 0.1, name: "bang" }] }),
    "/late.json": square({ delay: 2, lifetime: 1 }),
  },
});
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

const [presets, effects] = ["/mote-fx/presets", "/mote-fx/effects"];
let pages = 0;

/** A page in which every element has loaded or failed, and `fx` is the first. */
async function open(t, body, options) {
  const path = `/${pages++}.html`;
  server.files[path] = blankPage(helpers + body);
  const page = await openPage(t, browser, server.url + path, options);
  await page.evaluate(async () => {
    await import("mote-fx/element");
    window.fx = document.querySelector("mote-effect");
    const loading = [...document.querySelectorAll("mote-effect[src]")].map((each) => each.ready);
    await Promise.allSettled(loading);
  });
  return page;
}

async function look(page, width = 64, height = 64) {
  await page.evaluate(() => wait(4));
  return decodePng(await page.screenshot({ clip: { x: 0, y: 0, width, height } }));
}

const assertMiddle = async (page, color) => assertPixels(await look(page), [[32, 32, color]]);

/** A premultiplied picture, laid over a grey. */
function over(grey, picture) {
  const { data } = picture;
  const mix = (part, i) => (i % 4 === 3 ? 255 : part + grey * (1 - data[i | 3] / 255) + 0.5);
  return { ...picture, data: data.map((part, i) => Math.min(mix(part, i), 255)) };
}

test("it shows what `mote render` does, over a light page and a dark one", async (t) => {
  const page = await open(
    t,
    `<mote-effect src="${presets}/shield.json" paused time="2" seed="5" full-bleed
    params="tint=#40ff80 radius=1.5" style="width: 160px; height: 120px"></mote-effect>`,
  );
  const words = [
    "--premultiplied",
    "--full-bleed",
    "--seed",
    5,
    "--set",
    "tint=#40ff80",
    "--set",
    "radius=1.5",
  ];
  const native = nativePicture("presets/shield.json", { time: 2, width: 160, height: 120, words });
  assertAlike("element on white", await look(page, 160, 120), over(255, native), { mean: 1.5 });
  await page.evaluate(() => (document.documentElement.style.background = "#000"));
  assertAlike("element on black", await look(page, 160, 120), over(0, native), { mean: 1.5 });
});

test("it frames an effect that has no camera, again after a resize, in device pixels", async (t) => {
  const file = "presets/fire.json";
  const page = await open(
    t,
    `<mote-effect src="/mote-fx/${file}" scenery paused time="3"
    style="width: 96px; height: 64px"></mote-effect>`,
    { deviceScaleFactor: 1.5 },
  );
  const native = (width, height) => nativePicture(file, { time: 3, width, height });
  assertAlike("element wide", await look(page, 96, 64), native(144, 96));
  await page.evaluate(() => {
    fx.style.cssText = "width: 32px; height: 128px";
    return wait(16);
  });
  assertAlike("element tall", await look(page, 32, 128), native(48, 192));
});

test("it is sized as an image is, and fades at its edges unless it is full-bleed", async (t) => {
  server.files["/wall.json"] = square({ size: 20 });
  const page = await open(t, '<mote-effect src="/wall.json" paused time="1"></mote-effect>');
  assertPixels(
    await look(page),
    [
      [32, 32, RED],
      [0, 32, [255, 212, 212]],
      [32, 63, [255, 212, 212]],
    ],
    12,
  );
  await page.evaluate(() => (fx.fullBleed = true));
  assertPixels(await look(page), [
    [0, 32, RED],
    [32, 63, RED],
  ]);
  const sizes = await page.evaluate(() =>
    ["width: auto", "width: auto; height: 90px", "width: 40px", "height: 10px"].map((style) => {
      fx.style.cssText = style;
      return [fx.offsetWidth, fx.offsetHeight];
    }),
  );
  assert.deepEqual(sizes, [
    [300, 300],
    [90, 90],
    [40, 40],
    [64, 10],
  ]);
});

test("params come from attributes and properties, and a wrong one is reported", async (t) => {
  const page = await open(
    t,
    `<mote-effect src="/red.json" paused time="1"></mote-effect>
     <script>document.querySelector("mote-effect").params = { tint: "#00ff00" }</script>`,
    { allow: [/heet/] },
  );
  await assertMiddle(page, GREEN);
  await page.evaluate(() => fx.setAttribute("params", "heet=1 tint = 0, 0, 1"));
  await assertMiddle(page, BLUE);
  assert.deepEqual(await page.evaluate(() => fx.params), { tint: [0, 0, 1, 1] });
  assert.equal(page.messages.length, 1);
  await assert.rejects(
    page.evaluate(() => fx.setParam("tint", "nonsense")),
    /"tint" is a color/,
  );
  await page.evaluate(() => fx.removeAttribute("params"));
  await assertMiddle(page, RED);
});

test("a param that is set while it waits counts from its first birth", async (t) => {
  server.files["/born.json"] = square({ color: "tint", color_over_life: undefined });
  const page = await open(t, '<mote-effect src="/born.json" paused></mote-effect>');
  await look(page);
  await page.evaluate(() => (fx.setParam("tint", "#0000ff"), fx.seek(1)));
  await assertMiddle(page, BLUE);
});

test("seek and seed give the native state", async (t) => {
  const page = await open(
    t,
    `<mote-effect src="${effects}/campfire.json" paused hidden></mote-effect>`,
  );
  const hash = await page.evaluate(() => {
    fx.time = 1.5;
    fx.seed = 9;
    return fx.stage.instance.hash();
  });
  assert.equal(hash, nativeHash("effects/campfire.json", 1.5, ["--seed", 9]));
});

test("a one-shot waits, plays, raises its events, rests, plays again and loops", async (t) => {
  const page = await open(t, '<mote-effect src="/flash.json" paused></mote-effect>');
  await look(page);
  assert.deepEqual(await page.evaluate(() => [fx.time, heard]), [0, ["load"]]);
  await page.evaluate(() => fx.play());
  await page.waitForFunction(() => heard.includes("finished"));
  await assertMiddle(page, WHITE);
  const pictures = await page.evaluate(() => counts.pictures);
  await look(page);
  assert.equal(await page.evaluate(() => counts.pictures), pictures);
  await page.evaluate(() => fx.play());
  await page.waitForFunction(() => heard.length === 5);
  assert.deepEqual(await page.evaluate(() => heard.splice(0)), [
    "load",
    "bang",
    "finished",
    "bang",
    "finished",
  ]);
  await page.evaluate(() => (fx.loop = true));
  await page.waitForFunction(() => heard.length >= 2);
  await page.evaluate(() => fx.stop());
  await page.waitForFunction(() => heard.includes("finished"));
  assert.deepEqual(new Set(await page.evaluate(() => heard.slice(0, -1))), new Set(["bang"]));
});

test("it rests when it is out of view, or its tab is hidden", async (t) => {
  const page = await open(
    t,
    '<mote-effect src="/red.json" style="margin: 2000px 0"></mote-effect>',
  );
  const progress = () =>
    page.evaluate(async () => {
      await wait(4);
      const [time, pictures] = [fx.time, counts.pictures];
      await wait(4);
      return [fx.time > time, counts.pictures > pictures];
    });
  assert.deepEqual(await progress(), [false, false]);
  await page.evaluate(() => fx.scrollIntoView());
  assert.deepEqual(await progress(), [true, true]);
  await page.evaluate(
    () => void fx.animate({ width: ["64px", "200px"] }, { duration: 900, iterations: Infinity }),
  );
  assert.deepEqual(await progress(), [true, true], "it stands still while it is resized");
  for (const hidden of [true, false]) {
    // A browser without a window never hides a tab.
    await page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
    assert.deepEqual(await progress(), [!hidden, !hidden]);
  }
  await page.evaluate(() => scrollTo(0, 0));
  assert.deepEqual(await progress(), [false, false]);
});

test("with reduced motion it shows a still of its fullest moment", async (t) => {
  const page = await open(t, '<mote-effect src="/late.json" loop></mote-effect>', {
    reducedMotion: "reduce",
  });
  await assertMiddle(page, RED);
  await page.evaluate(() => fx.setParam("tint", "#0000ff"));
  await assertMiddle(page, BLUE);
  assert.equal(await page.evaluate(() => fx.time), 0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.waitForFunction(() => fx.time > 0);
  await page.emulateMedia({ reducedMotion: "reduce" });

  // A script that waits for a one-shot still hears it end, and the still goes.
  await page.evaluate(
    () => Object.assign(fx, { loop: false, src: "/flash.json" }) && heard.splice(0),
  );
  await page.waitForFunction(() => heard.includes("finished"));
  assert.deepEqual(await page.evaluate(() => heard), ["load", "bang", "finished"]);
  await assertMiddle(page, WHITE);
  await page.evaluate(() => void Object.assign(fx, { essential: true, src: "/red.json" }));
  await page.waitForFunction(() => fx.time > 0);
});

test("an error is the diagnostic, and the latest `src` wins", async (t) => {
  const page = await open(t, '<mote-effect src="/broken.json"></mote-effect>', {
    allow: [/sizee/],
  });
  const [message] = await page.evaluate(() => heard.splice(0));
  assert.match(message, /^\/broken\.json:1:3: error: .*"sizee".*\[unknown-key\]/);
  await assert.rejects(
    page.evaluate(() => fx.ready),
    /sizee/,
  );

  const held = new Promise((resolve) => page.route("**/red.json", resolve));
  await page.evaluate(() => (fx.src = "/red.json"));
  const route = await held;
  await page.evaluate(() => Object.assign(fx, { src: "/blue.json" }).ready);
  await route.continue();
  await assertMiddle(page, BLUE);
  assert.deepEqual(await page.evaluate(() => heard), ["load"]);
  await page.evaluate(() => fx.removeAttribute("src"));
  await assertMiddle(page, WHITE);
});

test("it plays on when moved, frees its effect when removed, and comes back", async (t) => {
  const page = await open(t, '<mote-effect src="/red.json" paused time="1"></mote-effect><p></p>');
  const found = await page.evaluate(async () => {
    const { effect, stage } = fx;
    fx.seek(7);
    document.querySelector("p").append(fx);
    await wait();
    const moved = [fx.time, fx.stage === stage];
    fx.remove();
    await wait();
    const freed = [effect.disposed, stage.disposed];
    // Once more while it is loading.
    document.body.prepend(fx);
    fx.remove();
    await wait();
    document.body.prepend(fx);
    await fx.ready;
    return { moved, freed, time: fx.time, heard };
  });
  assert.deepEqual(found, {
    moved: [7, true],
    freed: [true, true],
    time: 1,
    heard: ["load", "load"],
  });
  await assertMiddle(page, RED);
});

test("fifty share one context and one load, and outlive its loss", async (t) => {
  const cells = Array.from({ length: 50 }, (_, i) => ({
    x: 16 + 32 * (i % 10),
    y: 16 + 32 * Math.floor(i / 10),
    i,
  }));
  const element = ({ i }) =>
    `<mote-effect src="/red.json?fifty" paused time="1" params="tint=${i / 51},0,1" style="width: 32px"></mote-effect>`;
  const before = server.requests.length;
  const page = await open(t, cells.map(element).join(""), { allow: [/CONTEXT_LOST_WEBGL/] });
  const expected = cells.map(({ x, y, i }) => [x, y, [5 * i, 0, 255]]);
  assertPixels(await look(page, 320, 160), expected);
  assert.equal(server.requests.slice(before).filter((path) => path === "/red.json").length, 1);
  assert.equal(await page.evaluate(() => counts.contexts.length), 1);

  await page.evaluate(() => {
    counts.contexts[0].getExtension("WEBGL_lose_context").loseContext();
    fx.setParam("tint", "#000000");
  });
  await page.waitForFunction(() => counts.contexts.length === 2);
  assertPixels(await look(page, 320, 160), [[16, 16, BLACK], ...expected.slice(1)]);
});

test("those of different sizes and kinds do not make their framebuffers again for each frame", async (t) => {
  server.files["/glowing.json"] = square({ stage: { hdr: true, bloom: 0.1 } });
  const tag = (src, width) =>
    `<mote-effect src="${src}" paused time="1" style="width: ${width}px"></mote-effect>`;
  const tags = [tag("/glowing.json", 64), tag("/blue.json", 64), tag("/glowing.json", 32)];
  const page = await open(t, tags.join(""));
  const first = await look(page, 160);
  const [pictures, made] = await page.evaluate(async () => {
    const [gl] = counts.contexts;
    const create = gl.createFramebuffer.bind(gl);
    let made;
    gl.createFramebuffer = () => (made++, create());
    // The levels of bloom take some rounds to find their places.
    for (let round = 0; round < 3; round++) {
      made = counts.pictures = 0;
      for (const each of document.querySelectorAll("mote-effect")) each.redraw();
      await wait();
    }
    return [counts.pictures, made];
  });
  assert.deepEqual([pictures, made], [3, 0]);
  assertPixels(first, [[96, 32, BLUE]]);
  assert.ok(first.data.equals((await look(page, 160)).data));
});

test("it is an image to a screen reader, unless its `alt` is empty", async (t) => {
  const tags = ["", 'alt="A warning"', 'alt=""'].map(
    (alt) => `<mote-effect src="/red.json" paused ${alt}></mote-effect>`,
  );
  const page = await open(t, tags.join(""));
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const told = nodes.filter((node) => !node.ignored && /image|canvas/i.test(node.role.value));
  assert.deepEqual(
    told.map((node) => node.name.value),
    ["A red square.", "A warning"],
  );
});

test("without WebGL 2 it says so", async (t) => {
  const page = await open(
    t,
    `<script>OffscreenCanvas.prototype.getContext = () => null</script><mote-effect src="/red.json"></mote-effect>`,
    { allow: [/no WebGL 2/] },
  );
  await page.waitForFunction(() => heard.includes("mote: this browser has no WebGL 2"));
});
