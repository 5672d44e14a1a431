import mote from "mote-fx/vite";

export default {
  plugins: [mote()],
  build: { rolldownOptions: { input: ["index.html", "three.html", "pixi.html", "webgl.html"] } },
};
