// A WebGL context as the C sees it, where each object is named by a number.
import { Settings } from "./settings.js";

type Gl = WebGL2RenderingContext;
type Four = [number, number, number, number];

/** The one that GL calls go to. */
export let current: Context;

export class Context {
  readonly gl: Gl;
  readonly settings: Settings;
  readonly hasAlpha: boolean;
  readonly #objects = new Map<number, object>();
  readonly #names = new Map<object, number>();
  // The host's objects have names only until the end of a call.
  readonly #borrowed: number[] = [];
  // The names of each program's uniforms, which go with it.
  readonly #uniforms = new Map<number, number[]>();
  #lastName = 0;
  readonly #spareNames: number[] = [];

  constructor(gl: Gl) {
    this.gl = gl;
    this.settings = Settings.of(gl);
    this.hasAlpha = gl.getContextAttributes()?.alpha ?? false;
  }

  use<Result>(work: () => Result): Result {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- GL has a current context
    current = this;
    try {
      return work();
    } finally {
      for (const name of this.#borrowed.splice(0)) this.remove(name);
    }
  }

  /** Names one of our own. A lost context may make nothing, which gives 0. */
  add(object: object | null): number {
    if (!object) return 0;
    const name = this.#spareNames.pop() ?? ++this.#lastName;
    this.#objects.set(name, object);
    this.#names.set(object, name);
    return name;
  }

  addUniform(program: number, location: WebGLUniformLocation | null): number {
    if (!location) return -1;
    const name = this.add(location);
    this.#uniforms.set(program, [...(this.#uniforms.get(program) ?? []), name]);
    return name;
  }

  remove(name: number): object | null {
    const object = this.object(name);
    if (!object) return null;
    this.#objects.delete(name);
    this.#names.delete(object);
    this.#spareNames.push(name);
    for (const uniform of this.#uniforms.get(name) ?? []) this.remove(uniform);
    this.#uniforms.delete(name);
    return object;
  }

  object(name: number): object | null {
    return this.#objects.get(name) ?? null;
  }

  nameOf(object: object | null | undefined): number {
    if (!object) return 0;
    let name = this.#names.get(object);
    if (name === undefined) this.#borrowed.push((name = this.add(object)));
    return name;
  }

  drawFramebuffer(): WebGLFramebuffer | null {
    return this.gl.getParameter(this.gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  }

  /** The whole canvas, or the viewport of a framebuffer, which does not tell its size. */
  wholeTarget(): { x: number; y: number; width: number; height: number } {
    const { gl } = this;
    const [x, y, width, height] = this.drawFramebuffer()
      ? (this.settings.get(gl.VIEWPORT) as Four)
      : [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
    return { x, y, width, height };
  }

  /** Puts back what the stage's painter changes, beyond what src/gl/state.c keeps. */
  keepingTarget<Result>(work: () => Result): Result {
    const { gl, settings } = this;
    const get = <Value>(name: number) => settings.get(name) as Value;
    const unit = get<number>(gl.ACTIVE_TEXTURE);
    const pictures = [gl.TEXTURE0, gl.TEXTURE1, gl.TEXTURE2].map((each) => {
      gl.activeTexture(each);
      const bindings = [gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY];
      const [flat = null, layered = null] = bindings.map(get<WebGLTexture | null>);
      return { each, flat, layered };
    });
    const framebuffer = this.drawFramebuffer();
    const renderbuffer = get<WebGLRenderbuffer | null>(gl.RENDERBUFFER_BINDING);
    const viewport = get<Four>(gl.VIEWPORT);
    const scissor = get<Four>(gl.SCISSOR_BOX);
    const blendColor = get<Four>(gl.BLEND_COLOR);
    const clearColor = get<Four>(gl.COLOR_CLEAR_VALUE);
    const clearDepth = get<number>(gl.DEPTH_CLEAR_VALUE);
    const offset = [gl.POLYGON_OFFSET_FACTOR, gl.POLYGON_OFFSET_UNITS].map(get) as [number, number];
    const enabled = [gl.SCISSOR_TEST, gl.STENCIL_TEST].filter((name) => gl.isEnabled(name));
    for (const name of enabled) gl.disable(name);
    gl.clearDepth(1);
    try {
      return work();
    } finally {
      for (const { each, flat, layered } of pictures) {
        gl.activeTexture(each);
        gl.bindTexture(gl.TEXTURE_2D, flat);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, layered);
      }
      gl.activeTexture(unit);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
      for (const name of enabled) gl.enable(name);
      // A context that was lost meanwhile gave no lists.
      if (!gl.isContextLost()) {
        gl.viewport(...viewport);
        gl.scissor(...scissor);
        gl.blendColor(...blendColor);
        gl.clearColor(...clearColor);
        gl.clearDepth(clearDepth);
        gl.polygonOffset(...offset);
      }
    }
  }
}
