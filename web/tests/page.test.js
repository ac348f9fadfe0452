// All that does not depend on the renderer.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { unzipSync, zipSync } from "fflate";

import { eventually, KEYS, launch, native, plainPng, read, ROOM, ROOT, SITE } from "./support.js";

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
      ["paper.zip", "%PDF-1.7", "paper.zip cannot be read as a zip"],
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

test("a typed map survives a reload, under the name of its format", () =>
  site.visit("", async (visitor) => {
    await visitor.type("11111\n1PCE1\n11111\n");
    await visitor.page.locator('body[data-game="classic"]').waitFor();
    await visitor.reload();
    assert.equal(await visitor.page.inputValue("#text"), "11111\n1PCE1\n11111\n");
    assert.equal((await visitor.download()).name, "my-map.ber");
  }));

test("the editor's draft survives a reload, and its save shows in Check", () =>
  site.visit("", async (visitor) => {
    await visitor.type(KEYS + ROOM);
    await visitor.click("Edit");
    await visitor.isAt("editor");
    await visitor.press("r");
    const turned = KEYS + ROOM.replace("N", "E");
    assert.equal((await visitor.download()).bytes.toString(), turned);
    for (let reloads = 0; reloads < 2; reloads++) {
      await visitor.reload();
      await visitor.click("Yes");
      await visitor.isAt("editor");
    }
    await visitor.click("Save");
    await visitor.click("Check");
    assert.equal(await visitor.page.inputValue("#text"), turned);
  }));

test("the inspector takes a dropped image and composed text, and the map is handed on with it", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    await visitor.type(KEYS + ROOM);
    await visitor.click("Edit");
    await visitor.isAt("editor");
    await visitor.drop({ "w\u00e4ll \u0436.png": plainPng([255, 0, 255]) });
    // The field of NO, under the live view.
    const { x, y, width, height } = await page.locator("#picture").boundingBox();
    await page.mouse.move(x + width - 30, y + 40 + Math.ceil(0.34 * height) + 48);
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
    await visitor.press("p");
    await eventually("the pointer is free", () => visitor.page.evaluate(() => !document.pointerLockElement));
    assert.deepEqual(await visitor.download(), { name: "10.cub", bytes: second });
  }));

test("changes to a map outlive its being dropped or opened again, and show in a second tab", async () => {
  const changed = `${KEYS}${ROOM}\n`;
  await site.visit("", async (visitor) => {
    await visitor.drop({ "a.cub": KEYS + ROOM });
    await visitor.sees(/^Valid$/);
    const other = await visitor.page.context().newPage();
    await visitor.type(`${changed}\n`);
    await eventually("it is stored", () => visitor.stored("/a.cub"));
    await other.goto(visitor.page.url());
    await other.getByRole("button", { name: "Check" }).click();
    await other.getByLabel("The map's text").fill(changed);
    await eventually("it shows", async () => (await visitor.page.inputValue("#text")) === changed);
    await other.close();
    await visitor.drop({ "a.cub": KEYS + ROOM });
    await visitor.page.selectOption("#maps", "a-edited.cub");
    assert.equal(await visitor.page.inputValue("#text"), changed);
  });
  await site.visit(`#${read("tests/samples/link-1.txt").trim()}`, async (visitor) => {
    await visitor.type("111111\n1PCCE1\n111111\n");
    await visitor.reload();
    assert.equal(await visitor.page.inputValue("#text"), "111111\n1PCCE1\n111111\n");
  });
});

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

test("all that db25075 kept in local storage opens", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    const sample = JSON.parse(read("tests/samples/db25075/local-storage.json"));
    await page.evaluate((sample) => Object.assign(localStorage, sample), sample);
    await visitor.reload();
    await visitor.press("Enter");
    await visitor.isAt("play");
    await visitor.press("F5");
    assert.match(await visitor.stored("/.cub3d/quick-save.toml"), /The Ramparts[^]*\ncarry health/);
    assert.equal(await page.isVisible("#notice"), false);
    await visitor.press("p");
    await eventually("the pointer is free", () => page.evaluate(() => !document.pointerLockElement));
    await visitor.click("Check");
    assert.equal(await page.inputValue("#text"), `# caf\u00e9\n${KEYS}${ROOM}`);
    await visitor.click("Edit");
    await visitor.click("Yes");
    await visitor.isAt("editor");
    assert.match((await visitor.download()).bytes.toString(), /10E01/);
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

test("without storage, play goes on and says so", () => {
  const refuse = () => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
  return site.visit("", async (visitor) => {
    await visitor.sees("refuses to store");
    await visitor.type(`${KEYS}111\n1N0\n111\n`);
    await visitor.sees("open-map");
    await visitor.click("Play");
    await visitor.press("Enter");
    await visitor.isAt("play");
  }, { before: refuse });
});

test("a gamepad accepts the card and turns", () => {
  const plugIn = () => {
    window.pad = { index: 0, mapping: "standard", buttons: [{ value: 0 }], axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  };
  return site.visit("?level=lesson/room", async (visitor) => {
    await visitor.page.evaluate(() => (window.pad.buttons[0].value = 1));
    await visitor.isAt("play");
    const start = await visitor.picture();
    await visitor.page.evaluate(() => (window.pad.axes[2] = 0.6));
    await visitor.differsFrom(start, 0.2);
  }, { before: plugIn });
});

test("a phone plays by touch, and nothing sticks out of its screen", () =>
  site.visit("?level=lesson/room", async (visitor) => {
    const { page } = visitor;
    await page.touchscreen.tap(180, 300);
    await visitor.isAt("play");
    const start = await visitor.picture();
    const stick = await page.locator("#stick").boundingBox();
    const touchPoints = [{ x: stick.x + stick.width / 2, y: stick.y + 9 }];
    const device = await page.context().newCDPSession(page);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await visitor.differsFrom(start, 0.1);
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await page.getByRole("button", { name: "Menu" }).tap();
    await visitor.isAt("menu");
    await page.getByRole("button", { name: "Choose" }).tap();
    await visitor.isAt("play");
    for (const mode of ["Check", "Edit"]) {
      await page.getByRole("button", { name: mode, exact: true }).tap();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  }, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }));
