// A browser allows about 16 WebGL contexts, so all elements draw on one and take their pictures away.
import { Renderer, type PaintOptions, type Stage } from "../index.js";

export interface Size {
  width: number;
  height: number;
}

const LONGEST_SIDE = 4096;

let shared: { canvas: OffscreenCanvas; renderer: Renderer } | undefined;

/** Has "lost" when pictures may have gone with the context, and should be drawn again. */
export const screen = new EventTarget();

function open(): NonNullable<typeof shared> {
  const canvas = new OffscreenCanvas(1, 1);
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) throw new Error("mote: this browser has no WebGL 2");
  const renderer = new Renderer(gl);
  // A browser need never restore a context, so the next picture makes another.
  const abandon = () => {
    renderer.dispose();
    shared = undefined;
    screen.dispatchEvent(new Event("lost"));
  };
  canvas.addEventListener("webglcontextlost", abandon, { once: true });
  return { canvas, renderer };
}

/** Returns why a part of the picture was left out, if one was. */
export function paint(
  target: HTMLCanvasElement,
  size: Size,
  stage: Stage,
  options: PaintOptions,
): string | undefined {
  const { canvas, renderer } = (shared ??= open());
  const scale = Math.min(1, LONGEST_SIDE / Math.max(size.width, size.height));
  for (const side of ["width", "height"] as const) {
    const pixels = Math.max(Math.round(size[side] * scale), 1);
    if (canvas[side] !== pixels) canvas[side] = pixels;
    if (target[side] !== pixels) target[side] = pixels;
  }
  const { error } = renderer.drawStage(stage, options);
  if (renderer.gl.isContextLost()) return undefined;
  target.getContext("bitmaprenderer")?.transferFromImageBitmap(canvas.transferToImageBitmap());
  return error;
}

export function erase(target: HTMLCanvasElement): void {
  target.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}
