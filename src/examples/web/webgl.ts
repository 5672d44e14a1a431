import { camera2d, loadEffect, point2d, Renderer, World, type Vec3 } from "mote-fx";
import cometUrl from "./comet.json?mote";

const canvas = document.querySelector("canvas")!;
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false })!;
const comet = await loadEffect(cometUrl);
const world = new World();
const renderer = new Renderer(gl);
const pixelsPerMeter = 110;

/** Of a figure of eight, in pixels. */
function pointAt(angle: number) {
  const [x, y] = [0.5 + 0.34 * Math.sin(angle), 0.5 + 0.24 * Math.sin(2 * angle)];
  return point2d(x * innerWidth, y * innerHeight, pixelsPerMeter);
}

const [blue, gold] = ["#38b8ff", "#ff9038"].map((tint, seed) =>
  world.spawn(comet, { seed, params: { tint }, position: pointAt(seed * Math.PI) }),
);

let pointer: Vec3 | undefined;
canvas.onpointermove = ({ x, y }) => (pointer = point2d(x, y, pixelsPerMeter));
canvas.onpointerleave = () => (pointer = undefined);

let last: number | undefined;
requestAnimationFrame(function frame(now) {
  blue.move({ position: pointer ?? pointAt(1.2 * blue.time) });
  gold.move({ position: pointAt(1.2 * gold.time + Math.PI) });
  world.update((now - (last ?? now)) / 1000);
  last = now;

  const [width, height] = [innerWidth, innerHeight].map((n) => Math.round(n * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  gl.viewport(0, 0, width, height);
  gl.clearColor(0.03, 0.04, 0.09, 1);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  renderer.draw(world, camera2d({ width: innerWidth, height: innerHeight, pixelsPerMeter }));
  requestAnimationFrame(frame);
});
