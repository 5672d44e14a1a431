import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const TIMEOUT = 120_000; // it only bounds a failure, so it allows for a busy machine

// Chromium says this of its own compositor, and of a test's reading of pixels, without a GPU.
const softwareNoise = /GPU stall due to ReadPixels/;

/** One for each test file; close it in `after`. */
export function launchBrowser(moreArguments = []) {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    timeout: TIMEOUT,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      ...moreArguments,
    ],
  });
}

/**
 * Opens `url` for the test `t`, which fails if the page throws or writes anything to the console
 * that no pattern in `allow` matches. Other options are those of Playwright's `newContext`.
 * `page.messages` has what was allowed.
 */
export async function openPage(t, browser, url, { allow = [], ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 320, height: 240 }, ...options });
  context.setDefaultTimeout(TIMEOUT);
  const page = Object.assign(await context.newPage(), { messages: [] });
  const faults = [];
  const note = (text) => {
    if (softwareNoise.test(text)) return;
    (allow.some((pattern) => pattern.test(text)) ? page.messages : faults).push(text);
  };
  context.on("console", (message) => note(`${message.type()}: ${message.text()}`));
  context.on("weberror", (report) => note(`uncaught: ${report.error().stack}`));
  page.on("crash", () => faults.push("the page crashed"));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, [], "the console is not clean");
  });
  await page.goto(url);
  return page;
}
