// The text beside the picture, and keeping it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./support/paths.mjs";
import {
  addFiles,
  becomes,
  dots,
  fileIn,
  filesIn,
  PLAIN,
  probes,
  ready,
  reload,
  replaceText,
  says,
  showsText,
  studioSite,
  SUBFOLDER,
} from "./support/studio.mjs";

const site = studioSite();
const CAMPFIRE = "/library/effects/campfire.json";

test("the text and the viewer edit one file", async (t) => {
  const page = await site.open(t, { fragment: PLAIN, allow: [/a trap/] });
  const { keyboard } = page;
  const path = "/work/pair/pair.json";
  const holds = (text) => becomes(async () => String(await fileIn(page, path)), text);
  const original =
    '\uFEFF{ // é\r\n  "emitters": {\r\n    "a": { "release_rate": 5 }\r\n  },\n  "seed": 1\r\n}';
  const typed = original.replace('"seed": 1', '"seed": 12,\r\n  "delay": 2');
  await addFiles(page, { "pair.json": original });
  await probes(page, "file", path);

  await t.test("typing keeps the BOM and each line's end", async () => {
    await page.locator(".cm-content").focus();
    for (const key of ["Control+End", "ArrowLeft", "ArrowLeft", "2"]) await keyboard.press(key);
    await keyboard.insertText(',\n  "delay": 2');
    await holds(typed);
  });

  await t.test("an edit in the viewer shows, and keeps the cursor and the history", async () => {
    await probes(page, "idle", "1");
    await probes(page, "error", "none");
    await page.locator("#viewer").focus();
    await keyboard.press("Control+d");
    await says(page, ".cm-content", /"a_?2"/);
    const duplicated = String(await fileIn(page, path));
    await page.locator(".cm-content").focus();
    await keyboard.press("5");
    await holds(duplicated.replace('"delay": 2', '"delay": 25'));
    await keyboard.press("Control+z");
    await holds(duplicated);
    await keyboard.press("Control+z");
    await holds(typed);
  });

  await t.test("a mistake is marked at its place, and the viewer has it too", async () => {
    await replaceText(page, '{ "name": "é😀", "release_rate": 5, "lifetme": 2 }');
    await says(page, ".cm-lintRange-error", '"lifetme"');
    await says(page, "#problems", "1 error");
    await probes(page, "error", "unknown-key");
  });

  await t.test("a message gives paths from the file's folder", async () => {
    await replaceText(page, '{ "release_rate": 5, "texture": "art/none.png" }');
    await keyboard.press("Control+Shift+M");
    await says(page, ".cm-panel-lint", /cannot read "art\/none\.png"/);
    await keyboard.press("Escape");
  });

  await t.test("a key is completed", async () => {
    await replaceText(page, '{ "release_rate": 5,  }');
    for (const key of ["ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
    await keyboard.type('"lifeti');
    await page.getByRole("option", { name: '"lifetime"', exact: true }).click();
    await keyboard.type("3");
    await holds('\uFEFF{ "release_rate": 5, "lifetime": 3 }');
    await probes(page, "error", "none");
  });

  await t.test("UTF-16 stays so, and an unknown encoding is never rewritten", async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
    await addFiles(page, { "wide.json": utf16(dots(1)) });
    await showsText(page, dots(1));
    await replaceText(page, dots(2));
    await becomes(() => fileIn(page, "/work/wide/wide.json"), utf16(dots(2)));

    const latin = Buffer.from(`// é\n${dots()}`, "latin1");
    await addFiles(page, { "latin.json": latin });
    await says(page, "#status", /cannot be edited/);
    await replaceText(page, "x");
    assert.deepEqual(await fileIn(page, "/work/latin/latin.json"), latin);
  });

  await t.test("the split moves and closes", async () => {
    const left = async () => (await page.locator("#viewer").boundingBox()).x;
    await page.locator("#edge").hover();
    await page.mouse.down();
    await page.mouse.move(450, 200);
    await page.mouse.up();
    assert.equal(await left(), 450);
    await page.click("#toggle-text");
    assert.equal(await left(), 41);
  });

  await t.test("it says so if the viewer crashes", async () => {
    const trap = 'setTimeout(() => { throw new WebAssembly.RuntimeError("a trap"); })';
    site.server.files[`${SUBFOLDER}trap.js`] = trap;
    await page.addScriptTag({ url: "trap.js" });
    await says(page, "#notices", /The viewer has stopped \(a trap\)/);
  });
});

test("work is kept in the browser", async (t) => {
  const page = await site.open(t);

  await t.test("through a reload", async () => {
    await replaceText(page, dots(1));
    await addFiles(page, { "own.json": dots(2) });
    await showsText(page, dots(2));
    await replaceText(page, dots(3));
    await says(page, "#status", "Kept in this browser");
    await reload(page);
    await showsText(page, dots(3));
    assert.equal(String(await fileIn(page, CAMPFIRE)), dots(1));
  });

  await t.test("with a second tab, which follows the first and loses nothing to it", async () => {
    const other = await page.context().newPage();
    // Once it is deaf, it is like a tab that writes before the news has reached it.
    await other.addInitScript(() => {
      window.BroadcastChannel = class extends BroadcastChannel {
        constructor(name) {
          super(name);
          this.addEventListener("message", (it) => window.deaf && it.stopImmediatePropagation());
        }
      };
    });
    await other.goto(site.url);
    await ready(other);
    await replaceText(page, dots(4));
    await showsText(other, dots(4));
    await other.evaluate(() => (window.deaf = true));
    await replaceText(page, dots(5));
    await says(page, "#status", "Kept in this browser");
    await replaceText(other, dots(6));
    await says(other, "#notices", /your version is in own_mine\.json/);
    await showsText(other, dots(5));
    await becomes(async () => String(await fileIn(page, "/work/own/own_mine.json")), dots(6));
    await other.close();
  });

  await t.test("or it says why not", async () => {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.makeRoom = () => (IDBObjectStore.prototype.put = put);
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await replaceText(page, dots(8));
    await says(page, "#notices", /storage is full/);
    await says(page, "#status", "Not saved");
    await page.click("#toggle-text");
    assert.ok(await page.locator("#status").isVisible());
    await page.click("#toggle-text");
    await page.evaluate((path) => window.viewer.open(path, { paused: true }), CAMPFIRE);
    await says(page, "#status", "Other files are not saved");
    await page.evaluate(() => window.viewer.open("/work/own/own.json", { paused: true }));
    await showsText(page, dots(8));
    await page.evaluate(() => window.makeRoom());
    await page.getByRole("button", { name: "Try again" }).click();
    await says(page, "#status", "Kept in this browser");
  });

  await t.test("until it is deleted or reverted", async () => {
    await page.click("#delete");
    await showsText(page, dots(1));
    assert.deepEqual(await filesIn(page, "/work"), ["/work/own/own_mine.json"]);
    await page.click("#revert");
    await says(page, "#status", "From the library");
    assert.deepEqual(
      await fileIn(page, CAMPFIRE),
      readFileSync(join(root, "effects/campfire.json")),
    );
    await page.getByRole("button", { name: "Undo" }).click();
    await showsText(page, dots(1));
  });
});
