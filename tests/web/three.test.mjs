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

// The camera sees 4 m from side to side, so that a metre is 16 pixels and the origin is at (32, 32).
const setup = `<script type="module">
  import * as THREE from "three";
  import { loadEffect, MoteSystem } from "mote-fx/three";
  Object.assign(window, { THREE, MoteSystem, loadEffect });
  window.begin = (options, systemOptions) => {
    window.system?.dispose();
    window.renderer?.dispose();
    window.renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true, ...options });
    renderer.setSize(64, 64);
    window.scene = new THREE.Scene();
    window.camera = new THREE.OrthographicCamera(-2, 2, 2, -2, 1, 9);
    camera.position.z = 5;
    scene.add((window.system = new MoteSystem(renderer, systemOptions)));
  };
  window.add = async (name, options) => {
    const object = system.create(await loadEffect(name + ".json"), options);
    scene.add(object);
    return object;
  };
  window.wall = (color, [x, y, z], width = 1, options = {}) => {
    const material = new THREE.MeshBasicMaterial({ color, ...options });
    const mesh = new THREE.Mesh(new THREE.PlaneGeometry(width, 4), material);
    mesh.position.set(x, y, z);
    scene.add(mesh);
    return mesh;
  };
  window.draw = () => renderer.render(scene, camera);
</script>`;
/* global THREE, MoteSystem, loadEffect, begin, add, wall, draw, renderer, scene, camera, system, a, b */

const server = await serve({
  folders: { "/three/": join(root, "tests/web/node_modules/three") },
  files: {
    "/index.html": blankPage(setup, { three: "/three/build/three.module.js" }),
    "/square.json": square(),
    "/local.json": square({ space: "local" }),
    "/soft.json": square({ size: 2, softness: 1 }),
    "/glow.json": square({ blend: "additive" }, "#800000"),
    "/lit.json": square({ lit: 1, facing: "emitter" }, "#ffffff"),
    "/haze.json": square({ texture: "builtin:glow", size: 3, distortion: 3 }),
    "/lamp.json": square({ size: 0, light: { radius: 3, intensity: 1 } }),
    "/flash.json": square({ lifetime: 0.3 }),
    "/dots.json": square({ bursts: [], release_rate: 100, lifetime: 9, size: 0.3 }),
  },
});
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `work` in the page, then a frame of 0.1 s, and gives the canvas. */
async function shot(page, work, argument) {
  await page.evaluate(work, argument);
  const url = await page.evaluate(() => {
    system.update(0.1);
    draw();
    return renderer.domElement.toDataURL();
  });
  return decodePng(Buffer.from(url.split(",")[1], "base64"));
}

const targets = {
  "a plain canvas": {},
  "an antialiased canvas": { options: { antialias: true } },
  "a reversed depth buffer": { options: { reversedDepthBuffer: true } },
  "a half-float output buffer": {
    options: { outputBufferType: 1016, antialias: true },
    linear: true,
  },
  "an EffectComposer": { samples: 0, linear: true },
  "a multisampled EffectComposer": { samples: 4, linear: true },
};

async function beginTarget({ options, samples }) {
  begin(options);
  window.draw = () => renderer.render(scene, camera);
  // Without tone mapping, three passes over the output buffer.
  if (options?.outputBufferType) renderer.toneMapping = THREE.LinearToneMapping;
  if (samples === undefined) return;
  const passes = ["EffectComposer", "RenderPass", "OutputPass"];
  const [{ EffectComposer }, { RenderPass }, { OutputPass }] = await Promise.all(
    passes.map((name) => import(`/three/examples/jsm/postprocessing/${name}.js`)),
  );
  const target = new THREE.WebGLRenderTarget(64, 64, { type: THREE.HalfFloatType, samples });
  const composer = new EffectComposer(renderer, target);
  composer.addPass(new RenderPass(scene, camera));
  composer.addPass(new OutputPass());
  window.draw = () => composer.render();
}

