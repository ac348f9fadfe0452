// A map maker's and a student's jobs, each done twice, with WebGPU and without.

import assert from "node:assert/strict";
import { test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { CYAN, eventually, isCyan, isMagenta, KEYS, MAGENTA, ROOM, withEachRenderer } from "./support.js";

const WALLED = KEYS.replace(/builtin:\w+/g, "./textures/wall.png") + ROOM;
const TURNED = KEYS + ROOM.replace("N", "E");
const namesIn = ({ bytes }) => Object.keys(unzipSync(bytes));

async function share(visitor, words) {
  await visitor.click("Share");
  await visitor.sees(words);
  return visitor.page.getByLabel("The link").inputValue();
}

withEachRenderer((visit) => {
  test("two maps keep different images of one name, also the next day", () =>
    visit("", async (visitor) => {
      for (const [image, isShown] of [[MAGENTA, isMagenta], [CYAN, isCyan]]) {
        await visitor.newMap(WALLED);
        await visitor.sees(/^Refused/);
        await share(visitor, "It lacks textures/wall.png");
        assert.match((await visitor.download()).name, /^my-map(-2)?\.cub$/);
        await visitor.sees("is downloaded. It lacks textures/wall.png");
        await visitor.click("Edit");
        await visitor.isAt("editor");
        await visitor.drop({ "wall.png": image });
        await visitor.shows(0.01, isShown);
        await visitor.isStored();
      }
      await visitor.nextDay();
      await visitor.isAt("editor");
      await visitor.shows(0.01, isCyan);
      await visitor.hasProjects("my-map", "my-map-2");
      await visitor.click("Open my-map");
      await visitor.sees(/^Valid$/);
      await visitor.shows(0.3, isMagenta);
      await visitor.click("Share");
      await visitor.sees("own images");
      const pack = await visitor.download("Download it");
      assert.deepEqual([pack.name, namesIn(pack)], ["my-map.cub.zip", ["textures/wall.png", "my-map.cub"]]);
    }));

  test("every mode has the one text, and undo leads back across them", () =>
    visit("", async (visitor) => {
      await visitor.newMap(KEYS + ROOM);
      for (const facing of ["E", "S"]) {
        const text = KEYS + ROOM.replace("N", facing);
        await visitor.click("Edit");
        await visitor.isAt("editor");
        await visitor.press("r");
        assert.equal((await visitor.download()).bytes.toString(), text);
        await visitor.click("Play");
        await visitor.isAt("card");
        assert.equal((await visitor.download()).bytes.toString(), text);
        await visitor.click("Check");
        await visitor.hasText(text);
      }
      await visitor.click("Undo");
      await visitor.hasText(TURNED);
      await visitor.click("Edit");
      await visitor.isAt("editor");
      await visitor.press("Control+z");
      assert.equal((await visitor.download()).bytes.toString(), KEYS + ROOM);
      await visitor.click("Redo");
      await visitor.reload();
      await visitor.isAt("editor");
      await visitor.page.goBack();
      await visitor.hasText(TURNED);
    }));

  test("a repository is judged on its own images, and dropping it again asks", () =>
    visit("", async (visitor) => {
      const { page } = visitor;
      const repository = { "cub3D/main.c": "int main;", "cub3D/maps/a-broken.cub": KEYS, "cub3D/maps/room.cub": WALLED };
      await visitor.drop({ ...repository, "cub3D/textures/wall.png": MAGENTA });
      await visitor.sees(/^Valid$/);
      await visitor.shows(0.3, isMagenta);
      assert.deepEqual(await page.locator("#maps option").allTextContents(), ["a-broken.cub", "room.cub"]);
      await visitor.drop({ "other.zip": zipSync({ "cub3D/maps/room.cub": Buffer.from(WALLED) }) });
      await visitor.sees(/^Refused/);
      await visitor.click("Edit");
      await visitor.reads("does not exist");
      await visitor.drop({ "textures/wall.png": CYAN });
      await visitor.reads("No findings");

      await visitor.drop(repository);
      await visitor.sees("Updating it removes cub3D/textures/wall.png");
      await visitor.click("Keep both");
      await visitor.hasProjects("cub3D", "cub3D-2", "other");
      await visitor.click("Open cub3D");
      await visitor.sees(/^Valid$/);
      await visitor.type(`${WALLED}\n`);
      await visitor.drop(repository);
      await visitor.sees("Updating it replaces cub3D/maps/room.cub");
      await visitor.click("Update it");
      await visitor.sees(/^Refused/);
      await visitor.hasText(WALLED);
      await visitor.click("Undo");
      await visitor.hasText(`${WALLED}\n`);
    }));

  test("a pasted map gets its images from whichever folder is dropped, and no name is bent for it", () =>
    visit("", async (visitor) => {
      for (const [written, files, verdict] of [
        ["./textures/w.png", { "cub3D/textures/w.png": CYAN }, /^Valid$/],
        ["./assets/textures/w.png", { "textures/w.png": CYAN }, /^Valid$/],
        ["../textures/w.png", { "textures/w.png": CYAN }, /^Valid$/],
        ["./textures/w.png", { "cub3D/textures/w.png": CYAN, "cub3D/maps/a.cub": KEYS + ROOM }, /^Valid$/],
        ["./W.png", { "w.png": CYAN }, /^Valid, with 4 warnings/],
      ]) {
        const map = KEYS.replace(/builtin:\w+/g, written) + ROOM;
        await visitor.newMap(map);
        await visitor.sees(/^Refused/);
        await visitor.drop(files);
        if (Object.keys(files).length > 1) await visitor.click("Add its images");
        await visitor.sees(verdict);
        await visitor.hasText(map);
      }
    }));

  test("two repositories of one text are two projects, each with its own place and its own images on offer", () =>
    visit("", async (visitor) => {
      const of = (name, image) => ({ [`${name}/maps/ok/a.cub`]: WALLED, [`${name}/textures/wall.png`]: image });
      await visitor.drop({ ...of("alice", MAGENTA), ...of("bob", CYAN) });
      await visitor.sees(/^Valid$/);
      for (const [name, isShown] of [["alice", isMagenta], ["bob", isCyan]]) {
        await visitor.hasProjects("alice", "bob");
        await visitor.click(`Open ${name}`);
        await visitor.click("Edit");
        await visitor.page.mouse.click(...(await visitor.middleOf("NO")));
        await visitor.middleOf("../../textures/wall.png");
        await visitor.click("Play");
        await visitor.reads("Enter plays");
        await visitor.press("Enter");
        await visitor.page.keyboard.press("w", { delay: 500 });
        await visitor.shows(0.2, isShown);
        await visitor.pause();
      }
      await visitor.toList();
      await visitor.hasStored("/.cub3d/autosave-2.toml", /bob/);
      await visitor.click("Remove alice");
      await visitor.click("Remove");
      await eventually("its save is gone", async () => !(await visitor.stored("/.cub3d/autosave-1.toml")));
      assert.ok(await visitor.stored("/.cub3d/autosave-2.toml"));
    }));

  test("a link opens its own map each time, and becomes a project only when it is changed", async () => {
    const map = `# caf\u00e9\n${KEYS.replace("40,50,60", "255,0,255")}${ROOM}`;
    const link = await visit("", async (visitor) => {
      await visitor.newMap(map);
      return share(visitor, "holds the whole map");
    });
    await visit(link, async (visitor) => {
      await visitor.isAt("card");
      await visitor.shows(0.01, isMagenta);
      await visitor.reload();
      assert.equal((await visitor.download()).bytes.toString(), map);
      await visitor.hasProjects();
      for (const comment of ["# mine\n", "# mine again\n"]) {
        await visitor.go(link);
        await visitor.page.locator('body[data-mode="play"]').waitFor();
        await visitor.click("Check");
        await visitor.hasText(map);
        await visitor.type(comment + map);
        await visitor.reload();
        await visitor.hasText(comment + map);
        assert.equal(new URL(visitor.page.url()).hash, "");
      }
      await visitor.hasProjects("my-map", "my-map-2");
      await visitor.click("Original my-map");
      await visitor.hasText(map);
    });
  });

  test("two tabs follow each other, and keep both texts and both saves when they cannot", () => {
    const mayBeDeaf = () => {
      const post = BroadcastChannel.prototype.postMessage;
      BroadcastChannel.prototype.postMessage = function (message) {
        if (!window.isMute) post.call(this, message);
      };
    };
    return visit("", async (first) => {
      await first.newMap(KEYS + ROOM);
      await first.isStored();
      const second = await first.tab();
      await second.click("Edit");
      await second.isAt("editor");
      await second.press("r");
      await first.hasText(TURNED);

      for (const tab of [first, second]) await tab.page.evaluate(() => (window.isMute = true));
      await first.type(`# first\n${TURNED}`);
      await first.isStored();
      await second.press("r");
      await second.sees("Its version is kept as my-map-2.cub");
      await second.click("Check");
      await second.hasText(KEYS + ROOM.replace("N", "S"));
      await second.page.selectOption("#maps", "my-map-2.cub");
      await second.hasText(`# first\n${TURNED}`);

      for (const tab of [first, second]) {
        await tab.page.bringToFront();
        await tab.click("Play");
        await tab.isAt("card");
        await tab.press("Enter");
        await tab.turnsRight();
        await tab.pause();
      }
      for (const tab of [first, second]) await tab.toList();
      for (const number of [1, 2]) await first.hasStored(`/.cub3d/autosave-${number}.toml`, /turn-right/);
    }, { before: mayBeDeaf });
  });

  test("projects are renamed, duplicated, downloaded and removed, and a friend's map stays apart", () =>
    visit("", async (visitor) => {
      await visitor.click("Edit");
      await visitor.sees("New .cub map");
      await visitor.newMap(KEYS + ROOM);
      await visitor.drop({ "my-map.cub": WALLED.replace("NO ./textures/wall.png", "NO north"), "wall.png": CYAN, north: MAGENTA });
      await visitor.hasText(WALLED.replace("NO ./textures/wall.png", "NO north"));
      await visitor.sees(/^Valid$/);
      await visitor.hasProjects("my-map", "my-map-2");
      await visitor.click("Rename my-map");
      await visitor.page.getByLabel("Name", { exact: true }).fill("<b>maze");
      await visitor.press("Enter");
      await visitor.click("Duplicate my-map-2");
      await visitor.click("Remove my-map-2");
      await visitor.click("Remove");
      await eventually("it is gone", async () => !(await visitor.page.getByLabel("Open my-map-2", { exact: true }).count()));
      await visitor.nextDay();
      await visitor.hasProjects("<b>maze", "my-map-2-2");
      assert.deepEqual(await visitor.download("Download <b>maze"), { name: "-b-maze.cub", bytes: Buffer.from(KEYS + ROOM) });
      assert.deepEqual(namesIn(await visitor.download("Download my-map-2-2")), ["my-map.cub", "north", "textures/wall.png"]);
    }));
});
