// The viewer alone on a page, driven by the pointer and the keys as a user would.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { openPage } from "./browser.mjs";
import { root } from "./paths.mjs";
import { decodePng } from "./pixels.mjs";
import { serve } from "./server.mjs";

const html = `<!doctype html><meta charset="utf-8"><title>test</title>
  <body style="margin: 0; overflow: hidden">
  <canvas style="display: block; width: 100vw; height: 100vh; outline: none"></canvas>
  <textarea style="position: fixed; top: 0; left: -500px"></textarea>`;

export function serveViewer() {
  const esbuild = join(root, "src/ports/node_modules/.bin/esbuild");
  const source = join(root, "src/ports/web/studio/viewer.ts");
  return serve({
    files: {
      "/index.html": html,
      "/viewer.js": execFileSync(esbuild, ["--bundle", "--format=esm", source]),
    },
    folders: { "/": join(root, "dist/web") },
    headers: {
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    },
  });
}

/** In the page, `viewer` is the viewer, and `heard` has what it has reported. */
export async function openViewer(t, browser, server, options) {
  const page = await openPage(t, browser, server.url, options);
  await page.evaluate(async () => {
    const { startViewer } = await import("/viewer.js");
    const heard = (window.heard = { opened: [], written: [], exported: [], progress: [] });
    window.viewer = await startViewer({
      canvas: document.querySelector("canvas"),
      base: "/",
      probe: true,
      onProgress: (loaded, total) => heard.progress.push(loaded / total),
      onOpen: (path) => heard.opened.push(path),
      onWrite: (path) => heard.written.push(path),
      onExport: (files) => heard.exported.push(files),
      onFailure: (message) => console.error(message),
    });
  });
  return new Driver(page);
}

class Driver {
  constructor(page) {
    this.page = page;
  }

  probe() {
    return this.page.evaluate(() => window.viewer.probe());
  }

  /** Waits until `condition`, which runs in the page, gives something true, and returns that. */
  async until(condition, argument) {
    return (await this.page.waitForFunction(condition, argument, { polling: 50 })).jsonValue();
  }

  /** Does something, and waits for the frames that it causes to end. */
  async settle(action) {
    const { clock } = await this.probe();
    await action();
    await this.until((before) => {
      const now = window.viewer.probe();
      return now.clock !== before && now.idle === "1";
    }, clock);
  }

  write(path, contents) {
    const bytes = [...Buffer.from(contents)];
    return this.page.evaluate(([p, b]) => window.viewer.write(p, new Uint8Array(b)), [path, bytes]);
  }

  async open(path, time = 0) {
    const { scenes } = await this.probe();
    await this.page.evaluate(
      ([p, time]) => window.viewer.open(p, { time, paused: true }),
      [path, time],
    );
    await this.until(
      ([path, scenes]) => {
        const now = window.viewer.probe();
        return now.file === path && now.scenes !== scenes && now.idle === "1";
      },
      [path, scenes],
    );
  }

  /** A control's place, in CSS pixels. */
  async box(name) {
    const [x, y, width, height] = await this.until((name) => {
      const numbers = window.viewer.probe()[`[${name}]`]?.split(" ");
      return numbers?.map((number) => number / devicePixelRatio);
    }, name);
    return { x, y, width, height };
  }

  async pointAt(name, across = 0.5) {
    const { x, y, width, height } = await this.box(name);
    await this.settle(() => this.page.mouse.move(x + width * across, y + height / 2));
  }

  async click(name) {
    await this.pointAt(name);
    await this.settle(() => this.page.mouse.down());
    await this.settle(() => this.page.mouse.up());
  }

  async press(key) {
    await this.settle(() => this.page.keyboard.press(key));
  }

  async enter(name, text) {
    await this.click(name);
    await this.page.keyboard.type(text);
    await this.press("Enter");
  }

  /** Waits for the file to hold, or with `wanted` false to lack, some text. Returns it whole. */
  fileHas(path, text, wanted = true) {
    return this.until(
      ([path, text, wanted]) => {
        const whole = new TextDecoder().decode(window.viewer.read(path));
        return whole.includes(text) === wanted && whole;
      },
      [path, text, wanted],
    );
  }

  /** The files of the next download. */
  async exported() {
    const files = await this.until(() =>
      window.heard.exported.shift()?.map(({ name, bytes }) => [name, [...bytes]]),
    );
    return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)]));
  }

  async picture(clip) {
    return decodePng(await this.page.screenshot({ clip }));
  }
}