test("depth, softness, colour and haze on each kind of target", async (t) => {
  const page = await openPage(t, browser, server.url);
  for (const [name, target] of Object.entries(targets)) {
    await t.test(name, async () => {
      await page.evaluate(beginTarget, target);
      const layers = await shot(page, async () => {
        wall("#00ff00", [-0.75, 0, 1], 0.5);
        wall("#0000ff", [0.75, 0, -0.25], 0.5);
        window.a = await add("soft", { position: [0, 1, 0] });
        window.b = await add("square", { position: [0, -1, 0], params: { tint: "#c08040" } });
      });
      // A quarter of a metre in front of the blue wall, it is a quarter there.
      const quarter = target.linear ? [137, 0, 225] : [64, 0, 191];
      assertPixels(
        layers,
        [
          [20, 16, GREEN],
          [32, 16, RED],
          [44, 16, quarter],
          [44, 48, BLUE],
          [32, 48, [192, 128, 64]],
        ],
        3,
      );

      const plain = await shot(page, () => [a, b].forEach((each) => each.dispose()));
      const hazy = await shot(page, async () => void (await add("haze")));
      const bent = (from, to) =>
        Array.from({ length: to - from }, (_, i) => from + i).filter(
          (x) => Math.abs(pixelAt(hazy, x, 32)[2] - pixelAt(plain, x, 32)[2]) > 100,
        ).length;
      assert.ok(bent(33, 56) > 1, "the blue wall is not bent");
      assertPixels(hazy, [
        [44, 2, BLUE],
        [20, 32, GREEN],
      ]);
    });
  }
});

