// The OpenGL ES functions that the C imports. Emscripten's own binding has no names for objects
// that another library made, so with it the state of three.js or PixiJS could not be put back.
import { current } from "./context.js";
import { heap, textAt, writeText } from "./memory.js";

type Import = (...values: never[]) => unknown;
type Methods = Record<string, (...values: unknown[]) => unknown>;

function call(method: string, ...values: unknown[]): unknown {
  return (current.gl as unknown as Methods)[method]?.(...values);
}

/** From "BindBuffer" comes the import "glBindBuffer", which is made for the method "bindBuffer". */
function each(names: string, make: (method: string) => Import): Record<string, Import> {
  return Object.fromEntries(
    names
      .split(/\s+/)
      .map((name) => [`gl${name}`, make(name.charAt(0).toLowerCase() + name.slice(1))]),
  );
}

function ints(at: number, count: number): Int32Array {
  return heap().ints.subarray(at >> 2, (at >> 2) + count);
}

function give(answer: unknown, into: Int32Array | Float32Array, at: number): void {
  if (Array.isArray(answer) || ArrayBuffer.isView(answer)) into.set(answer as number[], at >> 2);
  else into[at >> 2] = typeof answer === "object" ? current.nameOf(answer) : Number(answer);
}

const plain = each(
  `ActiveTexture BlendColor BlendEquation BlendEquationSeparate BlendFunc BlendFuncSeparate
  BlitFramebuffer CheckFramebufferStatus Clear ClearColor CopyTexSubImage2D CullFace DepthFunc
  DepthMask Disable DisableVertexAttribArray DrawArrays DrawArraysInstanced DrawElements
  DrawElementsInstanced Enable EnableVertexAttribArray FrontFace GenerateMipmap IsEnabled
  PixelStorei PolygonOffset ReadBuffer RenderbufferStorageMultisample Scissor TexParameteri
  VertexAttribDivisor VertexAttribPointer Viewport`,
  (method) => call.bind(null, method),
);

const objectFirst = each(
  `BindVertexArray CompileShader IsProgram LinkProgram SamplerParameteri UseProgram Uniform1f
  Uniform1i Uniform2f Uniform3f`,
  (method) =>
    (name: number, ...values: number[]) =>
      call(method, current.object(name), ...values),
);

const objectSecond = each(
  "BindBuffer BindFramebuffer BindRenderbuffer BindSampler BindTexture",
  (method) => (target: number, name: number) => call(method, target, current.object(name)),
);

const objectFourth = each(
  "FramebufferRenderbuffer FramebufferTexture2D",
  (method) => (target: number, attachment: number, kind: number, name: number, level?: number) =>
    call(method, target, attachment, kind, current.object(name), level),
);

const lifetimes = ["Buffer", "Framebuffer", "Renderbuffer", "Sampler", "Texture", "VertexArray"]
  .map((kind) => ({
    [`glGen${kind}s`]: (count: number, at: number) => {
      const names = ints(at, count);
      for (let i = 0; i < count; i++) names[i] = current.add(call(`create${kind}`) as object);
    },
    [`glDelete${kind}s`]: (count: number, at: number) => {
      for (const name of ints(at, count)) call(`delete${kind}`, current.remove(name));
    },
  }))
  .reduce((all, pair) => ({ ...all, ...pair }));

function uniformList(method: string, parts: number, view: "floats" | "ints" = "floats") {
  return (location: number, count: number, at: number) => {
    if (count) call(method, current.object(location), heap()[view], at >> 2, count * parts);
  };
}

const programs = {
  glCreateProgram: () => current.add(current.gl.createProgram()),
  glCreateShader: (stage: number) => current.add(current.gl.createShader(stage)),
  ...each("DeleteProgram DeleteShader", (method) => (name: number) => {
    call(method, current.remove(name));
  }),
  glAttachShader: (program: number, shader: number) =>
    call("attachShader", current.object(program), current.object(shader)),
  glShaderSource: (shader: number, count: number, parts: number) =>
    call("shaderSource", current.object(shader), Array.from(ints(parts, count), textAt).join("")),
  ...each("GetProgramiv GetShaderiv", (method) => (name: number, what: number, at: number) => {
    give(call(method.replace("iv", "Parameter"), current.object(name), what), heap().ints, at);
  }),
  ...each(
    "GetProgramInfoLog GetShaderInfoLog",
    (method) => (name: number, size: number, _length: number, at: number) => {
      writeText((call(method, current.object(name)) as string | null) ?? "", at, size);
    },
  ),
  glGetUniformLocation: (program: number, name: number) =>
    current.addUniform(
      program,
      call("getUniformLocation", current.object(program), textAt(name)) as object | null,
    ),
  glUniform1iv: uniformList("uniform1iv", 1, "ints"),
  glUniform2fv: uniformList("uniform2fv", 2),
  glUniform3fv: uniformList("uniform3fv", 3),
  glUniform4fv: uniformList("uniform4fv", 4),
  glUniformMatrix4fv: (location: number, count: number, _transpose: number, at: number) =>
    call("uniformMatrix4fv", current.object(location), false, heap().floats, at >> 2, count * 16),
};

// The last argument points at the pixels. WebGL has two more ways of unpacking them than OpenGL
// has, and refuses both for an array of layers.
function upload(method: string) {
  return (...values: number[]) => {
    const { gl } = current;
    const at = values.pop();
    const habits = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter(
      (name) => gl.getParameter(name) as boolean,
    );
    for (const name of habits) gl.pixelStorei(name, false);
    call(method, ...values, ...(at ? [heap().bytes, at] : [null]));
    for (const name of habits) gl.pixelStorei(name, true);
  };
}

const data = {
  ...each("TexImage2D TexImage3D TexSubImage3D", upload),
  glBufferData: (target: number, size: number, at: number, usage: number) =>
    call("bufferData", target, at ? heap().bytes.subarray(at, at + size) : size, usage),
  glBufferSubData: (target: number, offset: number, size: number, at: number) =>
    size && call("bufferSubData", target, offset, heap().bytes, at, size),
  glClearBufferfv: (buffer: number, index: number, at: number) =>
    call("clearBufferfv", buffer, index, heap().floats, at >> 2),
  glDrawBuffers: (count: number, at: number) => call("drawBuffers", [...ints(at, count)]),
  glGetIntegerv: (name: number, at: number) => give(current.settings.get(name), heap().ints, at),
  glGetFloatv: (name: number, at: number) => give(current.settings.get(name), heap().floats, at),
  glGetFramebufferAttachmentParameteriv: (_: number, which: number, name: number, at: number) =>
    give(current.settings.attachment(which, name), heap().ints, at),
};

// The C has these for desktop OpenGL, and for the tools' heat map.
const unused = each("GetIntegeri_v PolygonMode ReadPixels", (method) => () => {
  throw new Error(`mote: ${method} is not bound`);
});

export const webglImports = {
  ...plain,
  ...objectFirst,
  ...objectSecond,
  ...objectFourth,
  ...lifetimes,
  ...programs,
  ...data,
  ...unused,
};
