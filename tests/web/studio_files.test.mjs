// Files that come into the studio and go out of it: a folder, drops, downloads and links.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import { nativeHash } from "./support/native.mjs";
import { root, scratchFolder } from "./support/paths.mjs";
import { decodePng } from "./support/pixels.mjs";
import { serve } from "./support/server.mjs";
import {
  addFiles,
  becomes,
  choose,
  dots,
  downloadOf,
  drop,
  fileIn,
  filesIn,
  fragmentOf,
  PLAIN,
  probes,
  reload,
  replaceText,
  says,
  showsText,
  studioSite,
} from "./support/studio.mjs";

const site = studioSite();
const image = readFileSync(join(root, "src/viewer/desktop/icon_16.png"));
const textured = (path) => `{ "release_rate": 7, "texture": ${JSON.stringify(path)} }`;

const follow = (page, fragment) => page.evaluate((it) => void (location.hash = it), fragment);

async function dismissNotices(page) {
  await page.locator(".notice .close").evaluateAll((all) => all.forEach((it) => it.click()));
}

/** A folder of the browser's private file system, which the picker then gives. */
function standInFolder() {
  const top = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
  window.showDirectoryPicker = top;
  window.onDisk = async (path, bytes) => {
    const names = path.split("/");
    let folder = await top();
    for (const name of names.slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create: true });
    const handle = await folder.getFileHandle(names.at(-1), { create: Boolean(bytes) });
    if (!bytes) return (await handle.getFile()).text();
    const stream = await handle.createWritable();
    await stream.write(new Uint8Array(bytes));
    await stream.close();
  };
}

test("a folder on disk", async (t) => {
  const page = await site.open(t, {
    fragment: PLAIN,
    prepare: (context) => context.addInitScript(standInFolder),
  });
  const save = (path, contents) =>
    page.evaluate((words) => window.onDisk(...words), [path, [...Buffer.from(contents)]]);
  const onDisk = (path) =>
    page.evaluate((path) => window.onDisk(path).catch(() => "unreadable"), path);

  await t.test("opens at an effect, with what it needs from where no search goes", async () => {
    await save("package.json", '{ "name": "game", "version": "1.0.0", "dependencies": {} }');
    await save("node_modules/art/other.json", dots());
    await save("node_modules/art/dot.png", image);
    await save("fx/dots.json", textured("../node_modules/art/dot.png"));
    await choose(page, "open", "#open-folder");
    await probes(page, "file", "/folder/game/fx/dots.json");
    const expected = ["fx/dots.json", "node_modules/art/dot.png", "package.json"];
    await becomes(
      () => filesIn(page, "/folder"),
      expected.map((name) => `/folder/game/${name}`),
    );
    await probes(page, "error", "none");
  });

  await t.test("is followed, and written back to", async () => {
    await save("fx/dots.json", dots(1));
    await showsText(page, dots(1));
    await replaceText(page, dots(2));
    await becomes(() => onDisk("fx/dots.json"), dots(2));
    await says(page, "#status", "Saved in game");
  });

  await t.test("keeps a save that comes while ours is being written, and ours too", async () => {
    await page.evaluate((theirs) => {
      const { write } = FileSystemWritableFileStream.prototype;
      FileSystemWritableFileStream.prototype.write = async function (ours) {
        FileSystemWritableFileStream.prototype.write = write;
        await window.onDisk("fx/dots.json", new TextEncoder().encode(theirs));
        return this.write(ours);
      };
    }, dots(3));
    await replaceText(page, dots(4));
    await says(page, "#notices", /your version is in dots_mine\.json/);
    await showsText(page, dots(3));
    assert.equal(await onDisk("fx/dots.json"), dots(3));
    assert.equal(await onDisk("fx/dots_mine.json"), dots(4));
  });

  await t.test("is open again after a reload", async () => {
    await reload(page);
    await showsText(page, dots(3));
    await probes(page, "file", "/folder/game/fx/dots.json");
  });

  await t.test("gives none of its files to an effect from a link", async () => {
    await follow(
      page,
      fragmentOf({ "nosy.json": '{ "extends": "../../folder/game/fx/dots.json" }' }),
    );
    await probes(page, "file", "/work/nosy/nosy.json");
    const zip = await downloadOf(page, () => choose(page, "download", "#download-zip"));
    assert.deepEqual(Object.keys(unzipSync(zip.bytes)), ["nosy.json"]);
  });

  await t.test("leaves an edit that it refuses in the browser", async () => {
    await page.evaluate(() => {
      FileSystemFileHandle.prototype.createWritable = () =>
        Promise.reject(new DOMException("read-only", "NotAllowedError"));
      window.viewer.open("/folder/game/fx/dots.json", { paused: true });
    });
    await showsText(page, dots(3));
    await replaceText(page, dots(5));
    await says(page, "#notices", /game cannot be written \(read-only\)/);
    await choose(page, "open", "#close-folder");
    await becomes(() => filesIn(page, "/folder"), []);
    assert.equal(String(await fileIn(page, "/work/dots/dots_mine.json")), dots(5));
  });

  await t.test("opens even if it has no end", async () => {
    await page.evaluate(() => {
      const { values } = FileSystemDirectoryHandle.prototype;
      FileSystemDirectoryHandle.prototype.values = async function* () {
        yield* values.call(this);
        while (this.name === "fx") yield { kind: "file", name: "script.cs" };
      };
    });
    await choose(page, "open", "#open-folder");
    await says(page, "#notices", /too large to search whole/);
    await probes(page, "file", /^\/folder\/game\/fx\/dots/);
  });
});

