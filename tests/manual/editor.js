// Asks VS Code's JSON language service what an author would see.
// Usage: node editor.js SCHEMA FILE..., where every FILE must draw no complaint.
"use strict";
const assert = require("assert");
const fs = require("fs");
const { getLanguageService, TextDocument } = require("vscode-json-languageservice");

const [schemaPath, ...files] = process.argv.slice(2);
const schemaText = fs.readFileSync(schemaPath, "utf8");
const service = getLanguageService({
  schemaRequestService: async () => schemaText,
  clientCapabilities: {
    textDocument: { completion: { completionItem: { documentationFormat: ["markdown"] } } },
  },
});
service.configure({ schemas: [{ uri: "file:///effect.schema.json", fileMatch: ["*.json"] }] });

// A "|" in the text marks the cursor.
function open(marked, cursor = marked.indexOf("|")) {
  const text = cursor < 0 ? marked : marked.replace("|", "");
  const document = TextDocument.create("file:///effect.json", "json", 1, text);
  return [document, document.positionAt(cursor), service.parseJSONDocument(document)];
}

async function complaints(text) {
  const [document, , tree] = open(text, -1);
  const found = await service.doValidation(document, tree);
  return found.map(({ range, message }) => `${range.start.line + 1}: ${message}`);
}

async function offers(text, wanted, unwanted = []) {
  const labels = (await service.doComplete(...open(text))).items.map((item) => item.label);
  wanted.forEach((label) => assert(labels.includes(label), `${text} lacks ${label}: ${labels}`));
  unwanted.forEach((label) => assert(!labels.includes(label), `${text} offers ${label}`));
}

async function hover(text) {
  return JSON.stringify((await service.doHover(...open(text))).contents).replace(/\\/g, "");
}

async function swatches(text) {
  const [document, , tree] = open(text);
  return (await service.findDocumentColors(document, tree)).length;
}

async function main() {
  await offers("{|}", ["release_rate", "emitters", "stage"]);
  await offers('{"emitters": {"a": {|}}}', ["lifetime", "extends"], ["stage"]);
  await offers('{"blend": |}', ['"additive"', '"screen"']);
  await offers('{"texture": |}', ['"builtin:spark"']);
  await offers('{"forces": [|]}', ["turbulence", "vortex"]);
  await offers('{"forces": [{"type": "vortex", |}]}', ["pull", "space"], ["octaves"]);
  await offers('{"shape": {"type": "disc", |}}', ["inner_radius"], ["points"]);

  assert.match(await hover('{"si|ze": 1}'), /width.*\(m\).*Default: `0.25`/);
  assert.match(await hover('{"emitters": {"a": {"dr|ag": 1}}}'), /per second/);
  assert.match(await hover('{"blend": "addi|tive"}'), /Adds light/);
  assert.match(await hover('{"forces": [{"type": "gusts", "sca|le": 5}]}'), /wavelengths/);

  assert.equal(await swatches('{"color": {"pick": ["#f00", "#0f0"]}, "name": "#123"}'), 2);
  assert.equal(await swatches('{"emitters": {"a": {"color_over_life": ["#f00", "#00ff0080"]}}}'), 2);
  assert.equal(await swatches('{"color_over_life": [[0, "#f00"], [1, "#0f0"]]}'), 2);
  assert.equal(await swatches('{"params": {"c": {"default": "#f00"}}, "color": "c"}'), 1);
  assert.equal(await swatches('{"stage": {"background": "#123456"}}'), 1);

  assert.deepEqual(await complaints('{ // note\n"size": [1, 2,], }'), []);
  assert.match(String(await complaints('{"lifetme": 1}')), /lifetme is not allowed/);
  assert.match(String(await complaints('{"size": -1}')), /minimum of 0/);
  assert.match(String(await complaints('{"size": 1, "emitters": {}}')), /belongs to an emitter/);
  for (const file of files) {
    assert.deepEqual(await complaints(fs.readFileSync(file, "utf8")), [], file);
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
