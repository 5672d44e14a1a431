// The package's command against the native one: the same bytes, exit codes and files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { assertSameRun, runScript } from "./support/command.mjs";
import { packageFolder, scratchFolder } from "./support/index.mjs";

const UNTIDY = '{"size":2,\n\n\n"speed":[1,2]}';
const WRONG = '{ "sped": 2, "texture": "Absent.png", "color": "#ff" }';
const MANY = '{ "bursts": [{ "count": 4000 }], "speed": [1, 3], "spread": 90 }';

test("check reports the same, in each format", () => {
  const { stdout, stderr } = assertSameRun(
    `mkfifo pipe.png; ln -s loop.png loop.png; cp wrong.json $'not\\xffutf8.json'
     for format in text json github sarif; do mote check --format $format .; echo $?; done
     mote check absent; echo $?; mote check --threads 4 --report $ROOT/presets/fire.json`,
    {
      "wrong.json": WRONG,
      "absent.png": "",
      "größe 火/🔥.json": WRONG,
      "pipe.json":
        '{ "emitters": { "a": { "texture": "pipe.png" }, "b": { "texture": "loop.png" } } }',
    },
  );
  const said = Buffer.from(stdout + stderr, "latin1").toString();
  for (const part of [
    "🔥.json:1:3",
    "letter case",
    "not a regular file",
    "form a loop",
    "utf8.json:1",
  ]) {
    assert.ok(said.includes(part), part);
  }
});

test("fmt and check --fix keep permissions and links, and leave nothing else", () => {
  const { files } = assertSameRun(
    `chmod 640 a.json; ln -s ../real/ü.json links/b.json; ln -s absent links/dangling.json
     mote fmt --check .; echo $?; mote fmt a.json links/b.json; mote check --fix fix.json`,
    { "a.json": UNTIDY, "real/ü.json": UNTIDY, "links/.keep": "", "fix.json": '{ "size": 1,, }' },
  );
  assert.equal(files["a.json"].mode, "100640");
  assert.notEqual(files["a.json"].contents, UNTIDY);
  assert.equal(files.links.contents["b.json"].contents, "../real/ü.json");
});

test("a write that fails says why, and leaves the old file", () => {
  const { stdout, files } = assertSameRun(
    `(ulimit -f 0; mote fmt a.json) 2>&1 | cat; mote explain speed 2>&1 >/dev/full
     ln -s loop loop; mote pack a.json -o loop/in 2>&1; mote pack a.json -o a.json/in 2>&1`,
    { "a.json": UNTIDY },
  );
  assert.match(stdout, /File too large[^]*No space left[^]*symbolic links[^]*Not a directory/);
  assert.equal(files["a.json"].contents, UNTIDY);
});

test("pack copies the same files, with the permissions that the umask gives", () => {
  const { files } = assertSameRun(`umask 027; mote pack $ROOT/effects/campfire.json -o 'a b/é'`);
  assert.match(JSON.stringify(files), /"campfire.json":\{"mode":"100640"/);
});

test("simulate, explain, schema and diff print the same", () => {
  const { stdout } = assertSameRun(
    `set -e; fire=$ROOT/presets/fire.json
     mote simulate $fire -t 0.7 --seed 4000000000; mote simulate $fire -t 0.3 --format json
     mote explain turbulence; mote explain a.json:1:3; mote schema; mote --version
     mote check --help; ! mote diff a.json $fire; mote chek || echo $?`,
    { "a.json": UNTIDY },
  );
  assert.equal(stdout.slice(-3), "\n2\n");
});

test("a large output reaches a slow reader whole, even through a pipe that does not block", () => {
  const unblock = `perl -MFcntl -e 'fcntl STDOUT, F_SETFL, O_NONBLOCK'`;
  const slowly = `while IFS= read -r line; do echo "$line"; done`;
  const script = (first) => `{ ${first}; mote simulate a.json -t 0.5; } | ${slowly}`;
  const { stdout } = assertSameRun(script("true"), { "a.json": MANY });
  assert.equal(stdout.split("\n").length, 4002);
  const unblocked = runScript("node", script(unblock), scratchFolder({ "a.json": MANY }));
  assert.ok(unblocked.stdout === stdout);
});

test("a closed pipe ends it quietly, by the signal", () => {
  const { stdout, stderr } = assertSameRun(
    'mote simulate a.json -t 0.5 | head -c 7; echo " ${PIPESTATUS[0]}"',
    { "a.json": MANY },
  );
  assert.deepEqual([stdout, stderr], ["emitter 141\n", ""]);
});

test("a terminal gets colour, unless the environment says not", () => {
  const { stdout } = assertSameRun(
    `unset NO_COLOR; export TERM=xterm
     for setting in A=1 NO_COLOR=1 TERM=dumb; do
       env $setting script -qec 'mote check é.json' /dev/null </dev/null; echo "$?."
     done`,
    { "é.json": WRONG },
  );
  const coloured = stdout.split("1.\n").map((output) => output.includes("\x1b[1;31m"));
  assert.deepEqual(coloured, [true, false, false, false]);
});

test("the deepest nesting fits on the stack, and deeper is an error", () => {
  const nest = (depth, open, middle, close) => open.repeat(depth) + middle + close.repeat(depth);
  const { stdout, stderr } = assertSameRun("mote check .", {
    "groups.json": nest(31, '{"emitters":{"a":', "{}", "}}"),
    "lists.json": `{"size":${nest(100_000, "[", "", "]")}}`,
    "calls.json": `{"size_over_life":"${nest(190, "abs(", "age", ")")}"}`,
    "sums.json": `{"size_over_life":"${"age+".repeat(1000)}1"}`,
    "brackets.json": `{"size":"${nest(2000, "(", "1", ")")}"}`,
    [`${"d/".repeat(300)}a.json`]: WRONG,
  });
  assert.match(stdout + stderr, /nested more than 200 deep[^]*d\/a.json[^]*deeper than the limit/);
});

test("new starts from the package's own presets", () => {
  const folder = scratchFolder();
  const { status, stderr } = runScript(
    "node",
    "mote new a.json --from fire && mote check .",
    folder,
  );
  assert.equal(status, 0, stderr);
  const schema = /"\$schema": "(.*)"/.exec(readFileSync(join(folder, "a.json"), "utf8"))[1];
  assert.equal(resolve(folder, schema), join(packageFolder, "schemas/effect.schema.json"));
});

test("what it cannot do, it says where to get", () => {
  const { stdout, stderr } = runScript(
    "node",
    `for words in 'render a.json' 'import a.json -o b' 'diff a.json b.json -o c.png'; do
       mote $words >/dev/null; echo $?
     done`,
    scratchFolder({ "a.json": "{}", "b.json": UNTIDY }),
  );
  assert.match(stdout, /^2\n1\n[12]\n$/);
  assert.equal(stderr.match(/needs .* npm package has none.*docs\/install.md/g).length, 3);
});
