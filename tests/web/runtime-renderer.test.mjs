// The renderer as a guest on a host's context.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  fromGl,
  launchBrowser,
  openPage,
  pixelAt,
  serve,
  supportFolder,
} from "./support/index.mjs";

const SIDE = 32;
const sheet = { bursts: [{ count: 1 }], lifetime: 9, speed: 0, size: 4, texture: "builtin:square" };
const files = {
  "/soft.json": { ...sheet, softness: 2 },
  "/haze.json": { ...sheet, size: 2, texture: "builtin:glow", distortion: 4 },
  "/light.json": { ...sheet, blend: "additive", color: "#804020" },
  "/red.json": { ...sheet, color: "#ff0000" },
  "/all.json": {
    emitters: {
      soft: { extends: "soft.json" },
      haze: { extends: "haze.json" },
      box: { ...sheet, size: 0.5, mesh: "builtin:cube", blend: "opaque", color: "#00ff00" },
    },
    stage: { ground: {}, bloom: {}, models: { a: { file: "builtin:cube" } } },
  },
};
const server = await serve({
  files: Object.fromEntries(Object.entries(files).map(([at, keys]) => [at, JSON.stringify(keys)])),
  folders: { "/support/": supportFolder },
});
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** A page with the package and in_page.mjs as globals, and a few more. */
async function open(t, options) {
  const page = await openPage(t, browser, server.url, options);
  await page.evaluate(async (side) => {
    const [mote, support] = await Promise.all([import("mote-fx"), import("/support/in_page.mjs")]);
    await mote.init();
    // It sees 2 m across, and its depth runs from 0 at z = 5 to 1 at z = -5.
    const camera = mote.orthographicCamera({
      eye: [0, 0, 5],
      height: 2,
      aspect: 1,
      near: 0,
      far: 10,
    });
    window.kit = {
      ...mote,
      ...support,
      camera,
      context: (attributes) => support.makeContext(side, side, attributes),
      async worldOf(file) {
        const world = new mote.World();
        world.spawn(await mote.loadEffect(file)).seek(1);
        return world;
      },
      /** A wall half a metre behind the origin, whose left half is blue. */
      wall(gl) {
        gl.clearDepth(0.55);
        gl.clearColor(0, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.enable(gl.SCISSOR_TEST);
        gl.scissor(0, 0, side * 0.375, side);
        gl.clearColor(0, 0, 1, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.disable(gl.SCISSOR_TEST);
      },
    };
  }, SIDE);
  return page;
}

function assertPixel(pixels, x, expected, what) {
  const found = pixelAt(fromGl(pixels, SIDE, SIDE), x, SIDE / 2);
  const near = found.every((value, i) => Math.abs(value - expected[i]) <= 2);
  assert.ok(near, `${what}: ${found} is not ${expected}`);
}

test("softness and haze read any target, on several contexts at once", async (t) => {
  const targets = [
    { canvas: {} },
    { canvas: { alpha: false, stencil: true } },
    { canvas: { antialias: true } },
    { canvas: { antialias: true, alpha: false } },
    { framebuffer: { depth: "DEPTH_COMPONENT16" } },
    { framebuffer: { samples: 4 } },
    { framebuffer: { samples: 4, depth: "DEPTH24_STENCIL8" } },
  ];
  const page = await open(t);
  const pictures = await page.evaluate(async (targets) => {
    const { kit } = window;
    const worlds = [await kit.worldOf("soft.json"), await kit.worldOf("haze.json")];
    const shared = new kit.Renderer(kit.context());
    const renderers = targets.map(({ canvas }) =>
      canvas ? new kit.Renderer(kit.context(canvas)) : shared,
    );
    return worlds.map((world) =>
      renderers.map((renderer, i) => {
        if (targets[i].framebuffer) kit.makeFramebuffer(renderer.gl, targets[i].framebuffer);
        kit.wall(renderer.gl);
        renderer.draw(world, kit.camera);
        return kit.readPixels(renderer.gl);
      }),
    );
  }, targets);
  targets.forEach((target, i) => {
    // The wall is a quarter of the softness away.
    assertPixel(pictures[0][i], 24, [64, 64, 64, 255], JSON.stringify(target));
    // The lens draws the view toward its middle, so the blue's edge moves out to the left.
    assertPixel(pictures[1][i], 11, [0, 0, 0, 255], JSON.stringify(target));
    assertPixel(pictures[1][i], 0, [0, 0, 255, 255], JSON.stringify(target));
  });
});

test("the host's depth texture and fog are used", async (t) => {
  const page = await open(t);
  const [soft, foggy] = await page.evaluate(async (side) => {
    const { kit } = window;
    const gl = kit.context();
    const renderer = new kit.Renderer(gl);
    const depthTexture = gl.createTexture();
    const depths = new Float32Array(side * side).fill(0.6);
    const format = [gl.DEPTH_COMPONENT32F, side, side, 0, gl.DEPTH_COMPONENT, gl.FLOAT];
    gl.bindTexture(gl.TEXTURE_2D, depthTexture);
    gl.texImage2D(gl.TEXTURE_2D, 0, ...format, depths);
    const fog = { mode: "linear", color: [0, 1, 0], start: 0, end: 20 };
    const worlds = [await kit.worldOf("soft.json"), await kit.worldOf("red.json")];
    return [{ depthTexture }, { fog }].map((scene, i) => {
      kit.wall(gl);
      renderer.draw(worlds[i], kit.camera, scene);
      return kit.readPixels(gl);
    });
  }, SIDE);
  assertPixel(soft, 24, [128, 128, 128, 255], "half the softness away");
  assertPixel(foggy, 24, [191, 64, 0, 255], "a quarter of the way into the fog");
});

test("light on a transparent canvas has the alpha to carry it", async (t) => {
  const page = await open(t);
  const pictures = await page.evaluate(async () => {
    const { kit } = window;
    const world = await kit.worldOf("light.json");
    return [[{}], [{ antialias: true }], [{}, { transparent: false }]].map(([canvas, scene]) => {
      const gl = kit.context(canvas);
      new kit.Renderer(gl).draw(world, kit.camera, scene);
      return kit.readPixels(gl);
    });
  });
  assertPixel(pictures[0], 9, [128, 64, 32, 128], "a plain canvas");
  assertPixel(pictures[1], 9, [128, 64, 32, 128], "a multisampled canvas");
  assertPixel(pictures[2], 9, [128, 64, 32, 0], "without `transparent`");
});

test("the host's state is put back, with no question that would stall, and nothing is left", async (t) => {
  const page = await open(t);
  const { changed, asked, same, left } = await page.evaluate(async () => {
    const { kit } = window;
    const gl = kit.context();
    const stage = new kit.Stage(await kit.loadEffect("all.json", { stage: true }));
    stage.seek(1);
    const framebuffer = kit.makeFramebuffer(gl, {});
    const plain = new kit.Renderer(gl);
    // A renderer's first picture can be one level apart from later ones, in a few pixels.
    plain.drawStage(stage);
    plain.drawStage(stage);
    const usual = kit.readPixels(gl);
    plain.dispose();

    const program = gl.createProgram();
    for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, "void main() {}");
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindVertexArray(gl.createVertexArray());
    for (const target of ["ARRAY_BUFFER", "ELEMENT_ARRAY_BUFFER", "PIXEL_UNPACK_BUFFER"]) {
      gl.bindBuffer(gl[target], gl.createBuffer());
    }
    const units = Array.from({ length: 12 }, (_, unit) => unit);
    for (const unit of units) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
      gl.bindSampler(unit, gl.createSampler());
    }
    const switches = ["BLEND", "CULL_FACE", "SCISSOR_TEST", "STENCIL_TEST", "POLYGON_OFFSET_FILL"];
    for (const name of switches) gl.enable(gl[name]);
    gl.blendFuncSeparate(gl.DST_ALPHA, gl.SRC_COLOR, gl.ZERO, gl.SRC_ALPHA);
    gl.blendEquationSeparate(gl.MIN, gl.FUNC_SUBTRACT);
    gl.blendColor(0.1, 0.2, 0.3, 0.4);
    gl.clearColor(0.4, 0.3, 0.2, 0.1);
    gl.clearDepth(0.5);
    gl.depthFunc(gl.EQUAL);
    gl.depthMask(false);
    gl.cullFace(gl.FRONT);
    gl.frontFace(gl.CW);
    gl.polygonOffset(3, 4);
    gl.scissor(1, 2, 3, 4);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 7);

    // What a browser answers without its GPU process.
    const free =
      /_BINDING|^(CURRENT_PROGRAM|ACTIVE_TEXTURE|UNPACK_\w+|(DRAW|READ)_BUFFER\d*)$|_OBJECT_/;
    const watched = `BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB
      BLEND_EQUATION_ALPHA BLEND_COLOR COLOR_CLEAR_VALUE DEPTH_CLEAR_VALUE DEPTH_FUNC DEPTH_TEST
      DEPTH_WRITEMASK CULL_FACE_MODE FRONT_FACE POLYGON_OFFSET_FACTOR POLYGON_OFFSET_UNITS VIEWPORT
      SCISSOR_BOX COLOR_WRITEMASK CURRENT_PROGRAM ACTIVE_TEXTURE UNPACK_FLIP_Y_WEBGL READ_BUFFER
      UNPACK_PREMULTIPLY_ALPHA_WEBGL UNPACK_ROW_LENGTH VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING
      ELEMENT_ARRAY_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING RENDERBUFFER_BINDING
      DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING`.split(/\s+/);
    const snapshot = () => {
      const state = [...watched, ...switches].map((name) => [name, gl.getParameter(gl[name])]);
      const active = gl.getParameter(gl.ACTIVE_TEXTURE);
      for (const unit of units) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        for (const name of ["TEXTURE_BINDING_2D", "TEXTURE_BINDING_2D_ARRAY", "SAMPLER_BINDING"]) {
          state.push([`${name} ${unit}`, gl.getParameter(gl[name])]);
        }
      }
      gl.activeTexture(active);
      return state.map(([name, value]) => [name, value?.length ? value.join() : value]);
    };

    const methods = Object.keys(WebGL2RenderingContext.prototype);
    const nameOf = (value) => methods.filter((name) => gl[name] === value).join();
    const alive = new Set();
    let questions = [];
    for (const method of methods.filter((name) => /^(get|check|create|delete|read)/.test(name))) {
      gl[method] = (...values) => {
        const result = WebGL2RenderingContext.prototype[method].apply(gl, values);
        if (method.startsWith("create")) alive.add(result);
        else if (method.startsWith("delete")) alive.delete(values[0]);
        else if (method !== "readBuffer") questions.push([method, values.at(-1)]);
        return result;
      };
    }

    const before = snapshot();
    const changed = [];
    const compare = (call) => {
      const differ = snapshot().filter(([, value], i) => value !== before[i][1]);
      changed.push(...differ.map(([name]) => `${call} changes ${name}`));
    };
    const renderer = new kit.Renderer(gl);
    const draws = {
      draw: () => renderer.draw(stage, kit.camera, { transparent: true }),
      prepare: () => renderer.prepare(stage.effect),
      drawStage: () => renderer.drawStage(stage),
    };
    for (const [call, draw] of Object.entries(draws)) {
      draw();
      compare(call);
    }
    questions = [];
    draws.draw();
    draws.drawStage();
    const asked = questions
      .map(([method, value]) => [method, nameOf(value)])
      .filter(([, names]) => !names.split(",").some((name) => free.test(name)));
    renderer.dispose();
    compare("dispose");
    const left = [...alive].map((object) => object.constructor.name);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.disable(gl.SCISSOR_TEST);
    return { changed, asked, same: kit.readPixels(gl) === usual, left };
  });
  assert.deepEqual(
    { changed, asked, same, left },
    { changed: [], asked: [], same: true, left: [] },
  );
});

