// Drives the built studio as a user does. Each start of the viewer takes seconds without a GPU, so
// a test goes through several steps on one page.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { launchBrowser, openPage } from "./browser.mjs";
import { root } from "./paths.mjs";
import { serve } from "./server.mjs";

export const SUBFOLDER = "/tools/studio/";
const PATIENCE = 90_000;

/** An effect that costs nothing to draw. */
export const dots = (rate = 7) => `{\n  "release_rate": ${rate},\n  "size": 0.25\n}\n`;

export function fragmentOf(files) {
  const rows = Object.entries(files).map(([name, text]) => [name, Buffer.byteLength(text)]);
  const plain = `${JSON.stringify(rows)}\n${Object.values(files).join("")}`;
  return `#effect=${gzipSync(plain).toString("base64url")}`;
}

/** Starts the studio on something quicker to draw than its campfire. */
export const PLAIN = fragmentOf({ "plain.json": dots() });

/** Serves the site and starts a browser, for one test file. */
export function studioSite() {
  const site = {
    /** The page may not have loaded yet. Its canvas is too narrow for the library's thumbnails. */
    async visit(t, { prepare, fragment = "", ...options } = {}) {
      const localStorage = [{ name: `mote ${SUBFOLDER} text closed`, value: "no" }];
      const usual = {
        viewport: { width: 860, height: 400 },
        reducedMotion: "reduce",
        storageState: { cookies: [], origins: [{ origin: site.server.url, localStorage }] },
      };
      const page = await openPage(t, site.browser, "about:blank", { ...usual, ...options });
      await prepare?.(page.context());
      await page.goto(site.url + fragment, { waitUntil: "commit" });
      return page;
    },
    async open(t, options) {
      return ready(await site.visit(t, options));
    },
  };
  before(async () => {
    site.server = await serve({ folders: { [SUBFOLDER]: join(root, "dist/web") } });
    site.url = `${site.server.url}${SUBFOLDER}?probe`;
    site.browser = await launchBrowser();
  });
  after(async () => {
    await site.browser.close();
    await site.server.close();
  });
  return site;
}

export async function ready(page) {
  await page.locator("#studio:not([inert])").waitFor();
  return page;
}

export async function reload(page) {
  await page.reload({ waitUntil: "commit" });
  await ready(page);
}

/** Waits until `get` gives `expected`, or text that matches it. */
export async function becomes(get, expected) {
  const isPattern = expected instanceof RegExp;
  let actual;
  for (const end = Date.now() + PATIENCE; Date.now() < end;) {
    actual = await get();
    if (isPattern ? expected.test(actual) : isDeepStrictEqual(actual, expected)) return;
    await new Promise((wake) => setTimeout(wake, 40));
  }
  (isPattern ? assert.match : assert.deepEqual)(actual, expected);
}

export const says = (page, selector, expected) =>
  becomes(() => page.locator(selector).textContent(), expected);

export const probes = (page, name, expected) =>
  becomes(() => page.evaluate((name) => window.viewer.probe()[name], name), expected);

/** Of a short file: the editor leaves out lines that are far out of sight. */
export const showsText = (page, expected) =>
  becomes(async () => (await page.locator(".cm-line").allTextContents()).join("\n"), expected);

export async function fileIn(page, path) {
  const bytes = await page.evaluate((path) => {
    const bytes = window.viewer.read(path);
    return bytes && Array.from(bytes);
  }, path);
  return bytes && Buffer.from(bytes);
}

export const filesIn = (page, folder) => page.evaluate((it) => window.viewer.list(it), folder);

export async function replaceText(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Picks `files`, which maps names to contents. */
export function addFiles(page, files) {
  const chosen = Object.entries(files).map(([name, contents]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(contents),
  }));
  return page.setInputFiles("#file-picker", chosen);
}

/** Drops real files or folders on the text, as the system does. */
export async function drop(page, paths) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 150, y: 100, data });
  }
}

export async function choose(page, menu, item) {
  await page.click(`[popovertarget="${menu}-menu"]`);
  await page.click(item);
}

export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
