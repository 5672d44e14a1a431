// The fountain in the npm package: an update and a draw, on a WebGL context that does nothing.
import { fileURLToPath } from "node:url";
import * as mote from "../../../build-web/package/dist/index.js";
import { serve } from "./serve.mjs";

const VIEWPORT = 0x0ba2;
let drawn = 0;

const answers = {
  VIEWPORT,
  canvas: new EventTarget(),
  isContextLost: () => false,
  getContextAttributes: () => ({ alpha: false }),
  getParameter: (name) => (name === VIEWPORT ? [0, 0, 1280, 720] : name > 0 ? 4096 : 0),
  drawArraysInstanced: (_mode, _first, _count, instances) => (drawn += instances),
};
const gl = new Proxy(answers, {
  get(known, name) {
    if (/^[A-Z]/.test(name)) return (known[name] ??= 0);
    return (known[name] ??= /^(create|get)/.test(name)
      ? () => (name.endsWith("Parameter") ? 1 : {})
      : () => {});
  },
});

const file = fileURLToPath(new URL("../workloads/fountain.json", import.meta.url));
const effect = await mote.loadEffect(file);
const world = new mote.World();
const renderer = new mote.Renderer(gl);
const camera = mote.perspectiveCamera({
  eye: [5, 4, 20],
  target: [0, 2, 0],
  aspect: 16 / 9,
  fov: 60,
});
world.spawn(effect).seek(3);

await serve(
  () => {
    drawn = 0;
    world.update(1 / 60);
    const { error } = renderer.draw(world, camera);
    if (error) throw new Error(error);
  },
  () => drawn,
);
