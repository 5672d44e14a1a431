// Starting the studio on a host that sends no headers, and what it says when it cannot start.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./support/paths.mjs";
import { becomes, probes, ready, says, studioSite, SUBFOLDER } from "./support/studio.mjs";

const site = studioSite();
const built = (name) => readFileSync(join(root, "dist/web", name), "utf8");
const pageLoads = () => site.server.requests.filter((path) => path.endsWith("index.html")).length;

function replaceFile(t, name, contents) {
  site.server.files[SUBFOLDER + name] = contents;
  t.after(() => delete site.server.files[SUBFOLDER + name]);
}

test("it isolates itself, also after a hard reload, and follows a new version", async (t) => {
  const steps = [];
  const prepare = async (context) => {
    await context.exposeFunction("noteProgress", (share) => steps.push(share));
    await context.addInitScript(() => {
      new MutationObserver(([{ target }]) => window.noteProgress(target.position)).observe(
        document,
        { subtree: true, attributeFilter: ["value"] },
      );
    });
  };
  const before = pageLoads();
  const page = await site.open(t, { prepare, fragment: "#kept" });
  assert.equal(pageLoads() - before, 2);
  assert.deepEqual(await page.evaluate(() => [crossOriginIsolated, location.hash]), [
    true,
    "#kept",
  ]);
  assert.ok(steps.some((share) => share > 0 && share < 1));
  assert.equal(steps.at(-1), 1);
  await probes(page, "file", "/library/effects/campfire.json");
  await probes(page, "error", "none");
  assert.deepEqual(
    site.server.requests.filter((path) => !path.startsWith(SUBFOLDER)),
    [],
  );

  replaceFile(t, "index.html", built("index.html").replace("<h1>mote", "<h1>newer"));
  replaceFile(t, "service_worker.js", `${built("service_worker.js")}// newer`);
  const session = await page.context().newCDPSession(page);
  await session.send("Page.reload", { ignoreCache: true });
  await becomes(() => pageLoads() - before, 4);
  await page.locator("h1", { hasText: "newer" }).waitFor({ state: "attached" });
  await ready(page);
  assert.equal(pageLoads() - before, 4);
});

test("a service worker that does not isolate causes one reload, and a message", async (t) => {
  replaceFile(t, "service_worker.js", "// It does nothing.");
  const before = pageLoads();
  const page = await site.visit(t);
  await says(page, "#curtain-title", "The studio needs threads");
  assert.equal(pageLoads() - before, 2);
});

test("it says so if service workers are refused", async (t) => {
  const prepare = (context) =>
    context.addInitScript(() => {
      ServiceWorkerContainer.prototype.register = () => Promise.reject(new Error("refused"));
    });
  await says(await site.visit(t, { prepare }), "#curtain-detail", /need a service worker/);
});

test("it says so if there is no WebGL 2, and downloads no viewer", async (t) => {
  const prepare = (context) =>
    context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const before = site.server.requests.length;
  await says(await site.visit(t, { prepare }), "#curtain-title", "The studio needs WebGL 2");
  assert.ok(!site.server.requests.slice(before).some((path) => path.includes("mote-viewer")));
});

test("it says so if a download fails", async (t) => {
  replaceFile(t, "mote-viewer.wasm", undefined);
  const page = await site.visit(t, { allow: [/404/] });
  await says(page, "#curtain-detail", /mote-viewer\.wasm .*404/);
  assert.ok(await page.locator("#retry").isVisible());
});
