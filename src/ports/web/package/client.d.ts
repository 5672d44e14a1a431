// For a project that uses the Vite plugin: add "mote-fx/client" to `types` in its tsconfig.json.
declare module "*?mote" {
  /** The effect's URL, for `loadEffect` or the `src` of a <mote-effect>. */
  const url: string;
  export default url;
}
