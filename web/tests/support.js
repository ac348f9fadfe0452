// The built site on loopback, under a sub-path, and a visitor with a fresh Chromium profile.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const SITE = path.join(ROOT, "target/web");
export const KEYS = "NO builtin:stone\nSO builtin:brick\nWE builtin:wood\nEA builtin:metal\nF 9,9,9\nC 40,50,60\n\n";
export const ROOM = "11111\n10001\n10N01\n11111\n";

const FOLDER = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
/** Without these, Chromium on a machine with no GPU offers no adapter. */
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
];
/** In milliseconds. SwiftShader takes long to compile the shaders. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

/** The native program of a Cargo profile, unless `CUB3D` names another. */
export const programIn = (profile) => process.env.CUB3D ?? path.join(ROOT, "target", profile, "cub3d");

/** The native program's JSON. */
export function native(profile, ...args) {
  return JSON.parse(execFileSync(programIn(profile), [...args, "--json"], { cwd: ROOT, stdio: "pipe" }));
}

function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = path.join(SITE, path.basename(pathname.slice(FOLDER.length)) || "index.html");
  if (pathname.startsWith(FOLDER) && existsSync(file)) {
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] }).end(readFileSync(file));
  } else {
    response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
  }
}

export async function startServer() {
  const server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { server, home: `http://127.0.0.1:${server.address().port}${FOLDER}` };
}

/** With `home`, the site is the one that is served there. */
export async function launch({ webgpu = false, ...elsewhere } = {}) {
  const { server, home } = elsewhere.home ? elsewhere : await startServer();
  const scratch = mkdtempSync(path.join(tmpdir(), "cub3d-web-"));
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [...QUIET, ...(webgpu ? SOFTWARE_WEBGPU : ["--disable-gpu"])],
  });
  return {
    /** Runs `journey` in a fresh profile. Any error in the console, or request elsewhere, fails it. */
    async visit(address, journey, { before, renderer = webgpu ? "WebGPU" : "CPU renderer", ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 800, height: 500 }, ...options });
      try {
        context.setDefaultTimeout(PATIENCE);
        const faults = [];
        context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        context.on("weberror", (error) => faults.push(error.error().stack));
        context.on("request", (request) => {
          const isOwn = request.url().startsWith(home) || request.url().startsWith("blob:");
          if (!isOwn || request.method() !== "GET") faults.push(`asked for ${request.url()}`);
        });
        if (before) await context.addInitScript(`if (location.href !== "about:blank") (${before})();`);
        const visitor = await Visitor.open({ context, home, scratch, renderer }, address);
        const result = await journey(visitor).catch((error) => {
          error.message += faults.map((fault) => `\n${fault}`).join("");
          throw error;
        });
        assert.deepEqual(faults, []);
        return result;
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server?.close();
      rmSync(scratch, { recursive: true });
    },
  };
}

export async function eventually(what, condition) {
  for (const start = Date.now(); Date.now() - start < PATIENCE; await sleep(50)) {
    if (await condition()) return;
  }
  assert.fail(`never: ${what}`);
}

class Visitor {
  static async open(profile, address) {
    const visitor = Object.assign(new Visitor(), { profile, page: await profile.context.newPage() });
    await visitor.go(address);
    return visitor;
  }

  /** Another tab of the same browser. */
  tab(address = "") {
    return Visitor.open(this.profile, address);
  }

  /** Closes the tab, and comes back in a new one. */
  async nextDay() {
    await this.page.close({ runBeforeUnload: true });
    await eventually("the tab closes", () => this.page.isClosed());
    this.page = (await this.tab()).page;
  }

  async go(address) {
    await this.page.goto(new URL(address, this.profile.home).href);
    await this.ready();
  }

