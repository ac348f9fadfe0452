// A match between the page, which the host serves, and a native guest.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { eventually, launch, native, programIn, ROOT, SITE } from "./support.js";

const ARENA = "maps/arenas/1-moonwell.cub";

// A host serves the page that is shipped beside it.
const folder = mkdtempSync(path.join(tmpdir(), "cub3d-match-"));
after(() => rmSync(folder, { recursive: true }));
const program = path.join(folder, "cub3d");
cpSync(programIn("debug"), program);
cpSync(SITE, path.join(folder, "web"), { recursive: true });

/** The native program, with the lines that it has printed so far. */
function start(context, ...args) {
  const child = spawn(program, [...args, "--json"], { cwd: ROOT });
  context.after(() => child.kill("SIGKILL"));
  const [out, log] = [child.stdout, child.stderr].map((input) => {
    const lines = [];
    createInterface({ input }).on("line", (line) => lines.push(line));
    return lines;
  });
  const closed = once(child, "close");
  return {
    out,
    logs: (text, times = 1) => eventually(text, () => log.filter((line) => line.includes(text)).length >= times),
    async stop(signal) {
      child.kill(signal);
      await closed;
      return JSON.parse(out.at(-1));
    },
  };
}

async function host(context, ...args) {
  const running = start(context, "host", ...args, "--headless", "--listen", "0");
  await eventually("the link is printed", () => running.out.length > 0);
  const { link } = JSON.parse(running.out[0]);
  const site = await launch({ home: link.split("#")[0] });
  context.after(() => site.close());
  return { ...running, link, site };
}

test("Chromium plays a deathmatch with a native guest, and comes back after a reload", async (context) => {
  const script = path.join(folder, "match.replay");
  const match = await host(context, ARENA, "--mode", "deathmatch", "--bots", "2", "--record", script);
  const guest = start(context, "join", match.link, "--bot", "--name", "Native");
  await match.logs("Native joined");

  await match.site.visit(match.link, async (visitor) => {
    const { keyboard } = visitor.page;
    await visitor.reads("Frags");
    await visitor.pause();
    await visitor.page.mouse.click(...(await visitor.middleOf("Your name")));
    await keyboard.type("Zo\u00eb");
    await visitor.press("Enter");
    await match.logs("Player 1 is now Zo\u00eb");
    await visitor.press("p", "t");
    await keyboard.type("<b>hello</b>");
    await visitor.press("Enter");
    await match.logs("Zo\u00eb: <b>hello</b>");
    await visitor.reads("<b>hello</b>");

    await eventually("the pointer is locked", () => visitor.page.evaluate(() => document.pointerLockElement !== null));
    for (const key of ["w", "ArrowLeft", "f", "Tab"]) await keyboard.down(key);
    await visitor.reads("Native (bot)");
    const hasMoved = () => /^\d+[^|\n]*\|[^|\n]*forward turn-left attack/m.test(readFileSync(script, "utf8"));
    await eventually("its commands are played", hasMoved);
    // Checksums are compared once a second.
    await visitor.page.waitForTimeout(4000);

    await visitor.reload();
    await match.logs("Zo\u00eb joined");
    await eventually("it has its seat back", () => readFileSync(script, "utf8").includes("rejoin"));
    assert.equal((await guest.stop("SIGTERM")).desyncs, 0);
    const end = await match.stop("SIGTERM");
    assert.equal(end.desyncs, 0);
    assert.equal(native("debug", "replay", ARENA, script).hash, end.hash);
    await visitor.reads("The host has ended the game.");
  });
});

test("a wrong secret gets a reason, leaving clears the link, and a host that is killed is told", async (context) => {
  const match = await host(context, "maps/01.cub", "--mode", "coop");
  await match.site.visit(match.link.replace(/\w{4}$/, "0000").replace(/=\w{4}/, "=0000"), async (visitor) => {
    const hasLink = () => visitor.page.evaluate(() => location.hash !== "");
    await visitor.reads("The link is not this game's");
    await visitor.go(match.link);
    await match.logs("joined");
    await visitor.isAt("play");
    await visitor.click("Check");
    await match.logs("left");
    await eventually("the link has gone", async () => !(await hasLink()));

    await visitor.go(match.link);
    await match.logs("joined", 2);
    await visitor.isAt("play");
    await match.stop("SIGKILL");
    await visitor.reads("The connection to the host was lost.");
  });
});
