import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
/** The contents of the tarball. */
export const packageFolder = join(root, "build-web/package");
/** To be served, for in_page.mjs. */
export const supportFolder = join(root, "tests/web/support");
export const tarball = join(root, "dist/mote-fx.tgz");

/** One of the package's modules, under Node. */
export function importPackage(name = "index") {
  return import(pathToFileURL(join(packageFolder, "dist", `${name}.js`)).href);
}

/** A folder outside the checkout, holding `files` by path, which goes when the process ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "mote-web-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}
process.setMaxListeners(0);
