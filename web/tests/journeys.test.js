// What a visitor does, with WebGPU and without.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { eventually, KEYS, launch, plainPng, ROOM } from "./support.js";

const isMagenta = (red, green, blue) => red > 120 && blue > 120 && green < 40;
const isGrass = (red, green, blue) => green > red + 10 && green > blue + 20;

for (const [renderer, webgpu] of [["CPU renderer", false], ["WebGPU", true]]) {
  describe(renderer, () => {
    let site;
    before(async () => (site = await launch({ webgpu })));
    after(() => site.close());

    test("a level draws and turns, and Esc pauses and lets the pointer go", () =>
      site.visit("?level=01", async (visitor) => {
        const isLocked = () => visitor.page.evaluate(() => document.pointerLockElement !== null);
        await visitor.sees(renderer);
        await visitor.press("Enter");
        await visitor.isAt("play");
        await eventually("the pointer is locked", isLocked);
        await visitor.shows(0.03, isGrass);
        const ahead = await visitor.picture();
        await visitor.page.mouse.move(100, 200);
        await visitor.page.mouse.move(700, 200, { steps: 4 });
        await visitor.differsFrom(ahead, 0.4);
        await visitor.press("Escape");
        await visitor.isAt("menu");
        await eventually("the pointer is free", async () => !(await isLocked()));
        assert.equal(await visitor.page.textContent("#renderer"), renderer);
      }));

    test("a pasted map gets its finding, which leads to its line", () =>
      site.visit("", async (visitor) => {
        await visitor.type(`${KEYS}111\n1N0\n111\n`);
        await visitor.page.getByRole("button", { name: /Line 9.*open-map/ }).click();
        const selected = await visitor.page.$eval("#text", (text) => [text.selectionStart, text.selectionEnd]);
        assert.deepEqual(selected, [KEYS.length + 6, KEYS.length + 7]);
        await visitor.page.getByLabel("Rules").selectOption("lenient");
        await visitor.sees("Valid, with 1 warning");
      }));

    test("a dropped zip shows its textures, and is handed on as a zip", () =>
      site.visit("", async (visitor) => {
        const keys = KEYS.replace(/builtin:\w+/g, "./textures/wall.png");
        const wall = plainPng([255, 0, 255]);
        const zip = zipSync({
          "repo/main.c": Buffer.from("int main;"),
          "repo/maps/a-broken.cub": Buffer.from(keys),
          "repo/maps/room.cub": Buffer.from(keys + ROOM),
          "repo/textures/wall.png": wall,
        });
        await visitor.drop({ "repo.zip": zip });
        await visitor.sees(/^Valid$/);
        await visitor.shows(0.3, isMagenta);
        await visitor.click("Share");
        await visitor.sees("own images");
        const { name, bytes } = await visitor.download("Download it");
        assert.equal(name, "room.cub.zip");
        assert.deepEqual(Object.keys(unzipSync(bytes)), ["textures/wall.png", "room.cub"]);
      }));

    test("a link opens in a fresh profile", async () => {
      const map = `# caf\u00e9\n${KEYS.replace("40,50,60", "255,0,255")}${ROOM}`;
      const link = await site.visit("", async (visitor) => {
        await visitor.type(map);
        await visitor.click("Share");
        await visitor.sees("holds the whole map");
        return visitor.page.getByLabel("The link").inputValue();
      });
      await site.visit(link, async (visitor) => {
        await visitor.isAt("card");
        await visitor.shows(0.01, isMagenta);
        assert.equal((await visitor.download()).bytes.toString(), map);
      });
    });

    test("a save survives a reload", () =>
      site.visit("?level=lesson/room", async (visitor) => {
        const SAVE = "/.cub3d/quick-save.toml";
        await visitor.press("Enter");
        await visitor.isAt("play");
        await visitor.turnsRight();
        await visitor.press("F5");
        const saved = await visitor.stored(SAVE);
        assert.match(saved, /^version = 2\n[^]*turn-right/);

        await visitor.reload();
        await visitor.press("F9");
        await visitor.isAt("play");
        await visitor.press("F5");
        const turns = (save) => save.match(/.*turn-right.*/g);
        assert.deepEqual(turns(await visitor.stored(SAVE)), turns(saved));
        assert.equal(await visitor.page.isVisible("#notice"), false);
      }));

    if (webgpu) {
      const keepDevice = () => {
        const request = GPUAdapter.prototype.requestDevice;
        GPUAdapter.prototype.requestDevice = async function (...args) {
          return (window.device = await request.apply(this, args));
        };
      };
      test("the CPU takes over from a lost device", () =>
        site.visit("?level=lesson/room", async (visitor) => {
          await visitor.sees("WebGPU");
          await visitor.page.evaluate(() => window.device.destroy());
          await visitor.press("Enter");
          await visitor.sees("CPU renderer");
          await visitor.shows(0.05, (red, green) => red > green + 40);
        }, { before: keepDevice }));
    }
  });
}
