import { cameraInput, type Camera } from "./camera.js";
import { Context } from "./context.js";
import { pointerOf, type Effect } from "./effect.js";
import { choose, exchange, send } from "./exchange.js";
import type { Color, Vec3Like } from "./geometry.js";
import { c, disposedError, made, refuseInCallback } from "./module.js";
import { Stage } from "./stage.js";
import { World } from "./world.js";

export interface RendererOptions {
  /** Past this many bytes of textures and meshes, the longest unused are freed. Default 256 MiB. */
  cacheLimit?: number | undefined;
}

export type Fog =
  | { mode: "linear"; color: Color; start: number; end: number }
  | { mode: "exp" | "exp2"; color: Color; density: number };

/** What the particles are drawn into. Colours are sRGB in 0..1. */
export interface Scene {
  /**
   * The scene's depth, for `softness`, and its colour, for haze. Each is the size of the
   * framebuffer and not attached to it. Without them, they are copied from it when needed.
   */
  depthTexture?: WebGLTexture | null | undefined;
  colorTexture?: WebGLTexture | null | undefined;
  /** False makes no such copies, so edges are hard and there is no haze. */
  copyFramebuffer?: boolean | undefined;
  /** The framebuffer holds linear light, being floating-point or sRGB. Default false. */
  linear?: boolean | undefined;
  /**
   * The page shows through the picture, so light is given the least alpha that can carry it. That
   * costs a pass over the viewport. By default it is so when drawing to a canvas that has alpha.
   */
  transparent?: boolean | undefined;
  fog?: Fog | null | undefined;
  /** For `lit` particles: the way that the sun's light travels, and the colours of the light. */
  sunDirection?: Vec3Like | undefined;
  sunColor?: Color | undefined;
  ambientColor?: Color | undefined;
}

/** "transparent" is the particles alone. The last three replace only the file's background. */
export type Backdrop = "stage" | "transparent" | "dark" | "light" | "checker";

export interface PaintOptions {
  /** Default "stage". */
  backdrop?: Backdrop | undefined;
  /** Pixels from the bottom left. By default the whole canvas, or a framebuffer's viewport. */
  viewport?: { x: number; y: number; width: number; height: number } | undefined;
  /** Such as `devicePixelRatio`, for the width of lines and chequers. */
  pixelRatio?: number | undefined;
  /** In a transparent picture, glow reaches the edges, where it would otherwise fade out. */
  fullBleed?: boolean | undefined;
  /** The viewer's ground grid. */
  grid?: boolean | undefined;
  /** False ignores the stage's `hdr`, `bloom` and `exposure`. */
  post?: boolean | undefined;
  /** False skips the multisampling of scenery. */
  antialias?: boolean | undefined;
  /** Metres that the camera is moved right, up and back, for this picture alone. */
  shake?: Vec3Like | undefined;
}

export interface DrawResult {
  drawCalls: number;
  /** Why something was left out, such as a texture too large for the driver. */
  error: string | undefined;
}

const backdrops: readonly Backdrop[] = ["stage", "dark", "light", "checker", "transparent"];

/**
 * Draws on a WebGL 2 context, which may be another library's: every call leaves the state as it
 * was. While the context is lost it draws nothing, and afterwards it makes everything again.
 */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly #cacheLimit: number;
  #live: { pointer: number; context: Context } | undefined;
  #disposed = false;

  constructor(gl: WebGL2RenderingContext, options: RendererOptions = {}) {
    if (typeof (gl as Partial<WebGL2RenderingContext> | null)?.texImage3D !== "function") {
      throw new TypeError("mote: a renderer needs a WebGL 2 context");
    }
    c();
    this.gl = gl;
    this.#cacheLimit = options.cacheLimit ?? 256 * 2 ** 20;
    gl.canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  // The browser restores a context only if the event is cancelled.
  readonly #onLost = (event: Event) => {
    event.preventDefault();
    this.#release();
  };

  #release(): void {
    const live = this.#live;
    live?.context.use(() => c().renderer_destroy(live.pointer));
    this.#live = undefined;
  }

  #use<Result>(work: (pointer: number, context: Context) => Result): Result | undefined {
    if (this.#disposed) throw disposedError("renderer");
    refuseInCallback();
    if (this.gl.isContextLost()) return undefined;
    if (!this.#live) {
      const context = new Context(this.gl);
      const pointer = context.use(() => c().renderer_create(this.#cacheLimit));
      if (!pointer && this.gl.isContextLost()) return undefined;
      this.#live = { pointer: made(pointer), context };
    }
    const { pointer, context } = this.#live;
    return context.use(() => work(pointer, context));
  }

  #sceneInput(scene: Scene, context: Context): object {
    const { fog } = scene;
    return {
      ...scene,
      ...fog,
      mode: fog ? choose("fog", ["linear", "exp", "exp2"], fog.mode) + 1 : 0,
      depthTexture: context.nameOf(scene.depthTexture),
      colorTexture: context.nameOf(scene.colorTexture),
      transparent: scene.transparent ?? (context.hasAlpha && !context.drawFramebuffer()),
    };
  }

  /**
   * Draws into the bound framebuffer and its viewport, testing against its depth, so call it after
   * the solid things. It clears nothing.
   */
  draw(world: World, camera: Camera, scene: Scene = {}): DrawResult {
    if (!(world instanceof World)) throw new TypeError("mote: draw needs a World");
    const [worldPointer, seen] = [world.pointer, cameraInput(camera)];
    return (
      this.#use((pointer, context) =>
        exchange<DrawResult>({ ...this.#sceneInput(scene, context), ...seen }, () =>
          c().renderer_draw(pointer, worldPointer),
        ),
      ) ?? { drawCalls: 0, error: undefined }
    );
  }

  /**
   * Fills the bound framebuffer, which must not be multisampled, with the picture that
   * `mote render` would make: the stage's camera, scenery, fog, bloom and tone mapping.
   */
  drawStage(stage: Stage, options: PaintOptions = {}): DrawResult {
    if (!(stage instanceof Stage)) throw new TypeError("mote: drawStage needs a Stage");
    const stagePointer = stage.stagePointer;
    const backdrop = choose("backdrop", backdrops, options.backdrop ?? "stage");
    return (
      this.#use((pointer, context) => {
        if (context.settings.get(this.gl.SAMPLE_BUFFERS)) {
          throw new Error(
            "mote: drawStage cannot fill a multisampled target; use antialias: false",
          );
        }
        const input = {
          ...options,
          ...(options.viewport ?? context.wholeTarget()),
          backdrop,
          framebuffer: context.nameOf(context.drawFramebuffer()),
        };
        return context.keepingTarget(() =>
          exchange<DrawResult>(input, () => c().renderer_paint(pointer, stagePointer)),
        );
      }) ?? { drawCalls: 0, error: undefined }
    );
  }

  /** Uploads an effect's textures and compiles its shaders now, so that its first frame need not. */
  prepare(effect: Effect, scene: Scene = {}): void {
    const effectPointer = pointerOf(effect);
    this.#use((pointer, context) =>
      send(this.#sceneInput(scene, context), () => c().renderer_prepare(pointer, effectPointer)),
    );
  }

  /** Frees what it has made on the context. */
  dispose(): void {
    refuseInCallback();
    this.#release();
    this.gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#disposed = true;
  }
}
