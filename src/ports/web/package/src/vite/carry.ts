// What an imported effect becomes in a production build.
import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { OWN_PATH } from "../core/carried.js";
import { loadEffect } from "../index.js";

export interface Folders {
  root: string;
  /** Empty if there is none. */
  publicDir: string;
}

/**
 * A module in which each of the effect's files is an asset, with a hashed name that any number of
 * effects share. An effect with errors is thrown.
 */
export async function carry(
  file: string,
  { root, publicDir }: Folders,
  warn: (text: string) => void,
): Promise<string> {
  const own = posix.relative(root, file);
  const found = new Set([own]);
  async function read(path: string): Promise<Uint8Array | undefined> {
    // On a page, such a path starts at the top of the site.
    const isPublic = path.startsWith("/");
    if (isPublic && !publicDir) return undefined;
    try {
      const bytes = await readFile(posix.join(isPublic ? publicDir : root, path));
      if (!isPublic) found.add(path);
      return bytes;
    } catch (error) {
      if ((error as { code?: string }).code === "ENOENT") return undefined;
      throw error;
    }
  }
  const effect = await loadEffect(own, { read, stage: true });
  for (const warning of effect.warnings) warn(warning.text);
  effect.dispose();

  const paths = [own, ...[...found].slice(1).sort()];
  const quote = JSON.stringify;
  const others = paths.slice(1).map((path, i) => `[${quote(path)}, file${i + 1}]`);
  return [
    ...paths.map(
      (path, i) => `import file${i} from ${quote(`${posix.join(root, path)}?url&no-inline`)};`,
    ),
    `const files = [[${quote(OWN_PATH)}, ${quote(own)}], ${others.join(", ")}];`,
    `export default file0 + "#" + new URLSearchParams(files);`,
  ].join("\n");
}
