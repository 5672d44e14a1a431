export * from "./browser.mjs";
export * from "./native.mjs";
export * from "./paths.mjs";
export * from "./pixels.mjs";
export * from "./server.mjs";
export * from "./squares.mjs";