test("a scene", async (t) => {
  const page = await openPage(t, browser, server.url, {
    allow: [/CONTEXT_LOST_WEBGL|Context (Lost|Restored)/],
  });

  await t.test("has the pixels of `mote render`, with materials, meshes and strips", async () => {
    const picture = await shot(page, async () => {
      begin();
      renderer.setSize(160, 120);
      window.camera = new THREE.PerspectiveCamera(40, 160 / 120, 0.1, 100);
      camera.position.set(1, 2, 6);
      camera.lookAt(0, 1, 0);
      await add("/mote-fx/effects/portal").then((portal) => portal.instance.seek(1.9));
    });
    const file = join(
      scratchFolder({
        "a.json": JSON.stringify({
          extends: join(root, "effects/portal.json"),
          stage: {
            background: { top: "#000000", bottom: "#000000" },
            ground: null,
            lights: null,
            sun: null,
            bloom: null,
            camera: { position: [1, 2, 6], target: [0, 1, 0], fov: 40 },
          },
        }),
      }),
      "a.json",
    );
    assertAlike(
      "three portal",
      picture,
      nativePicture(file, { time: 2, width: 160, height: 120 }),
      { mean: 1.5 },
    );
  });

  await t.test("places, hides and tints an effect as an object", async () => {
    const placed = await shot(page, async () => {
      begin();
      window.a = await add("square", { position: [1, 0, 0] });
      scene.add((window.b = new THREE.Group().add(a)));
      b.rotation.z = Math.PI / 2;
      b.scale.setScalar(1.5);
    });
    assertPixels(placed, [
      [32, 8, RED],
      [42, 8, RED],
      [46, 8, BLACK],
      [32, 32, BLACK],
      [48, 32, BLACK],
    ]);
    const at = async (work, color) => assertPixels(await shot(page, work), [[32, 8, color]]);
    await at(() => (b.visible = false), BLACK);
    await at(() => ((b.visible = true), a.layers.set(1)), BLACK);
    await at(() => camera.layers.enable(1), RED);
    await at(() => (a.opacity = 0.5), [128, 0, 0]);
    await at(() => void (scene.overrideMaterial = new THREE.MeshNormalMaterial()), BLACK);
    await at(() => void ((scene.overrideMaterial = null), b.add(a.clone())), [191, 0, 0]);
    await at(() => void scene.remove(b), BLACK);
  });

  await t.test("shrinks an effect to nothing and back", async () => {
    const gone = await shot(page, async () => {
      begin();
      window.a = await add("local");
      a.scale.setScalar(0);
    });
    assertPixels(gone, [[36, 32, BLACK]]);
    assertPixels(await shot(page, () => void a.scale.setScalar(1)), [[36, 32, RED]]);
  });

  await t.test("releases along a move, but not along a teleport", async () => {
    await shot(page, async () => {
      begin();
      window.a = await add("dots");
      a.position.set(-1.5, 1, 0);
    });
    await shot(page, () => (a.position.x = 1.5));
    const picture = await shot(page, () => ((a.position.y = -1), a.teleport()));
    assertPixels(picture, [
      [32, 16, RED],
      [56, 32, BLACK],
      [56, 48, RED],
      [32, 32, BLACK],
      [20, 24, BLACK],
    ]);
  });

  await t.test("sorts effects among its transparent objects, and by renderOrder", async () => {
    const between = await shot(page, async () => {
      begin();
      window.a = await add("square", { position: [-0.25, 0, -1] });
      window.b = await add("square", { position: [0.25, 0, 1], params: { tint: "#0000ff" } });
      wall("#00ff00", [0, 0, 0], 4, { transparent: true, opacity: 0.5 }).name = "glass";
    });
    assertPixels(between, [
      [24, 32, [128, 128, 0]],
      [32, 32, BLUE],
    ]);
    const ordered = await shot(page, () => {
      scene.getObjectByName("glass").removeFromParent();
      a.renderOrder = 1;
    });
    assertPixels(ordered, [
      [32, 32, RED],
      [40, 32, BLUE],
    ]);
  });

  await t.test("draws a crowd in one call, and removes what has finished", async () => {
    await shot(page, async () => {
      begin();
      const flash = await loadEffect("flash.json");
      for (let i = 0; i < 100; i++) system.play(flash, [i / 50 - 1, 0, 0]);
    });
    assert.deepEqual(
      await page.evaluate(() => [renderer.info.render.calls, system.children.length]),
      [1, 100],
    );
    await shot(page, () => system.update(0.25));
    assert.deepEqual(
      await page.evaluate(() => [system.children.length, system.world.instances.length]),
      [0, 0],
    );
  });

  await t.test("shows each effect once in a mirror", async () => {
    const picture = await shot(page, async () => {
      const { Reflector } = await import("/three/examples/jsm/objects/Reflector.js");
      begin();
      window.camera = new THREE.PerspectiveCamera(90, 1, 0.1, 100);
      camera.position.z = 3;
      const options = {
        textureWidth: 64,
        textureHeight: 64,
        color: new THREE.Color(0.5, 0.5, 0.5),
      };
      scene.add(new Reflector(new THREE.PlaneGeometry(9, 9), options));
      for (const x of [-1.5, 1.5]) await add("glow", { position: [x, 0, 1] });
    });
    assertPixels(
      picture,
      [
        [8, 32, [128, 0, 0]],
        [20, 32, [128, 0, 0]],
        [44, 32, [128, 0, 0]],
        [32, 32, BLACK],
      ],
      3,
    );
  });

  await t.test("fogs and lights particles as it does its own things", async () => {
    const assertSame = (picture, color) =>
      assertPixels(
        picture,
        [
          [16, 32, color],
          [48, 32, color],
        ],
        3,
      );
    await page.evaluate(async () => {
      begin();
      window.a = await add("square", { position: [-1, 0, 0] });
      window.b = wall("#ff0000", [1, 0, 0]);
    });
    assertSame(
      await shot(page, () => void (scene.fog = new THREE.Fog("#0000ff", 3, 7))),
      [128, 0, 128],
    );
    assertSame(
      await shot(page, () => void (scene.fog = new THREE.FogExp2("#0000ff", 0.2))),
      [94, 0, 161],
    );
    const sunny = await shot(page, async () => {
      scene.fog = null;
      a.dispose();
      await add("lit", { position: [-1, 0, 0] });
      b.material = new THREE.MeshLambertMaterial();
      scene.add(new THREE.DirectionalLight("#c08040", Math.PI).translateY(-1).translateZ(1));
    });
    assertSame(sunny, [192, 128, 64]);
  });

  await t.test("is lit by particles if it asks", async () => {
    const lit = await shot(page, async () => {
      begin({}, { lights: 2 });
      wall("#ffffff", [0, 0, 0], 4).material = new THREE.MeshLambertMaterial();
      window.a = await add("lamp", { position: [0, 0, 1] });
    });
    // At a third of its radius it sheds (2/3)^2, which is 178 in sRGB.
    assertPixels(lit, [[32, 32, [178, 0, 0]]]);
    assertPixels(await shot(page, () => (a.visible = false)), [[32, 32, BLACK]]);
  });

  await t.test(
    "gives light an alpha on a transparent canvas, and outlives a lost context",
    async () => {
      await shot(page, async () => {
        begin({ alpha: true });
        await add("glow");
        wall("#ffffff", [1.5, 0, 0]);
      });
      const picture = await shot(page, async () => {
        const next = (kind) =>
          new Promise((heard) =>
            renderer.domElement.addEventListener(kind, () => setTimeout(heard)),
          );
        renderer.forceContextLoss();
        draw();
        await next("webglcontextlost");
        renderer.forceContextRestore();
        await next("webglcontextrestored");
      });
      assertPixels(picture, [
        [32, 32, [255, 0, 0, 128]],
        [4, 4, [0, 0, 0, 0]],
        [56, 32, WHITE],
      ]);
    },
  );

  await t.test("is refused clearly if it cannot be drawn", async () => {
    await assert.rejects(
      page.evaluate(async () => {
        const { WebGPURenderer } = await import("/three/build/three.webgpu.js");
        new MoteSystem(new WebGPURenderer({ forceWebGL: true }));
      }),
      /WebGPURenderer is not supported/,
    );
    await assert.rejects(
      page.evaluate(() => begin({ logarithmicDepthBuffer: true })),
      /logarithmicDepthBuffer is not supported/,
    );
  });
});
