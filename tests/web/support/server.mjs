// A plain static host on loopback: it sends no header but the type, unless it is given some.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { packageFolder } from "./paths.mjs";

const types = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A page in which `import("mote-fx")` works, as do the package's other modules and `imports`. */
export function blankPage(body = "", imports = {}) {
  const own = ["element", "three", "pixi"].map((n) => [`mote-fx/${n}`, `/mote-fx/dist/${n}.js`]);
  const map = { "mote-fx": "/mote-fx/dist/index.js", ...Object.fromEntries(own), ...imports };
  return `<!doctype html><meta charset="utf-8"><title>test</title>
    <script type="importmap">${JSON.stringify({ imports: map })}</script>
    <body style="margin: 0">${body}`;
}

/**
 * Serves `files`, which maps paths such as "/a.json" to contents and may be changed later, and then
 * `folders`, which maps prefixes such as "/" to folders. The package is at /mote-fx/, and failing
 * all else /index.html is a blank page. With `fallback`, any unknown path gives /index.html.
 * `requests` lists the paths asked for.
 */
export async function serve({ files = {}, folders = {}, fallback = false, headers = {} } = {}) {
  const mounts = Object.entries({ "/mote-fx/": packageFolder, ...folders });
  const requests = [];

  async function find(path) {
    if (Object.hasOwn(files, path)) return files[path];
    for (const [prefix, folder] of mounts.filter(([prefix]) => path.startsWith(prefix))) {
      const inside = join("/", path.slice(prefix.length));
      const contents = await readFile(join(folder, inside)).catch(() => undefined);
      if (contents) return contents;
    }
    return path === "/index.html" ? blankPage() : undefined;
  }

  async function answer(request, response) {
    let path = decodeURIComponent(request.url.replace(/\?.*/, "")).replace(/\/$/, "/index.html");
    if (path === "/favicon.ico") return response.writeHead(204).end();
    requests.push(path);
    let contents = await find(path);
    if (contents === undefined && fallback) contents = await find((path = "/index.html"));
    if (contents === undefined) return response.writeHead(404).end();
    const type = types[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, ...headers }).end(contents);
  }

  const server = createServer((request, response) => {
    answer(request, response).catch(() => response.writeHead(400).end());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref(); // a test that fails may never close it
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    files,
    requests,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
