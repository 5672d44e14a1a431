// For a test's page, which imports it from the folder `supportFolder`.

export function makeContext(width, height, attributes = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return canvas.getContext("webgl2", { antialias: false, ...attributes });
}

/** Binds a new one, the size of the canvas. */
export function makeFramebuffer(gl, { samples = 0, color = "RGBA8", depth = "DEPTH_COMPONENT24" }) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const depthAttachment = depth.includes("STENCIL") ? "DEPTH_STENCIL" : "DEPTH";
  for (const [format, attachment] of [
    [color, "COLOR_ATTACHMENT0"],
    [depth, `${depthAttachment}_ATTACHMENT`],
  ]) {
    const buffer = gl.createRenderbuffer();
    const { width, height } = gl.canvas;
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl[format], width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl[attachment], gl.RENDERBUFFER, buffer);
  }
  return framebuffer;
}

/** The bound framebuffer, in base64, for `fromGl`. A multisampled one must be RGBA8. */
export function readPixels(gl) {
  const { width, height } = gl.canvas;
  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  if (bound) {
    const plain = makeFramebuffer(gl, {});
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, plain);
  }
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
  const error = gl.getError();
  if (error) throw new Error(`GL error 0x${error.toString(16)}`);
  return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
}
