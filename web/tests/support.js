// The built site on loopback, under a sub-path, and a visitor with a fresh Chromium profile.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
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
const PATIENCE = 120_000;

export const read = (file) => readFileSync(path.join(ROOT, file), "utf8");

/** The native program's JSON. `CUB3D` may name it. */
export function native(profile, ...args) {
  const program = process.env.CUB3D ?? path.join(ROOT, "target", profile, "cub3d");
  return JSON.parse(execFileSync(program, [...args, "--json"], { cwd: ROOT, stdio: "pipe" }));
}

function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = path.join(SITE, path.basename(pathname.slice(FOLDER.length)) || "index.html");
  if (pathname.startsWith(FOLDER) && existsSync(file)) {
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] }).end(readFileSync(file));
  } else {
    response.writeHead(404).end();
  }
}

export async function launch({ webgpu = false } = {}) {
  const server = createServer(serve);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const home = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: [...QUIET, ...(webgpu ? SOFTWARE_WEBGPU : ["--disable-gpu"])],
  });
  return {
    /** Runs `journey` in a fresh profile. Any error in the console, or request elsewhere, fails it. */
    async visit(address, journey, { before, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 800, height: 450 }, ...options });
      try {
        context.setDefaultTimeout(PATIENCE);
        const page = await context.newPage();
        const faults = [];
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(error.stack));
        page.on("request", (request) => {
          const isOwn = request.url().startsWith(home) || request.url().startsWith("blob:");
          if (!isOwn || request.method() !== "GET") faults.push(`asked for ${request.url()}`);
        });
        if (before) await page.addInitScript(before);
        await page.goto(new URL(address, home).href);
        const visitor = new Visitor(page);
        await visitor.ready();
        const result = await journey(visitor);
        assert.deepEqual(faults, []);
        return result;
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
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
  constructor(page) {
    this.page = page;
  }

  ready() {
    return this.page.locator("#loading").waitFor({ state: "hidden" });
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  sees(text) {
    return this.page.getByText(text).first().waitFor();
  }

  isAt(screen) {
    return this.page.locator(`body[data-screen="${screen}"]`).waitFor();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(map) {
    await this.click("Check");
    await this.page.getByLabel("The map's text").fill(map);
  }

  /** `files` has each one's bytes by its name. */
  drop(files) {
    const plain = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, plain);
  }

  async download(button = "Download") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  stored(file) {
    return this.page.evaluate((file) => localStorage.getItem(`cub3d:${file}`), file);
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