test("a lost context is restored, and draws as it did", async (t) => {
  const page = await open(t, { allow: [/CONTEXT_LOST_WEBGL: loseContext/] });
  const rounds = await page.evaluate(async () => {
    const { kit } = window;
    const gl = kit.context();
    const renderer = new kit.Renderer(gl);
    const stage = new kit.Stage(await kit.loadEffect("all.json", { stage: true }));
    stage.seek(1);
    const control = gl.getExtension("WEBGL_lose_context");
    const next = (kind) =>
      new Promise((resolve) => gl.canvas.addEventListener(kind, () => setTimeout(resolve)));
    const first = (renderer.drawStage(stage), kit.readPixels(gl));
    const rounds = [];
    // The second time, it is lost in the middle of a draw.
    for (const midway of [false, true]) {
      const lost = next("webglcontextlost");
      if (midway) gl.drawArrays = () => (delete gl.drawArrays, control.loseContext());
      else control.loseContext();
      renderer.drawStage(stage);
      await lost;
      const { drawCalls } = renderer.draw(stage, kit.camera);
      const restored = next("webglcontextrestored");
      control.restoreContext();
      await restored;
      const { error } = renderer.drawStage(stage);
      rounds.push([drawCalls, error ?? "", kit.readPixels(gl) === first]);
    }
    return rounds;
  });
  assert.deepEqual(rounds, [
    [0, "", true],
    [0, "", true],
  ]);
});

test("misuse is a clear error", async (t) => {
  const page = await open(t);
  const messages = await page.evaluate(async () => {
    const { kit } = window;
    const renderer = new kit.Renderer(kit.context());
    const world = await kit.worldOf("red.json");
    const stage = new kit.Stage(world.instances[0].effect);
    const misuses = [
      () => new kit.Renderer(document.createElement("canvas").getContext("2d")),
      () => new kit.Renderer(null),
      () => renderer.draw(world, { view: kit.camera.view }),
      () => renderer.drawStage(world),
      () => new kit.Renderer(kit.context({ antialias: true })).drawStage(stage),
      () => (renderer.dispose(), renderer.draw(world, kit.camera)),
    ];
    return misuses.map((misuse) => {
      try {
        return misuse();
      } catch (error) {
        return error.message;
      }
    });
  });
  assert.deepEqual(messages, [
    "mote: a renderer needs a WebGL 2 context",
    "mote: a renderer needs a WebGL 2 context",
    "mote: a camera needs a view and a projection, of 16 numbers each",
    "mote: drawStage needs a Stage",
    "mote: drawStage cannot fill a multisampled target; use antialias: false",
    "mote: this renderer has been disposed",
  ]);
});
