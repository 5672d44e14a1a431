// Tells pages of each saved file, by every path at which the development server has it.
import { posix } from "node:path";
import { isFileLoadingAllowed, normalizePath, type ViteDevServer } from "vite";

export function anywherePath(base: string, file: string): string {
  return posix.join(base, "@fs", file);
}

export function watchSaves(server: ViteDevServer): void {
  const { base, root, publicDir } = server.config;
  const anywhere = anywherePath(base, "/");

  server.watcher.on("all", (event, native) => {
    if (event.endsWith("Dir")) return;
    const file = normalizePath(native);
    const paths = [root, publicDir]
      .filter((folder) => folder && file.startsWith(posix.join(folder, "/")))
      .map((folder) => posix.join(base, file.slice(folder.length)));
    server.ws.send("mote:changed", [...paths, anywherePath(base, file)]);
  });

  // Vite itself watches only the root, and what scripts import.
  server.ws.on("mote:watch", (paths: unknown) => {
    for (const path of Array.isArray(paths) ? paths : []) {
      if (typeof path !== "string" || !path.startsWith(anywhere)) continue;
      const rest = path.slice(anywhere.length);
      const file = posix.normalize(/^[a-z]:/i.test(rest) ? rest : `/${rest}`);
      const isOutside = !file.startsWith(posix.join(root, "/"));
      if (isOutside && isFileLoadingAllowed(server.environments.client.config, file))
        server.watcher.add(file);
    }
  });
}
