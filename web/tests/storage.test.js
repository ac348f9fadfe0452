// What earlier releases have stored, and storage that is full, refused or cut short.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, before, test } from "node:test";

import { KEYS, launch, MAGENTA, read, ROOM } from "./support.js";

let site;
before(async () => (site = await launch()));
after(() => site.close());

const oldKeys = (visitor) => visitor.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("cub3d:")));

test("all that db25075 kept in local storage is migrated, once", () =>
  site.visit("", async (visitor) => {
    const sample = JSON.parse(read("tests/samples/db25075/local-storage.json"));
    for (let round = 0; round < 2; round++) {
      await visitor.page.evaluate((sample) => Object.assign(localStorage, sample), sample);
      await visitor.reload();
      assert.deepEqual(await oldKeys(visitor), []);
    }
    for (const [key, text] of Object.entries(sample).filter(([key]) => key.endsWith(".toml"))) {
      assert.equal(await visitor.stored(key.slice("cub3d:".length)), Buffer.from(text, "latin1").toString());
    }
    await visitor.reads("hard");
    await visitor.press("Enter");
    await visitor.isAt("play");
    await visitor.press("F5");
    await visitor.reads("Saved");
    assert.match(await visitor.stored("/.cub3d/quick-save.toml"), /The Ramparts[^]*\ncarry health/);
    assert.equal(await visitor.page.isVisible("#notice"), false);
    await visitor.pause();
    await visitor.hasProjects("my-map");
    await visitor.click("Open my-map");
    await visitor.hasText(`# caf\u00e9\n${KEYS}${ROOM}`);
    await visitor.page.selectOption("#maps", "my-map-unsaved.cub");
    await visitor.hasText(`# caf\u00e9\n${KEYS}${ROOM.replace("N", "E")}`);
  }));

test("a save of a map that an earlier page kept outside any project still loads", () =>
  site.visit("", async (visitor) => {
    await visitor.newMap(KEYS + ROOM);
    await visitor.startPlaying();
    await visitor.turnsRight();
    await visitor.press("F5");
    await visitor.reads("Saved");
    const save = (await visitor.stored("/.cub3d/quick-save.toml")).replace(/\/projects\/\w+/, "");
    const old = { "cub3d:/.cub3d/quick-save.toml": save, "cub3d:/my-map.cub": KEYS + ROOM };
    await site.visit("", async (returning) => {
      await returning.page.evaluate((old) => Object.assign(localStorage, old), old);
      await returning.reload();
      await returning.press("F9");
      await returning.reads("Loaded");
      await returning.pause();
      assert.equal((await returning.download()).bytes.toString(), KEYS + ROOM);
    });
  }));

test("version 1 of the database, the journal and the place opens", () =>
  site.visit("", async (visitor) => {
    await visitor.page.goto(new URL("icon.svg", visitor.page.url()).href);
    await visitor.page.evaluate(async ({ files, local }) => {
      Object.assign(localStorage, local);
      indexedDB.deleteDatabase("cub3d");
      const request = indexedDB.open("cub3d", 1);
      request.onupgradeneeded = () => {
        const [bytes, writers] = ["bytes", "writers"].map((name) => request.result.createObjectStore(name));
        for (const file of files) {
          bytes.put(Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0)), file.path);
          writers.put(file.writers, file.path);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }, JSON.parse(read("tests/samples/page-1.json")));
    await visitor.go("");
    await visitor.hasText(`# last\n${KEYS.replace("builtin:stone", "wall.png")}${ROOM}`);
    await visitor.sees(/^Refused/);
    await visitor.page.getByLabel("Rules").selectOption("normal");
    await visitor.sees(/^Valid$/);
    await visitor.hasProjects("my-map");
  }));

test("what the database did not get to before the tab closed is there the next day", () =>
  site.visit("", async (visitor) => {
    await visitor.newMap(KEYS + ROOM);
    for (const comment of ["# once\n", "# twice\n"]) {
      await visitor.isStored();
      await visitor.page.evaluate(() => (IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) })));
      await visitor.type(comment + KEYS + ROOM);
      await visitor.sees("Storing");
      await visitor.nextDay();
      await visitor.hasText(comment + KEYS + ROOM);
      assert.equal(await visitor.page.locator("#maps option").count(), 1);
    }
  }));

test("full storage is told beside the work for as long as it lasts, and nothing says Saved", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    const origin = new URL(page.url()).origin;
    const allow = async (quotaSize) => (await visitor.device()).send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
    await allow(1);
    await visitor.drop({ "a.cub": KEYS + ROOM, "noise.png": Buffer.concat([MAGENTA, randomBytes(3 << 20)]) });
    await visitor.sees("the browser's storage is full");
    await visitor.type(`${KEYS}${ROOM}\n`);
    assert.equal(await page.textContent("#status"), "Not stored");
    await visitor.startPlaying();
    for (let saves = 0; saves < 2; saves++) {
      await visitor.turnsRight();
      await visitor.press("F5");
      await visitor.reads("Not stored");
    }
    await visitor.pause();
    await visitor.toList();
    await visitor.sees("1 map, not stored");
    await allow(1 << 30);
    await visitor.click("Try again");
    await page.locator("#trouble").waitFor({ state: "hidden" });
    await visitor.nextDay();
    await visitor.click("Open a");
    await visitor.hasText(`${KEYS}${ROOM}\n`);
    assert.match(await visitor.stored("/.cub3d/quick-save.toml"), /turn-right/);
  }));

test("without any storage, work and play go on and say so, and the old release's keys stay", () => {
  const refuse = () => {
    localStorage.setItem("cub3d:/old.ber", "11111\n1PCE1\n11111\n");
    IDBFactory.prototype.open = Storage.prototype.setItem = () => {
      throw new DOMException("denied", "SecurityError");
    };
  };
  return site.visit("", async (visitor) => {
    await visitor.newMap(`${KEYS}111\n1N0\n111\n`);
    await visitor.sees("Not stored: the browser refuses");
    await visitor.sees("open-map");
    await visitor.hasProjects("my-map", "old");
    await visitor.click("Open my-map");
    await visitor.click("Play");
    await visitor.isAt("card");
    assert.deepEqual(await oldKeys(visitor), ["cub3d:/old.ber"]);
  }, { before: refuse });
});

test("lasting storage is asked for, and a refusal is told", () => {
  const refuse = () => (navigator.storage.persist = async () => !(window.hasAsked = true));
  return site.visit("", async (visitor) => {
    await visitor.newMap(KEYS + ROOM);
    assert.ok(await visitor.page.evaluate(() => window.hasAsked));
    await visitor.toList();
    await visitor.sees("has not promised to keep these");
  }, { before: refuse });
});
