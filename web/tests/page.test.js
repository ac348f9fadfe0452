// All that does not depend on the renderer.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { unzipSync, zipSync } from "fflate";

import { CYAN, eventually, isCyan, KEYS, launch, native, plainPng, read, ROOM, ROOT, SITE } from "./support.js";

let site;
before(async () => (site = await launch()));
after(() => site.close());

test("the site is at most 8 MB gzipped", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(path.join(SITE, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 8_000_000);
});

test("every recorded win ends on the same hash as natively", () =>
  site.visit("", async ({ page }) => {
    const scripts = readdirSync(path.join(ROOT, "tests/replays"), { recursive: true });
    const names = scripts.filter((name) => name.endsWith(".replay"));
    assert.ok(names.length >= 18);
    for (const name of names) {
      const script = `tests/replays/${name}`;
      const map = `maps/${name.replace(/replay$/, name.includes("/") ? "ber" : "cub")}`;
      const inBrowser = await page.evaluate(
        async ([name, map, script]) => (await import("./cub3d.js")).replayHash(name, map, new TextEncoder().encode(script)),
        [map, read(map), read(script)],
      );
      const { outcome, hash } = native("debug", "replay", map, script);
      assert.deepEqual([name, "won", inBrowser], [name, outcome, hash]);
    }
  }));

test("bad input gets a plain message, and the page goes on", async () => {
  const link = read("tests/samples/link-1.txt").trim();
  await site.visit(`?level=<b>99#${link.slice(0, -7)}`, async (visitor) => {
    await visitor.sees("cut off");
    const bomb = Buffer.from(zipSync({ "a.cub": Buffer.from("1") }));
    bomb.writeUInt32LE(2 ** 30, bomb.indexOf("PK\x01\x02") + 24);
    for (const [name, bytes, message] of [
      ["<img src=x>.pdf", "%PDF-1.7", "<img src=x>.pdf is not a map"],
      ["empty.zip", "", "empty.zip is empty"],
      ["paper.zip", "%PDF-1.7", "paper.zip cannot be read as a zip: it is cut short, damaged, or no zip."],
      ["bomb.zip", bomb, "more than the limit of 256 MiB"],
      ["empty.cub", "", "the file is empty"],
      ["paper.cub", "%PDF-1.7\0\0\x01", "error[unreadable]"],
      ["<b>.cub", `${KEYS}<img src=x>\n${ROOM}`, "<img"],
    ]) {
      await visitor.drop({ [name]: bytes });
      await visitor.sees(message);
    }
    assert.equal(await visitor.page.locator("b, #checker img, #notice img").count(), 0);
    await visitor.page.evaluate((link) => (location.hash = link), link);
    await visitor.page.locator('body[data-game="classic"][data-screen="card"]').waitFor();
  });
  await site.visit("?level=<b>99", (visitor) => visitor.sees('no level called "<b>99"'));
});

test("a pasted map takes the name of its format, even with no start, and typing renames nothing", () =>
  site.visit("", async (visitor) => {
    await visitor.newMap("11111\n10CE1\n11111\n");
    assert.equal((await visitor.download()).name, "my-map.ber");
    await visitor.page.focus("#text");
    await visitor.page.keyboard.type("F 1,2,3");
    await visitor.reload();
    await visitor.hasText("11111\n10CE1\n11111\nF 1,2,3");
    assert.equal((await visitor.download()).name, "my-map.ber");
  }));

test("a built-in level is no project until it is changed, and its copy leaves the campaign's autosave alone", () =>
  site.visit("?level=01", async (visitor) => {
    await visitor.press("Enter");
    await visitor.turnsRight();
    await visitor.press("F2");
    await visitor.isAt("editor");
    await visitor.sees("Original");
    const campaign = await visitor.hasStored("/.cub3d/autosave-1.toml", /turn-right/);
    await visitor.press("r");
    await visitor.click("Undo");
    await visitor.isStored();
    await visitor.startPlaying();
    await visitor.turnsRight();
    await visitor.pause();
    await visitor.hasProjects("01");
    await visitor.hasStored("/.cub3d/autosave-2.toml", /turn-right/);
    assert.equal(await visitor.stored("/.cub3d/autosave-1.toml"), campaign);
    await visitor.click("Original 01");
    await visitor.hasText(read("maps/01.cub"));
    await visitor.click("Share");
    await visitor.sees("It opens this level");
    assert.match(await visitor.page.getByLabel("The link").inputValue(), /\?level=01$/);
    await visitor.click("Play");
    await visitor.reads("Unfinished level");
    assert.equal(await visitor.page.isVisible("#notice"), false);
  }));

