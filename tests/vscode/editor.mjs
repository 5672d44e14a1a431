// Starts code-server with dist/mote.vsix on a folder of its own, and works it as a user would.
import { execFileSync, spawn } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, root, scratchFolder } from "../web/support/index.mjs";

const PATIENCE = 150_000; // it only bounds a failure, so it allows for a busy machine

const settings = {
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "remote.autoForwardPorts": false,
  // The folder then stays untrusted.
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.colorTheme": "Light Modern",
  "workbench.editor.enablePreview": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

/** Runs `check` until it stops throwing. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export class Editor {
  #home = scratchFolder();
  #server;
  #browser;
  folder = join(this.#home, "my gamé");
  page;
  /** What the preview's page and worker have complained of. */
  complaints = [];

  async start(files) {
    for (const [name, contents] of Object.entries(files)) this.write(name, contents);
    const password = randomUUID();
    const address = await this.#serve(password);
    this.#browser = await launchBrowser([
      // Otherwise the editor's whole window is drawn by the software GPU, as the preview is.
      "--disable-gpu-compositing",
      "--disable-gpu-rasterization",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]);
    const page = await this.#browser.newPage({ viewport: { width: 1100, height: 640 } });
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("dialog", (dialog) => dialog.accept());
    page.on("console", (message) => {
      const isOurs = /^blob:|\/mote\/dist\//.test(message.location().url);
      if (isOurs && message.type() === "error") this.complaints.push(message.text());
    });
    page.on("pageerror", (error) => {
      if (/\/mote\/dist\//.test(error.stack)) this.complaints.push(error.stack);
    });
    await page.goto(`${address}login?${new URLSearchParams({ folder: this.folder })}`);
    await page.locator("[name=password]").fill(password);
    await page.keyboard.press("Enter");
    await page.locator(".explorer-item").first().waitFor();
  }

  async #serve(password) {
    const home = this.#home;
    const installed = join(root, "build-web/code-server");
    const node = join(installed, "bin/node");
    const words = [
      join(installed, "share/code-server/out/node/entry.js"),
      ...["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")],
      ...["--disable-telemetry", "--disable-update-check"],
    ];
    // Given the plain password, it would run Argon2 for every file that it serves.
    const hash = createHash("sha256").update(password).digest("hex");
    // With this PATH, the extension can find no Node and no mote.
    const env = { HOME: home, PATH: home, HASHED_PASSWORD: hash, EXTENSIONS_GALLERY: "{}" };
    write(join(home, "data/User/settings.json"), JSON.stringify(settings));
    execFileSync(node, [...words, "--install-extension", join(root, "dist/mote.vsix")], { env });
    this.#server = spawn(node, [...words, "--disable-proxy", "--bind-addr", "127.0.0.1:0"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    for await (const line of createInterface(this.#server.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) return this.#server.stdout.resume() && address;
    }
    throw new Error("code-server did not start");
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      this.#server.kill();
      await once(this.#server, "exit");
    }
  }

  write(name, contents) {
    write(join(this.folder, name), contents);
  }

  /** Holds up the language server during `act`, as its start or a heavy file would. */
  async withServerHeld(act) {
    const pattern = `${this.#home}/extensions/.*/mote.js lsp$`;
    const server = Number(execFileSync("pgrep", ["-f", pattern], { encoding: "utf8" }));
    process.kill(server, "SIGSTOP");
    try {
      await act();
    } finally {
      process.kill(server, "SIGCONT");
    }
  }

  /** Chooses the row with that label in the list at the top, once `typed` has brought it up. */
  async pick(typed, label) {
    await this.page.locator(".quick-input-box input").fill(typed);
    const labels = this.page.locator(".quick-input-list .label-name");
    await labels.getByText(label, { exact: true }).first().click();
  }

  async command(title) {
    await this.page.locator(".command-center-center").click();
    await this.pick(`>${title}`, title);
  }

  /** The editor drops a request for fixes when the diagnostics change, so it may be asked again. */
  async fix(label) {
    const row = this.page.locator(".action-widget .focused").getByText(label);
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await row.waitFor({ timeout: 5000 });
    });
    await this.page.keyboard.press("Enter");
  }

  /** Opens a file in the first column. */
  async open(name) {
    await this.page
      .locator(".editor-group-container")
      .first()
      .click({ position: { x: 200, y: 300 } });
    await this.page.locator(".explorer-item").getByText(name, { exact: true }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  get #lines() {
    return this.page.locator(".editor-instance .view-lines").first();
  }

  /** Double-clicks a word or a number. */
  async select(word) {
    await this.#lines.getByText(word).first().dblclick();
  }

  /** Of the lines in sight. */
  text() {
    return this.#lines.evaluate(({ children }) =>
      [...children]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll("\u00a0", " "))
        .join("\n"),
    );
  }

  async language() {
    return (await this.page.locator('[id="status.editor.mode"]').innerText()).trim();
  }

  /** Of all files, from any extension. */
  async problems() {
    const counts = await this.page.locator('[id="status.problems"]').innerText();
    const [errors, warnings] = counts.match(/\d+/g).map(Number);
    return { errors, warnings };
  }

  get preview() {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }
}
