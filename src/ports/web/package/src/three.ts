// Effects in a three.js scene that a WebGLRenderer draws.
export { loadEffect } from "./index.js";
export { MoteObject, type ObjectOptions } from "./three/object.js";
export { MoteSystem, type MoteSystemOptions } from "./three/system.js";
