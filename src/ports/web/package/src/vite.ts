// The Vite plugin: a saved effect is loaded in place, and a build carries all that an effect names.
import { existsSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin, type ResolvedConfig } from "vite";
import { unescaped } from "./core/files.js";
import { carry } from "./vite/carry.js";
import { importSources } from "./vite/pages.js";
import { anywherePath, watchSaves } from "./vite/watch.js";

const CLIENT = "/@mote-fx/client";
// An imported effect's id does not end in .json, or Vite would take the module for JSON.
const [PREFIX, SUFFIX] = ["\0mote:", ".js"];

function clientModule({ server }: ResolvedConfig): string {
  const script = normalizePath(fileURLToPath(new URL("./vite_client.js", import.meta.url)));
  const showsBanner = typeof server.hmr !== "object" || server.hmr.overlay !== false;
  return `import { start } from ${JSON.stringify(script)};
if (import.meta.hot) start(import.meta.hot, ${showsBanner});`;
}

function servedModule({ base, server }: ResolvedConfig, file: string, isPage: boolean): string {
  const path = encodeURI(anywherePath(base, file)).replace(/[?#]/g, encodeURIComponent);
  const url = JSON.stringify((server.origin ?? "") + path);
  // A framework may make its pages without asking plugins, so this brings the client too.
  return `${isPage ? `import "${CLIENT}";` : ""}\nexport default ${url};`;
}

function fileInProject({ root, publicDir }: ResolvedConfig, page: string, src: string) {
  const path = unescaped(src.replace(/[?#].*/s, ""));
  const fromTop = path.startsWith("/");
  if (!path || (fromTop && publicDir && existsSync(posix.join(publicDir, path)))) return undefined;
  const file = posix.join(fromTop ? root : posix.dirname(normalizePath(page)), path);
  return existsSync(file) ? file : undefined;
}

export default function mote(): Plugin {
  let config: ResolvedConfig;
  return {
    name: "mote-fx",
    enforce: "pre",
    // Its .wasm files are found beside its scripts, so those must stay where they are.
    config: () => ({ optimizeDeps: { exclude: ["mote-fx"] } }),
    configResolved(resolved) {
      config = resolved;
    },
    configureServer: watchSaves,

    async resolveId(id, importer) {
      if (id === CLIENT) return id;
      if (!id.endsWith("?mote")) return undefined;
      const resolved = await this.resolve(id.slice(0, -"?mote".length), importer);
      return resolved ? PREFIX + resolved.id.replace(/\?.*/, "") + SUFFIX : undefined;
    },

    load(id, options) {
      if (id === CLIENT) return clientModule(config);
      if (!id.startsWith(PREFIX)) return undefined;
      const file = id.slice(PREFIX.length, -SUFFIX.length);
      return config.command === "serve"
        ? servedModule(config, file, !options?.ssr)
        : carry(file, config, (text) => this.warn(text));
    },

    transformIndexHtml: {
      order: "pre",
      handler(html, { filename, server }) {
        const script = { tag: "script", injectTo: "head-prepend" } as const;
        if (server) return [{ ...script, attrs: { type: "module", src: CLIENT } }];
        const page = importSources(html, (src) => fileInProject(config, filename, src));
        const tags = [{ ...script, attrs: { type: "module" }, children: page?.script }];
        return page && { html: page.html, tags };
      },
    },
  };
}
