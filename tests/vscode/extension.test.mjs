// One sitting at the editor: each test starts where the last left off.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { decodePng, pixelAt, root, savePicture } from "../web/support/index.mjs";
import { Editor, eventually } from "./editor.mjs";

const [BLACK, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const [YELLOW, CYAN, WHITE] = [
  [255, 255, 0],
  [0, 255, 255],
  [255, 255, 255],
];

function flatImage(color) {
  const data = Buffer.from([...color, 255]);
  return readFileSync(savePicture("vscode texture", { width: 1, height: 1, data }));
}

// A square in the middle of the picture, whose colour is the texture's times its own.
const files = {
  "package.json": '{"name":"game","version":"1.0.0"}',
  "goblin.json": '{"name":"Goblin","speed":3,"hp":10}',
  "art/square.png": flatImage(WHITE),
  "broken.json": '{\n  "bursts": [{ "count": 1 }],\n  "lifetme": 2\n}\n',
  "base.json": `{
  "texture": "art/square.png",
  "bursts": [{ "count": 1 }],
  "lifetime": "forever",
  "stage": { "background": "#000000", "camera": { "position": [0, 0, 4], "target": [0, 0, 0] } }
}
`,
  "square.json": `{
  // A comment is no error.
  "extends": "base.json",
  "params": { "girth": { "default": 1, "min": 0, "max": 20 } },
  "size": "girth",
  "color": "#ff0000"
}
`,
};

const editor = new Editor();
const press = (keys) => editor.page.keyboard.press(keys);
const type = (text) => editor.page.keyboard.type(text);
const button = (name) => editor.preview.getByRole("button", { name, exact: true });
const expect = (get, value) => eventually(async () => assert.deepEqual(await get(), value));
const expectText = (pattern) => eventually(async () => assert.match(await editor.text(), pattern));
const expectErrors = (errors) => expect(() => editor.problems(), { errors, warnings: 0 });
const clock = () => editor.preview.locator("#clock").innerText();

/** On the screen: the middle of the picture, and a place near its right edge. */
function expectPicture(middle, edge) {
  return expect(async () => {
    const clip = await editor.preview.locator("#picture").boundingBox();
    const picture = decodePng(await editor.page.screenshot({ clip }));
    const { width, height } = picture;
    return [width >> 1, width - 20].map((x) => pixelAt(picture, x, height >> 1).slice(0, 3));
  }, [middle, edge]);
}

async function replace(word, text) {
  await editor.select(word);
  await type(text);
}

before(() => editor.start(files));
after(() => editor.stop());

// After a failure, the rest would only wait for what cannot come.
let failed = false;
function step(name, body) {
  test(name, async (t) => {
    if (failed) return t.skip("an earlier step failed");
    failed = true;
    try {
      await body();
    } finally {
      await editor.page.screenshot({
        path: join(root, "build-web/pictures", `vscode ${name}.png`.replace(/[^\w.]+/g, "-")),
      });
    }
    assert.deepEqual(editor.complaints, []);
    failed = false;
  });
}

step("an effect is recognised, and its comment is no error", async () => {
  for (const name of ["package.json", "goblin.json", "square.json"]) await editor.open(name);
  await expect(() => editor.language(), "mote");
  await expect(() => editor.page.locator(".colorpicker-color-decoration").count(), 1);
  await expectErrors(0);
});

step("other JSON keeps its language and its formatter, and gets no button", async () => {
  const previewButton = editor.page.getByRole("button", { name: "Open Preview to the Side" });
  await previewButton.waitFor();
  for (const name of ["package.json", "goblin.json"]) {
    await editor.open(name);
    await expect(() => editor.language(), "JSON");
    await expect(() => previewButton.count(), 0);
  }
  // With two formatters, the editor would ask which to use.
  await editor.command("Format Document");
  await expectText(/^\{\n +"name": "Goblin",\n/);
  await expectErrors(0);
});

step("the user's word decides either way", async () => {
  await editor.command("mote: Treat This File as an Effect");
  await expectErrors(1);
  await editor.command("Change Language Mode");
  await editor.pick("json", "JSON");
  await expectErrors(0);
  assert.equal(await editor.language(), "JSON");
});

step("a mistake gets one diagnostic, and a fix", async () => {
  await editor.open("square.json");
  await replace("size", "szie");
  await expectErrors(1);
  await press("F8");
  await editor.page.locator(".marker-widget").getByText('unknown key "szie"').waitFor();
  await editor.fix('Change to "size"');
  await expectText(/"size": "girth"/);
  await expectErrors(0);
});

step("a param is offered inside an expression, though the typing outran the server", async () => {
  await press("End");
  await press("ArrowLeft");
  await press("ArrowLeft");
  await editor.withServerHeld(async () => {
    await press("Control+Space");
    await editor.page.locator(".suggest-widget").getByText("Loading").waitFor();
    await type(" * gir");
    await expectText(/girth \* gir"/);
  });
  await editor.page.locator(".suggest-widget .focused").getByText("girth").waitFor();
  await press("Enter");
  await expectText(/"size": "girth \* girth",/);
});

step("the preview follows unsaved text at the same instant", async () => {
  await editor.page.getByRole("button", { name: "Open Preview to the Side" }).click();
  await expectPicture(RED, BLACK);
  await editor.preview.getByLabel("Time").fill("7");
  await expect(clock, "7.00 s");
  await replace("ff0000", "00ff00");
  await expectPicture(GREEN, BLACK);
  assert.equal(await clock(), "7.00 s");
  assert.equal(readFileSync(join(editor.folder, "square.json"), "utf8"), files["square.json"]);
});

step("broken text keeps the last good effect, and its error stays text", async () => {
  await replace("00ff00", "<b>x");
  await editor.preview.getByRole("alert").getByText("<b>x").first().waitFor();
  await expectPicture(GREEN, BLACK);
  for (let i = 0; i < 4; i++) await press("Backspace");
  await type("00ffff");
  await expectPicture(CYAN, BLACK);
  await editor.preview.getByRole("alert").waitFor({ state: "hidden" });
});

step("it follows a texture, and the unsaved text of a base", async () => {
  editor.write("art/square.png", flatImage(YELLOW));
  await expectPicture(GREEN, BLACK);
  await button("Keep this effect on show").click();
  await editor.open("base.json");
  await replace("000000", "0000ff");
  await expectPicture(GREEN, BLUE);
});

step("params and the camera change the picture", async () => {
  await editor.preview.getByRole("slider", { name: "girth" }).fill("3");
  await expectPicture(GREEN, GREEN);
  await editor.preview.locator("#picture").hover();
  await editor.page.mouse.wheel(0, 2000);
  await expectPicture(GREEN, BLUE);
});

step("a hidden preview comes back as it was", async () => {
  const tab = editor.page.getByRole("tab", { name: "Preview square.json" });
  await tab.click();
  await editor.command("File: New Untitled Text File");
  await editor.page.locator("iframe.webview").waitFor({ state: "detached" });
  await tab.click();
  await expectPicture(GREEN, BLUE);
  await expect(clock, "7.00 s");
  await button("Frame the effect").click();
  await expectPicture(GREEN, GREEN);
});

step("a model loads once it exists, in the server and in the preview", async () => {
  await editor.open("base.json");
  await press("Control+s");
  await editor.page
    .locator('.tab.dirty[data-resource-name="base.json"]')
    .waitFor({ state: "detached" });
  const wall = '"mesh": "art/wall.obj"';
  editor.write("base.json", files["base.json"].replace('"texture": "art/square.png"', wall));
  await editor.preview.getByRole("alert").getByText("wall.obj").first().waitFor();
  await eventually(async () => assert.ok((await editor.problems()).errors > 0));
  editor.write("art/wall.obj", "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n");
  await expectErrors(0);
  await expectPicture(CYAN, CYAN);
});

step("unpinned, it follows the active effect, and an error leads to its place", async () => {
  await button("Keep this effect on show").click();
  await editor.open("broken.json");
  await editor.page.getByRole("tab", { name: "Preview broken.json" }).waitFor();
  await editor.preview.getByRole("slider", { name: "girth" }).waitFor({ state: "detached" });
  await expect(clock, "0.00 s");
  await button("Pause").click();
  await button("Play").waitFor();
  await button("broken.json:3").click();
  await editor.page.getByText("Ln 3, Col 3").waitFor();
  await editor.fix('Change to "lifetime"');
  await editor.preview.getByRole("alert").waitFor({ state: "hidden" });
  await expectErrors(0);
});

step("a new effect comes with its textures", async () => {
  await editor.command("mote: New Effect...");
  await editor.pick("torch", "torch");
  await editor.page.getByText("Its name in").first().waitFor();
  await press("Enter");
  await editor.preview.getByRole("slider", { name: "fuel" }).waitFor();
  await editor.preview.getByLabel("Time").fill("2");
  await expect(clock, "2.00 s");
  assert.ok(existsSync(join(editor.folder, "textures/flame_loop.png")));
  await expectErrors(0);
});

step("a change of profile restarts the server, which still recognises files", async () => {
  editor.write(".mote.json", '{"profiles": {"tiny": {"budget": {"particles": 5}}}}');
  editor.write(".vscode/settings.json", '{"mote.profile": "tiny"}');
  await expectErrors(1);
  await editor.open("embers.json");
  await expect(() => editor.language(), "mote");
});
