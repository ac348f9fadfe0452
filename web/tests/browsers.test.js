// A short journey in Firefox and in WebKit, over WebDriver. WebKit needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { PNG } from "pngjs";

import { eventually, isMagenta, KEYS, MAGENTA, ROOM, startServer } from "./support.js";

const ENTER = "\ue007";
const RIGHT = "\ue014";
const MAP = KEYS.replace(/builtin:\w+/g, "./textures/wall.png") + ROOM;
const QUIET_FIREFOX = { "network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false };

const BROWSERS = [
  ["Firefox", "geckodriver", { "moz:firefoxOptions": { args: ["-headless"], prefs: QUIET_FIREFOX } }],
  ["WebKit", "WebKitWebDriver", {}],
];

/**
 * Whatever a browser asks of another host goes to the site's own server, or to a port where nothing listens.
 * There is no `noProxy`: WebKitGTK 2.50 reads past the end of that list, and sometimes crashes as it starts.
 */
function proxyFor(home) {
  return { proxyType: "manual", httpProxy: new URL(home).host, sslProxy: "127.0.0.1:9" };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Gives `journey` a function that sends a command of one session. */
async function drive(program, capabilities, folder, journey) {
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore", env: { ...process.env, HOME: folder } });
  await once(driver, "spawn");
  const send = async (method, command, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${command}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${command}: ${value?.error} ${value?.message}`);
    return value;
  };
  try {
    await eventually("the driver listens", () => send("GET", "/status").catch(() => false));
    const { sessionId } = await send("POST", "/session", { capabilities: { alwaysMatch: capabilities } });
    try {
      await journey((command, body) => send(body ? "POST" : "GET", `/session/${sessionId}/${command}`, body));
    } finally {
      await send("DELETE", `/session/${sessionId}`);
    }
  } finally {
    driver.kill();
  }
}

async function journey(call, home, folder, name) {
  const run = (script) => call("execute/sync", { script, args: [] });
  const until = (condition) => eventually(condition, () => run(`return Boolean(${condition})`));
  const find = async (value) => Object.values(await call("element", { using: "css selector", value }))[0];
  const click = async (selector) => call(`element/${await find(selector)}/click`, {});
  const keys = (...actions) => call("actions", { actions: [{ type: "key", id: "keys", actions }] });
  const press = (value, duration = 50) => keys({ type: "keyDown", value }, { type: "pause", duration }, { type: "keyUp", value });
  const isReady = () => until('document.getElementById("loading").hidden');
  const isAt = (screen) => until(`document.body.dataset.screen === "${screen}"`);
  const says = (id, text) => until(`document.getElementById("${id}").textContent === "${text}"`);
  const showsItsWalls = () => eventually("its walls show", async () => {
    const png = Buffer.from(await call("screenshot"), "base64");
    if (process.env.SCREENSHOTS) writeFileSync(path.join(process.env.SCREENSHOTS, `${name}.png`), png);
    const { data } = PNG.sync.read(png);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += Number(isMagenta(data[at], data[at + 1], data[at + 2]));
    return count > (0.1 * data.length) / 4;
  });

  await call("url", { url: home });
  await isReady();
  await click("#check");
  const files = Object.entries({ "room.cub": MAP, "wall.png": MAGENTA }).map(([name, bytes]) => {
    writeFileSync(path.join(folder, name), bytes);
    return path.join(folder, name);
  });
  await call(`element/${await find("#files")}/value`, { text: files.join("\n") });
  await says("verdict", "Valid");
  await click("#edit");
  await isAt("editor");
  await press("r");
  await says("status", "Stored");
  await call("refresh", {});
  await isReady();
  await isAt("editor");
  await click("#check");
  await until('document.getElementById("text").value.includes("10E01")');
  await click("#play");
  await isAt("card");
  await press(ENTER);
  await isAt("play");
  await press(RIGHT, 500);
  await showsItsWalls();
  await call("refresh", {});
  await isReady();
  // The offer to continue.
  await isAt("menu");
  await press(ENTER);
  await isAt("play");
  await showsItsWalls();
}

for (const [name, program, capabilities] of BROWSERS) {
  test(`in ${name}, a map with its image is checked, edited, played, and kept`, async () => {
    const { server, home } = await startServer();
    const folder = mkdtempSync(path.join(tmpdir(), "cub3d-browser-"));
    try {
      await drive(program, { proxy: proxyFor(home), ...capabilities }, folder, (call) => journey(call, home, folder, name));
    } finally {
      server.close();
      rmSync(folder, { recursive: true, maxRetries: 5 });
    }
  });
}
