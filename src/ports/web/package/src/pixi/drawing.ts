// Draws a world straight into PixiJS's target, where its stencil masks and filters apply.
import { RendererType, type Renderer as PixiRenderer, type WebGLRenderer } from "pixi.js";
import { Settings } from "../core/settings.js";
import { Renderer, type Camera, type World } from "../index.js";

const renderers = new WeakMap<PixiRenderer, Renderer>();
const reported = new Set<string>();

/** All containers share one, and so share their textures and shaders. */
function rendererFor(host: PixiRenderer): Renderer {
  const known = renderers.get(host);
  if (known) return known;
  const isWebGl = (host.type as RendererType) === RendererType.WEBGL;
  if (!isWebGl || (host as WebGLRenderer).context.webGLVersion !== 2) {
    throw new Error('mote: MoteContainer needs WebGL 2; start PixiJS with preference: "webgl"');
  }
  const renderer = new Renderer((host as WebGLRenderer).gl);
  renderers.set(host, renderer);
  host.runners.destroy.add({ destroy: () => renderer.dispose() });
  return renderer;
}

function clearDepth(gl: WebGL2RenderingContext): void {
  const writes = Settings.of(gl).get(gl.DEPTH_WRITEMASK) as boolean;
  gl.depthMask(true);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  gl.depthMask(writes);
}

export function draw(host: PixiRenderer, world: World, camera: Camera): void {
  const renderer = rendererFor(host);
  const effects = world.instances.map((instance) => instance.effect);
  // Solid particles need depth among themselves, but must not hide what is later in the list.
  const solid = effects.some((effect) => effect.hasSolids);
  if (solid) host.renderTarget.ensureDepthStencil();
  const { error } = renderer.draw(world, camera, {
    copyFramebuffer: effects.some((effect) => effect.hasHaze),
    // Filters, like the page, lose light that has no alpha.
    transparent: !host.renderTarget.renderTarget.isRoot || host.background.alpha < 1,
  });
  if (solid) clearDepth(renderer.gl);
  if (error && !reported.has(error)) console.error(`mote: ${error}`);
  if (error) reported.add(error);
}