  async ready() {
    await this.page.waitForFunction(
      (name) => document.getElementById("loading").hidden && document.getElementById("renderer").textContent === name,
      this.profile.renderer,
    );
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  isAt(screen) {
    return this.page.locator(`body[data-screen="${screen}"]`).waitFor();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async toList() {
    await this.click("Check");
    await this.page.locator('body[data-mode="check"]').waitFor();
    if (await this.page.isVisible("#to-list")) await this.click("Projects");
    await this.page.locator("#projects").waitFor();
  }

  /** As a new project. */
  async newMap(text) {
    await this.toList();
    await this.click("New .cub map");
    await this.type(text);
  }

  type(text) {
    return this.page.getByLabel("The map's text").fill(text);
  }

  hasText(text) {
    return eventually(`the text is ${text}`, async () => {
      return (await this.page.isVisible("#text")) && (await this.page.inputValue("#text")) === text;
    });
  }

  async hasProjects(...names) {
    await this.toList();
    const listed = async () => (await this.page.locator("#project-list strong").allTextContents()).sort();
    await eventually("they are listed", async () => (await listed()).length === names.length);
    assert.deepEqual(await listed(), names);
  }

  isStored() {
    return this.page.locator("#status", { hasText: /^Stored$/ }).waitFor();
  }

  /** Real files and folders. `files` has each one's bytes by its path. */
  async drop(files) {
    const folder = mkdtempSync(path.join(this.profile.scratch, "drop-"));
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), bytes);
    }
    const tops = new Set(Object.keys(files).map((name) => path.join(folder, name.split("/")[0])));
    const data = { items: [], files: [...tops], dragOperationsMask: 1 };
    const device = await this.device();
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await device.send("Input.dispatchDragEvent", { type, x: 5, y: 5, data });
    }
  }

  async device() {
    if (this.session?.page !== this.page) {
      this.session = { page: this.page, device: await this.profile.context.newCDPSession(this.page) };
    }
    return this.session.device;
  }

  /** What the game draws: its letters, the HUD's panels and its targets, placed in the viewport. */
  async layout() {
    const { x, y } = await this.page.locator("#picture").boundingBox();
    const layout = JSON.parse(await this.page.evaluate(async () => (await import("./main.js")).page.layout()));
    for (const box of Object.values(layout).flat()) Object.assign(box, { x: box.x + x, y: box.y + y });
    return layout;
  }

  /** Waits for words in the picture. */
  reads(words) {
    return eventually(`the picture says ${words}`, async () => (await this.drawnText()).includes(words.replaceAll(" ", "")));
  }

  async drawnText() {
    return (await this.layout()).letters.map((letter) => letter.name).join("");
  }

  /** The middle of a row, button or field in the picture, by the start of its name. */
  async middleOf(name) {
    let box;
    await eventually(name, async () => (box = (await this.layout()).targets.find((it) => it.name.startsWith(name))));
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async download(button = "Download") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The text of a file in the database. */
  stored(file) {
    return this.page.evaluate(async (file) => {
      const { news } = await (await import("./database.js")).readFolder(file.replace(/[^/]*$/, ""), new Map());
      const found = news.find(({ path }) => path === file);
      return found && new TextDecoder().decode(found.bytes);
    }, file);
  }

  async hasStored(file, pattern) {
    await eventually(`${file} has ${pattern}`, async () => pattern.test((await this.stored(file)) ?? ""));
    return this.stored(file);
  }

  /** From Check or Edit, past the briefing. */
  async startPlaying() {
    await this.click("Play");
    await this.isAt("card");
    await this.press("Enter");
  }

  async pause() {
    await this.press("p");
    await eventually("the pointer is free", () => this.page.evaluate(() => !document.pointerLockElement));
  }

  async picture() {
    const clip = await this.page.locator("#picture").boundingBox();
    return PNG.sync.read(await this.page.screenshot({ clip }));
  }

  /** Waits until so much of the picture has colours that pass a test. */
  shows(share, passes) {
    return eventually(`${share} of the picture is ${passes}`, async () => {
      const { data } = await this.picture();
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += Number(passes(data[at], data[at + 1], data[at + 2], at));
      return count >= (share * data.length) / 4;
    });
  }

  async turnsRight() {
    const start = await this.picture();
    await this.page.keyboard.down("ArrowRight");
    await this.differsFrom(start, 0.2);
    await this.page.keyboard.up("ArrowRight");
  }

  differsFrom({ data }, share) {
    return this.shows(share, (red, green, blue, at) => Math.abs(green - data[at + 1]) > 12);
  }
}

export function plainPng([red, green, blue]) {
  const png = new PNG({ width: 2, height: 2 });
  png.data.fill(Buffer.from([red, green, blue, 255]));
  return PNG.sync.write(png);
}

export const isMagenta = (red, green, blue) => red > green + 80 && blue > green + 80;
export const isCyan = (red, green, blue) => green > red + 80 && blue > red + 80;
export const MAGENTA = plainPng([255, 0, 255]);
export const CYAN = plainPng([0, 255, 255]);

/** Registers `tests` twice: with WebGPU and without. They get a function like `site.visit`. */
export function withEachRenderer(tests) {
  for (const [renderer, webgpu] of [["CPU renderer", false], ["WebGPU", true]]) {
    describe(renderer, () => {
      let site;
      before(async () => (site = await launch({ webgpu })));
      after(() => site.close());
      tests((...args) => site.visit(...args), webgpu);
    });
  }
}
