// Checks that Ajv, given the schema, accepts exactly the cases that the loader did.
// Usage: node agree.js SCHEMA CASES, where each line of CASES is [accepted, document].
"use strict";
const fs = require("fs");
const Ajv = require("ajv");

const [schemaPath, casesPath] = process.argv.slice(2);
const ajv = new Ajv({
  strictTypes: false,
  strictTuples: false,
  formats: { "color-hex": true },
  // Any other keyword that draft-07 lacks is an error.
  keywords: [
    "allowComments",
    "allowTrailingCommas",
    "defaultSnippets",
    "enumDescriptions",
    "errorMessage",
    "markdownDescription",
    "patternErrorMessage",
  ],
});
const validate = ajv.compile(JSON.parse(fs.readFileSync(schemaPath, "utf8")));

const lines = fs.readFileSync(casesPath, "utf8").trim().split("\n");
const disagreements = lines.filter((line) => {
  const [accepted, document] = JSON.parse(line);
  return validate(document) !== accepted;
});
disagreements.slice(0, 200).forEach((line) => console.error(line));
console.log(`${disagreements.length} of ${lines.length} cases disagree`);
process.exitCode = disagreements.length ? 1 : 0;
