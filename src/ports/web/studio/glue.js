// The JavaScript that the C files here call, as a library for Emscripten's linker.
/* global addToLibrary, Module, GL, givenCanvas, UTF8ToString, callUserCallback, _mote_studio_context_changed */
addToLibrary({
  mote_js_send__proxy: "sync",
  mote_js_send__deps: ["$UTF8ToString"],
  mote_js_send: (text) => Module.onMessage(JSON.parse(UTF8ToString(text))),

  $givenCanvas__deps: ["$GL"],
  $givenCanvas: () => Object.values(GL.offscreenCanvases)[0].offscreenCanvas,

  // On the canvas that this thread was given, or on one that nobody sees. Returns 0 if it cannot.
  mote_js_create_context__deps: [
    "$GL",
    "$givenCanvas",
    "$callUserCallback",
    "mote_studio_context_changed",
  ],
  mote_js_create_context: (shown) => {
    const canvas = shown ? givenCanvas() : new OffscreenCanvas(1, 1);
    const handle = GL.createContext(canvas, {
      majorVersion: 2,
      alpha: false,
      depth: false,
      antialias: false,
      powerPreference: "high-performance",
    });
    if (handle && shown) {
      canvas.addEventListener("webglcontextlost", (event) => {
        event.preventDefault(); // which asks for it back
        callUserCallback(() => _mote_studio_context_changed(false));
      });
      canvas.addEventListener("webglcontextrestored", () => {
        GL.currentContext.initExtensionsDone = false;
        GL.initExtensions(GL.currentContext);
        callUserCallback(() => _mote_studio_context_changed(true));
      });
    }
    return handle;
  },

  mote_js_size_canvas__deps: ["$givenCanvas"],
  mote_js_size_canvas: (width, height) => {
    const canvas = givenCanvas();
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
  },
});
