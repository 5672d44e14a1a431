import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
import { OutputPass } from "three/addons/postprocessing/OutputPass.js";
import { RenderPass } from "three/addons/postprocessing/RenderPass.js";
import { UnrealBloomPass } from "three/addons/postprocessing/UnrealBloomPass.js";
import { loadEffect, MoteSystem } from "mote-fx/three";
import portalUrl from "mote-fx/effects/portal.json?mote";
import firefliesUrl from "mote-fx/presets/fireflies.json?mote";
import fogUrl from "mote-fx/presets/fog_bank.json?mote";
import strikeUrl from "mote-fx/presets/thunder_strike.json?mote";
import torchUrl from "mote-fx/presets/torch.json?mote";
import { buildRuins } from "./three_ruins.js";

const canvas = document.querySelector("canvas")!;
const renderer = new THREE.WebGLRenderer({ canvas });
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 100);
camera.position.set(2.2, 1.9, 7.6);
const { ground, hearths } = await buildRuins(scene);

const [portal, torch, fog, fireflies, strike] = await Promise.all(
  [portalUrl, torchUrl, fogUrl, firefliesUrl, strikeUrl].map((url) => loadEffect(url)),
);
const particles = new MoteSystem(renderer, { lights: 2 });
scene.add(
  particles,
  particles.create(portal),
  particles.create(fog, {
    position: [0, 0, -5],
    params: { thickness: 0.22, width: 24, tint: "#90b0e8" },
  }),
  particles.create(fireflies, { params: { count: 90, radius: 8 } }),
);
hearths.forEach((hearth, seed) => hearth.add(particles.create(torch, { seed, scale: 1.8 })));

const glow = new THREE.PointLight("#5860ff", 22, 7);
glow.position.set(0, 1.3, 0.3);
scene.add(glow);

const pressed = new THREE.Vector2();
canvas.addEventListener("pointerdown", ({ x, y }) => pressed.set(x, y));
canvas.addEventListener("click", ({ x, y }) => {
  if (pressed.distanceTo({ x, y }) > 4) return;
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
  const [hit] = ray.intersectObject(ground);
  if (hit) particles.play(strike, hit.point, { scale: 0.6 });
});

const controls = new OrbitControls(camera, canvas);
controls.target.set(0, 1.35, 0);
Object.assign(controls, { enableDamping: true, maxPolarAngle: 1.6, maxDistance: 12 });

const picture = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 });
const composer = new EffectComposer(renderer, picture);
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new UnrealBloomPass(new THREE.Vector2(1, 1), 0.3, 0.4, 0.6));
composer.addPass(new OutputPass());
renderer.toneMapping = THREE.NeutralToneMapping;

function resize() {
  for (const sized of [renderer, composer]) {
    sized.setPixelRatio(Math.min(devicePixelRatio, 2));
    sized.setSize(innerWidth, innerHeight, false);
  }
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  controls.update();
  particles.update(timer.update().getDelta(), camera);
  composer.render();
});