test("an original stays itself when another tab changes it, and after its copy has been removed", () =>
  site.visit("?level=lesson/room", async (first) => {
    const original = read("maps/lesson/room.cub");
    const second = await first.tab("?level=lesson/room");
    for (const tab of [first, second]) {
      await tab.toList();
      await tab.click("Open room.cub");
      await tab.hasText(original);
    }
    await second.type(`${original}\n`);
    await second.isStored();
    await first.hasProjects("room");
    await first.click("Open room");
    await first.hasText(`${original}\n`);
    await first.toList();
    await first.click("Remove room");
    await first.click("Remove");
    await second.sees("Another tab has removed");
    await first.click("Open room.cub");
    await first.hasText(original);
    await second.newMap(KEYS + ROOM);
    await second.isStored();
    assert.equal((await first.download()).bytes.toString(), original);
  }));

test("a rename keeps undo and the running level, typing keeps line ends, and an old save says what it is", () =>
  site.visit("", async (visitor) => {
    await visitor.newMap(KEYS + ROOM);
    await visitor.startPlaying();
    await visitor.turnsRight();
    await visitor.pause();
    await visitor.toList();
    await visitor.click("Rename my-map");
    await visitor.page.getByLabel("Name", { exact: true }).fill("maze");
    await visitor.press("Enter");
    await visitor.click("Open maze");
    await visitor.page.locator("#undo:enabled").waitFor();
    await visitor.click("Play");
    await visitor.reads("Paused");

    const windows = (text) => text.replaceAll("\n", "\r\n");
    await visitor.drop({ "a.cub": windows(KEYS + ROOM) });
    await visitor.sees(/^Valid$/);
    await visitor.startPlaying();
    await visitor.turnsRight();
    await visitor.press("F5");
    await visitor.pause();
    await visitor.click("Check");
    await visitor.page.focus("#text");
    await visitor.press("Control+Home", "#", "Enter");
    assert.equal((await visitor.download()).bytes.toString(), windows(`#\n${KEYS}${ROOM}`));
    await visitor.page.getByLabel("Rules").selectOption("subject");
    await visitor.click("Edit");
    await visitor.reads("this engine only");
    await visitor.click("Play");
    await visitor.isAt("card");
    await visitor.press("F9");
    await visitor.reads("as it was then");
  }));

test("a level goes on after its project has been removed", () =>
  site.visit("", async (visitor) => {
    await visitor.newMap(KEYS + ROOM);
    await visitor.startPlaying();
    await visitor.pause();
    await visitor.toList();
    await visitor.click("Remove my-map");
    await visitor.click("Remove");
    await visitor.click("Play");
    await visitor.reads("Paused");
    assert.equal((await visitor.download()).bytes.toString(), KEYS + ROOM);
  }));

test("a save of another project's map is loaded with its images", () =>
  site.visit("", async (visitor) => {
    await visitor.drop({ "a.cub": KEYS.replace(/builtin:\w+/g, "w.png") + ROOM, "w.png": CYAN });
    await visitor.sees(/^Valid$/);
    await visitor.startPlaying();
    await visitor.turnsRight();
    await visitor.press("F5");
    await visitor.reads("Saved");
    await visitor.go("?level=lesson/room");
    await visitor.press("F9");
    await visitor.shows(0.3, isCyan);
    await visitor.pause();
    assert.equal((await visitor.download()).name, "a.cub.zip");
  }));

test("the inspector takes a dropped image and composed text, and the map is handed on with it", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    await visitor.newMap(KEYS + ROOM);
    await visitor.click("Edit");
    await visitor.isAt("editor");
    await visitor.drop({ "w\u00e4ll \u0436.png": plainPng([255, 0, 255]) });
    await page.mouse.move(...(await visitor.middleOf("NO")));
    await visitor.press("Enter");
    await page.locator("#typist:focus").waitFor();
    await page.keyboard.type("wall ");
    await visitor.press("Home", "ArrowRight", "Delete");
    await page.keyboard.insertText("\u00e4");
    await visitor.press("End");
    await page.keyboard.insertText("\u0436.png");
    await visitor.press("Control+a", "Control+x");
    await eventually("it is cut", () => page.evaluate(() => navigator.clipboard.readText()));
    await visitor.press("Control+v", "Enter");
    await visitor.shows(0.01, (red, green, blue) => red > green + 80 && blue > green + 80);
    const files = unzipSync((await visitor.download()).bytes);
    assert.deepEqual(Object.keys(files), ["w\u00e4ll \u0436.png", "my-map.cub"]);
  }, { permissions: ["clipboard-read", "clipboard-write"] }));

