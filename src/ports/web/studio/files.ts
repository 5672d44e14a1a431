// The file system in memory.
import type { Bytes } from "./messages.js";
import type { FileSystem } from "./module.js";

/** Holds the shipped `effects` and `presets`. The panels edit these in place, like any others. */
export const LIBRARY = "/library";
/** The working folder, where screenshots and exports go. */
export const DOWNLOADS = "/downloads";

export class Files {
  constructor(private readonly fs: FileSystem) {}

  /** Lays out what mote expects to find round itself. */
  prepare(): void {
    this.write("/bin/mote", "");
    this.write("/bin/mote-data-folder.txt", LIBRARY);
    this.fs.symlink("/bin/mote", "/proc/self/exe");
    this.fs.mkdirTree(DOWNLOADS);
    this.fs.chdir(DOWNLOADS);
  }

  /** mote writes every file under another name, and renames it when it is whole. */
  onSave(listener: (path: string) => void): void {
    const rename = this.fs.rename;
    this.fs.rename = (from, to) => {
      rename(from, to);
      listener(this.fs.analyzePath(to).path);
    };
  }

  makeFolder(path: string): void {
    this.fs.mkdirTree(path);
  }

  write(path: string, contents: string | Uint8Array): void {
    try {
      this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.fs.writeFile(path, contents);
    } catch (cause) {
      throw new Error(`Cannot write ${path}.`, { cause });
    }
  }

  read(path: string): Bytes | undefined {
    return this.kind(path) === "file" ? this.fs.readFile(path) : undefined;
  }

  list(path: string): string[] {
    return this.kind(path) === "file" ? [path] : this.inside(path).flatMap((it) => this.list(it));
  }

  /** The files in these folders, with their contents. */
  copy(folders: Iterable<string>): [string, Bytes][] {
    const paths = new Set([...folders].flatMap((folder) => this.list(folder)));
    return [...paths].map((path) => [path, this.fs.readFile(path)]);
  }

  remove(path: string): void {
    this.inside(path).forEach((it) => {
      this.remove(it);
    });
    const kind = this.kind(path);
    if (kind === "file") {
      this.fs.unlink(path);
    } else if (kind === "folder") {
      this.fs.rmdir(path);
    }
  }

  /** The paths of what a folder holds. */
  inside(path: string): string[] {
    const names = this.kind(path) === "folder" ? this.fs.readdir(path) : [];
    const folder = path.replace(/\/$/, "");
    return names.filter((name) => name !== "." && name !== "..").map((name) => `${folder}/${name}`);
  }

  private kind(path: string): "file" | "folder" | undefined {
    if (!this.fs.analyzePath(path).exists) {
      return undefined;
    }
    return this.fs.isDir(this.fs.stat(path).mode) ? "folder" : "file";
  }
}