test("drops, downloads and links", async (t) => {
  const page = await site.open(t, {
    allow: [/(inline script|127\.0\.0\.1).*Content Security Policy/],
  });
  const campfire = readFileSync(join(root, "effects/campfire.json"), "utf8");
  let link;

  await t.test("a zip plays natively as the original does, and comes back in", async () => {
    const zip = await downloadOf(page, () => choose(page, "download", "#download-zip"));
    assert.equal(zip.name, "campfire.zip");
    const folder = scratchFolder({ ...unzipSync(zip.bytes), [zip.name]: zip.bytes });
    assert.equal(
      nativeHash(join(folder, "effects/campfire.json"), 1),
      nativeHash("effects/campfire.json", 1),
    );
    await drop(page, [join(folder, zip.name)]);
    await probes(page, "file", "/work/campfire/effects/campfire.json");
  });

  await t.test("an edited effect makes a link", async () => {
    await page.locator(".cm-content").focus();
    await page.keyboard.insertText("// mine\n");
    await page.click("#share");
    await page.locator("#sharing").waitFor();
    link = new URL(await page.inputValue("#link"));
    await page.keyboard.press("Escape");
    assert.ok(link.hash.length < 3000);
  });

  await t.test(
    "a dropped folder keeps its shape, and a missing file goes where it is wanted",
    async () => {
      const text = textured("../art/dot.png");
      const folder = scratchFolder({
        "pack/fx/a.json": text,
        "pack/b.png": image,
        "pack/notes.txt": "x",
        "dot.png": image,
      });
      await drop(page, [join(folder, "pack")]);
      await probes(page, "error", "missing-file");
      await drop(page, [join(folder, "dot.png")]);
      await probes(page, "error", "none");
      assert.deepEqual(
        await filesIn(page, "/work/pack"),
        ["art/dot.png", "b.png", "fx/a.json"].map((name) => `/work/pack/${name}`),
      );
      const file = await downloadOf(page, () => choose(page, "download", "#download-file"));
      assert.deepEqual([file.name, String(file.bytes)], ["a.json", text]);
    },
  );

  await t.test("files that come together go where their effect looks for them", async () => {
    await addFiles(page, {
      "loose.json": '{ "extends": "bases/base.json" }',
      "base.json": textured("art/spot.png"),
      "spot.png": image,
    });
    await becomes(() => fileIn(page, "/work/loose/bases/art/spot.png"), image);
    await probes(page, "file", "/work/loose/loose.json");
    await probes(page, "error", "none");
  });

  await t.test("a newer texture replaces the one in use only when asked", async () => {
    const path = "/work/loose/bases/art/spot.png";
    const newer = readFileSync(join(root, "src/viewer/desktop/icon_128.png"));
    const before = await filesIn(page, "/work/loose");
    await addFiles(page, { "spot.png": newer });
    await says(page, "#notices", /Added spot_2\.png/);
    assert.deepEqual(await fileIn(page, path), image);
    await page.getByRole("button", { name: "Replace the old one" }).click();
    assert.deepEqual(await fileIn(page, path), newer);
    assert.deepEqual(await filesIn(page, "/work/loose"), before);
  });

  await t.test("a file gets no folder that the library would pass over", async () => {
    await addFiles(page, { "vendor.json": dots() });
    await probes(page, "file", "/work/files/vendor.json");
  });

  await t.test("a screenshot is downloaded", async () => {
    const shot = await downloadOf(page, () => page.locator("#viewer").press("p"));
    assert.ok(decodePng(shot.bytes).width > 100);
  });

  await t.test("a link replaces nothing", async () => {
    await follow(page, fragmentOf({ "gift.json": dots(1) }));
    await showsText(page, dots(1));
    await replaceText(page, dots(2));
    await becomes(() => new URL(page.url()).hash, "");
    await follow(page, fragmentOf({ "gift.json": dots(1) }));
    await probes(page, "file", "/work/gift_2/gift.json");
    assert.equal(String(await fileIn(page, "/work/gift/gift.json")), dots(2));
  });

  await t.test("a large effect is refused a link", async () => {
    await replaceText(page, `// ${randomBytes(7000).toString("base64")}\n${dots()}`);
    await page.click("#share");
    await says(page, "#notices", /too large for a link, which holds 8,000 characters/);
  });

  await t.test("a link that is damaged, too large or leads elsewhere adds nothing", async () => {
    const before = await filesIn(page, "/work");
    const flipped = link.hash.replace(/(?<=.{200})./, (letter) => (letter === "A" ? "B" : "A"));
    for (const [fragment, message] of [
      [link.hash.slice(0, -9), /damaged/],
      [flipped, /damaged/],
      ["#effect=%%", /damaged/],
      [fragmentOf({ "../gift/gift.json": dots() }), /damaged/],
      [fragmentOf({ "a.json": dots(), "/library/b.json": dots() }), /damaged/],
      [fragmentOf({ "a.json": dots(), "run.html": "<p>" }), /damaged/],
      [fragmentOf({ "a.json": " ".repeat(300_000) }), /too large to open/],
      [fragmentOf({ "a.json": randomBytes(7000).toString("base64") }), /too large to open/],
    ]) {
      await dismissNotices(page);
      await follow(page, fragment);
      await says(page, "#notices", message);
    }
    assert.deepEqual(await filesIn(page, "/work"), before);
  });

  await t.test("names in a zip stay in its folder", async () => {
    const entry = Buffer.from(dots(9));
    const all = async () => [
      ...(await filesIn(page, "/work")),
      ...(await filesIn(page, "/library")),
    ];
    const before = await all();
    await addFiles(page, {
      "z.zip": zipSync({
        "in.json": entry,
        "../out.json": entry,
        "/library/out.json": entry,
        "..\\out.json": entry,
      }),
    });
    await probes(page, "file", "/work/z/in.json");
    const added = (await all()).filter((path) => !before.includes(path));
    assert.deepEqual(added, ["/work/z/in.json"]);
  });

  await t.test("markup stays text, and an address is not fetched", async (t) => {
    const elsewhere = await serve();
    t.after(() => elsewhere.close());
    const markup = "<img src=x onerror=alert(1)>";
    await follow(
      page,
      fragmentOf({
        [`${markup}.json`]: `{ "release_rate": 1, "texture": "${elsewhere.url}/a.png", "${markup}": 1 }`,
      }),
    );
    await says(page, "#problems", "2 errors");
    await page.locator(".cm-lintRange-error").last().scrollIntoViewIfNeeded();
    await page.locator(".cm-content").press("Control+Shift+M");
    await says(page, ".cm-panel-lint", /<img src=x onerror=alert\(1\)>/);
    await page.click("#delete");
    await says(page, "#notices", /<img src=x onerror=alert\(1\)>\.json is deleted/);
    assert.equal(await page.locator('img[src="x"]').count(), 0);

    // The policy would stop these even if something did slip through.
    const stopped = await page.evaluate(async (url) => {
      document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
      return [
        !window.ran,
        await fetch(url, { mode: "no-cors" }).then(
          () => false,
          () => true,
        ),
      ];
    }, elsewhere.url);
    assert.deepEqual(stopped, [true, true]);
    assert.deepEqual(elsewhere.requests, []);
  });

  await t.test("the link gives the effect to a first-time visitor", async (t) => {
    const visitor = await site.open(t, { fragment: link.hash });
    const path = "/work/campfire/effects/campfire.json";
    await probes(visitor, "file", path);
    await probes(visitor, "idle", "1");
    await probes(visitor, "error", "none");
    assert.equal(String(await fileIn(visitor, path)), `// mine\n${campfire}`);
    assert.deepEqual(await filesIn(visitor, "/work"), await filesIn(page, "/work/campfire"));
  });
});
