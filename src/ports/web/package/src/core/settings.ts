// Knows a context's settings without asking it. A browser answers at once about what is bound, but
// for the settings below it waits for its GPU process to catch up, which would stall every frame.
// So each is asked for once, and its setters are wrapped to hear of changes, whoever makes them.

type Gl = WebGL2RenderingContext;
type Setter = (...values: unknown[]) => unknown;

const CLIP_ORIGIN = 0x935c;
const CLIP_DEPTH_MODE = 0x935d;

/** For each setter, the settings that each of its arguments becomes. */
function settersOf(gl: Gl): Record<string, number[][]> {
  return {
    blendFunc: [
      [gl.BLEND_SRC_RGB, gl.BLEND_SRC_ALPHA],
      [gl.BLEND_DST_RGB, gl.BLEND_DST_ALPHA],
    ],
    blendFuncSeparate: [
      [gl.BLEND_SRC_RGB],
      [gl.BLEND_DST_RGB],
      [gl.BLEND_SRC_ALPHA],
      [gl.BLEND_DST_ALPHA],
    ],
    blendEquation: [[gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA]],
    blendEquationSeparate: [[gl.BLEND_EQUATION_RGB], [gl.BLEND_EQUATION_ALPHA]],
    clearDepth: [[gl.DEPTH_CLEAR_VALUE]],
    cullFace: [[gl.CULL_FACE_MODE]],
    depthFunc: [[gl.DEPTH_FUNC]],
    depthMask: [[gl.DEPTH_WRITEMASK]],
    frontFace: [[gl.FRONT_FACE]],
  };
}

/** For each setter, the one setting that is the list of its arguments. */
function listSettersOf(gl: Gl): Record<string, number> {
  return {
    blendColor: gl.BLEND_COLOR,
    clearColor: gl.COLOR_CLEAR_VALUE,
    depthRange: gl.DEPTH_RANGE,
    scissor: gl.SCISSOR_BOX,
    viewport: gl.VIEWPORT,
  };
}

function listen(owner: object, name: string, heard: (values: unknown[]) => void): void {
  const methods = owner as Record<string, Setter>;
  const original = methods[name];
  methods[name] = (...values) => {
    const result = original?.apply(owner, values);
    heard(values);
    return result;
  };
}

export class Settings {
  static readonly #all = new WeakMap<Gl, Settings>();

  /** Every renderer on a context shares one. */
  static of(gl: Gl): Settings {
    const settings = this.#all.get(gl) ?? new Settings(gl);
    this.#all.set(gl, settings);
    settings.#start();
    return settings;
  }

  readonly #gl: Gl;
  readonly #kept: Set<number>;
  readonly #values = new Map<number, unknown>();
  // By the texture or renderbuffer that is attached, or by the context for the canvas's own.
  #formats = new WeakMap<object, Map<string, unknown>>();
  #started = false;
  #clipControl: object | null = null;

  private constructor(gl: Gl) {
    this.#gl = gl;
    this.#kept = new Set([gl.MAX_TEXTURE_SIZE, gl.MAX_ARRAY_TEXTURE_LAYERS, gl.MAX_SAMPLES]);
    this.#kept.add(gl.POLYGON_OFFSET_FACTOR).add(gl.POLYGON_OFFSET_UNITS);
    this.#follow(gl, "polygonOffset", [[gl.POLYGON_OFFSET_FACTOR], [gl.POLYGON_OFFSET_UNITS]]);
    for (const [name, settings] of Object.entries(settersOf(gl))) this.#follow(gl, name, settings);
    for (const [name, setting] of Object.entries(listSettersOf(gl))) {
      this.#kept.add(setting);
      listen(gl, name, (values) => this.#values.set(setting, values));
    }
    for (const name of ["renderbufferStorage", "renderbufferStorageMultisample"]) {
      listen(gl, name, () => this.#formats.delete(gl.getParameter(gl.RENDERBUFFER_BINDING) as Gl));
    }
    gl.canvas.addEventListener("webglcontextlost", () => (this.#started = false));
  }

  #follow(owner: object, name: string, settings: number[][]): void {
    for (const setting of settings.flat()) this.#kept.add(setting);
    listen(owner, name, (values) => {
      settings.forEach((names, i) => {
        for (const setting of names) this.#values.set(setting, values[i]);
      });
    });
  }

  // A context that has been restored has its defaults again, and no extensions.
  #start(): void {
    if (this.#started) return;
    this.#started = true;
    this.#values.clear();
    this.#formats = new WeakMap();
    // Either lets a stage have HDR and bloom.
    this.#gl.getExtension("EXT_color_buffer_float");
    this.#gl.getExtension("EXT_color_buffer_half_float");
    this.#clipControl = this.#gl.getExtension("EXT_clip_control") as object | null;
    if (this.#clipControl) {
      this.#follow(this.#clipControl, "clipControlEXT", [[CLIP_ORIGIN], [CLIP_DEPTH_MODE]]);
    }
  }

  /** As `getParameter`. */
  get(name: number): unknown {
    const gl = this.#gl;
    if (name === gl.SAMPLE_BUFFERS) return this.#sampleBuffers();
    if ((name === CLIP_ORIGIN || name === CLIP_DEPTH_MODE) && !this.#clipControl) return 0;
    if (!this.#kept.has(name)) return gl.getParameter(name);
    if (!this.#values.has(name)) this.#values.set(name, gl.getParameter(name));
    return this.#values.get(name);
  }

  /** As `getFramebufferAttachmentParameter`, of the framebuffer that is bound for reading. */
  attachment(attachment: number, name: number): unknown {
    const gl = this.#gl;
    const isCanvas = !gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    const ask = (of = attachment): unknown =>
      gl.getFramebufferAttachmentParameter(gl.READ_FRAMEBUFFER, of, name);
    const isType = name === gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE;
    // A canvas that asked only for depth still has it packed with a stencil, which a copy must match.
    if (isCanvas && attachment === gl.STENCIL) return isType ? ask(gl.DEPTH) : 8;
    if (isType) return ask();
    const attached = isCanvas ? gl : this.#attached(gl.READ_FRAMEBUFFER, attachment);
    return this.#format(attached, `${attachment} ${name}`, ask);
  }

  #sampleBuffers(): unknown {
    const gl = this.#gl;
    const attached = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)
      ? (this.#attached(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0) ??
        this.#attached(gl.DRAW_FRAMEBUFFER, gl.DEPTH_ATTACHMENT))
      : gl;
    return this.#format(attached, "samples", () => gl.getParameter(gl.SAMPLE_BUFFERS));
  }

  #attached(target: number, attachment: number): object | null {
    const gl = this.#gl;
    const name = gl.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME;
    return gl.getFramebufferAttachmentParameter(target, attachment, name) as object | null;
  }

  #format(attached: object | null, key: string, ask: () => unknown): unknown {
    if (!attached) return ask();
    const known = this.#formats.get(attached) ?? new Map<string, unknown>();
    this.#formats.set(attached, known);
    if (!known.has(key)) known.set(key, ask());
    return known.get(key);
  }
}
