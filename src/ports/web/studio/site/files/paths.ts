/** Paths in the viewer's files, and the names that may come from outside. */

import { LIBRARY, WORK } from "../../viewer.js";

/** An opened folder appears in here. */
export const FOLDER = "/folder";

const EFFECT = /\.jsonc?$/i;
const ASSET = /\.(png|jpe?g|tga|bmp|gltf|glb|bin|obj|mtl|x|fbx|dae|ogg|wav|fga)$/i;

export const isEffect = (path: string): boolean => EFFECT.test(path);
export const isAsset = (path: string): boolean => ASSET.test(path);

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const parent = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const stem = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]*$/, "");
export const isInside = (folder: string, path: string): boolean => path.startsWith(`${folder}/`);
export const relative = (folder: string, path: string): string => path.slice(folder.length + 1);

/** Files are never carried from one of these areas to another on a file's say-so. */
export const areaOf = (path: string): string | undefined =>
  [FOLDER, WORK, LIBRARY].find((area) => isInside(area, path));

/** Whether a name stays inside the folder that it is put in, here and on any disk. */
export function isSafe(name: string): boolean {
  const isPlain = (part: string) =>
    /^[^\\:\p{Cc}\p{Cs}]{1,200}$/u.test(part) && !/^[. ]+$/.test(part);
  return name.length <= 600 && name.split("/").every(isPlain);
}

/** Without `.` and `..`. */
export function resolved(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/** The deepest folder that holds all of `paths`. */
export function commonFolder(paths: string[]): string {
  let folder = parent(paths[0] ?? "");
  while (folder && !paths.every((path) => isInside(folder, path))) folder = parent(folder);
  return folder;
}

/** `fire.json`, `fire_2.json`, `fire_3.json` and so on. */
export function numbered(path: string, number: number): string {
  return number === 1 ? path : withSuffix(path, `_${String(number)}`);
}

export function withSuffix(path: string, suffix: string): string {
  const name = stem(path);
  return `${parent(path)}/${name}${suffix}${baseName(path).slice(name.length)}`;
}