test("a pack that is dropped plays at once, as an episode", () =>
  site.visit("", async (visitor) => {
    const map = Buffer.from(`${KEYS}TILE X exit\n1111\n1E0X\n1111\n`);
    const second = Buffer.from(map.toString().replace("40,50,60", "255,0,255"));
    await visitor.drop({ "two.zip": zipSync({ "10.cub": second, "9.cub": map }) });
    await visitor.isAt("card");
    await visitor.press("Enter");
    await visitor.isAt("play");
    await visitor.page.keyboard.down("w");
    await visitor.isAt("card");
    await visitor.page.keyboard.up("w");
    await visitor.press("Enter");
    await visitor.isAt("play");
    await visitor.pause();
    assert.deepEqual(await visitor.download(), { name: "10.cub", bytes: second });
  }));

test("a setting survives a reload", () =>
  site.visit("", async (visitor) => {
    await visitor.press("ArrowDown", "ArrowRight");
    await visitor.reload();
    assert.match(await visitor.stored("/.cub3d/settings.toml"), /difficulty = "hard"/);
    await visitor.press("Enter", "Enter");
    await visitor.isAt("play");
    await eventually("a save", async () => {
      await visitor.press("F5");
      return /difficulty hard/.test(await visitor.stored("/.cub3d/quick-save.toml"));
    });
  }));

test("a level that is left with the page is continued", () =>
  site.visit("?level=01", async (visitor) => {
    await visitor.press("Enter");
    await visitor.isAt("play");
    await visitor.turnsRight();
    await visitor.reload();
    await visitor.isAt("menu");
    assert.match(await visitor.stored("/.cub3d/autosave-1.toml"), /turn-right/);
  }));

test("the music is queued ahead with no gaps, and not in a hidden tab", () => {
  const listPieces = () => {
    window.pieces = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer.numberOfChannels === 4) {
        window.pieces.push({ when, end: when + this.buffer.duration, lead: when - this.context.currentTime });
      }
      start.call(this, when);
    };
  };
  return site.visit("", async (visitor) => {
    const pieces = () => visitor.page.evaluate(() => window.pieces);
    await visitor.press("ArrowDown");
    await eventually("a long queue", async () => (await pieces()).some(({ lead }) => lead > 2));
    const [before, last] = (await pieces()).slice(-2);
    assert.ok(Math.abs(last.when - before.end) < 1e-6);

    await visitor.page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      window.pieces = [];
    });
    await visitor.page.waitForTimeout(500);
    assert.deepEqual(await pieces(), []);
  }, { before: listPieces });
});

test("a win makes a sound and is entered among the best times", () => {
  const countSounds = () => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      // The music has four channels.
      window.hasSounded ||= this.buffer.numberOfChannels === 1 && this.buffer.getChannelData(0).some((sample) => sample > 0.01);
      start.call(this);
    };
  };
  return site.visit(`#${read("tests/samples/link-1.txt").trim()}`, async (visitor) => {
    await visitor.press("Enter");
    await visitor.page.keyboard.down("ArrowRight");
    await eventually("a best time", () => visitor.stored("/.cub3d/best-times.toml"));
    assert.ok(await visitor.page.evaluate(() => window.hasSounded));
  }, { before: countSounds });
});

test("keys pressed while the pointer is being taken do not ask for it again", () => {
  const holdRequests = () => {
    const request = Element.prototype.requestPointerLock;
    const answered = new Promise((resolve) => (window.answer = resolve));
    window.requests = 0;
    Element.prototype.requestPointerLock = async function (options) {
      window.requests += 1;
      await answered;
      return request.call(this, options);
    };
  };
  return site.visit("?level=01", async (visitor) => {
    await visitor.isAt("card");
    await visitor.press("Enter", "w", "a");
    assert.equal(await visitor.page.evaluate(() => window.requests), 1);
    await visitor.page.evaluate(() => window.answer());
    await visitor.page.waitForFunction(() => document.pointerLockElement);
    await visitor.turnsRight();
  }, { before: holdRequests });
});

test("a gamepad accepts the card and turns", () => {
  const plugIn = () => {
    window.pad = { index: 0, mapping: "standard", buttons: [{ value: 0 }], axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  };
  return site.visit("?level=lesson/room", async (visitor) => {
    await visitor.page.evaluate(() => (window.pad.axes[2] = 0.6));
    await visitor.reads("South button plays");
    await visitor.page.evaluate(() => Object.assign(window.pad, { buttons: [{ value: 1 }], axes: [0, 0, 0, 0] }));
    await visitor.isAt("play");
    const start = await visitor.picture();
    await visitor.page.evaluate(() => (window.pad.axes[2] = 0.6));
    await visitor.differsFrom(start, 0.2);
  }, { before: plugIn });
});
