// Playing and checking, with WebGPU and without.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, KEYS, ROOM, withEachRenderer } from "./support.js";

const isGrass = (red, green, blue) => green > red + 10 && green > blue + 20;
const turns = (save) => save.match(/.*turn-right.*/g);

withEachRenderer((visit, webgpu) => {
  test("a level draws and turns, and Esc pauses and lets the pointer go", () =>
    visit("?level=01", async (visitor) => {
      const isLocked = () => visitor.page.evaluate(() => document.pointerLockElement !== null);
      await visitor.reads("Click, F attack");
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
    }));

  test("a pasted map gets its own fault first, and its rules last", () =>
    visit("", async (visitor) => {
      const { page } = visitor;
      const keys = KEYS.replace(/builtin:(\w+)/g, "./textures/$1.xpm");
      await visitor.newMap(`${keys}111\n1N0\n111\n`);
      await visitor.sees("drop the folder that holds textures/");
      assert.doesNotMatch(await page.textContent("#findings"), /`|--|directory/);
      await page.locator("#findings button").first().filter({ hasText: /Line 9.*open-map/ }).click();
      const selected = await page.$eval("#text", (text) => [text.selectionStart, text.selectionEnd]);
      assert.deepEqual(selected, [keys.length + 6, keys.length + 7]);

      await visitor.newMap(KEYS + ROOM);
      await visitor.sees(/^Valid$/);
      await page.getByLabel("Rules").selectOption("subject");
      for (const comeBack of ["reload", "nextDay"]) {
        await visitor.sees(/^Refused/);
        await visitor[comeBack]();
        await visitor.hasText(KEYS + ROOM);
      }
      await visitor.sees(/^Refused/);
    }));

  test("a save survives a reload", () =>
    visit("?level=lesson/room", async (visitor) => {
      const SAVE = "/.cub3d/quick-save.toml";
      await visitor.press("Enter");
      await visitor.isAt("play");
      await visitor.turnsRight();
      await visitor.press("F5");
      await visitor.reads("Saved");
      const saved = await visitor.stored(SAVE);
      assert.match(saved, /^version = 2\n[^]*turn-right/);

      await visitor.reload();
      await visitor.press("F9");
      await visitor.isAt("play");
      await visitor.press("F5");
      await visitor.reads("Saved");
      assert.deepEqual(turns(await visitor.stored(SAVE)), turns(saved));
      assert.equal(await visitor.page.isVisible("#notice"), false);
    }));

  test("a running level survives each mode and a closed tab, twice", () =>
    visit("?level=lesson/room", async (visitor) => {
      await visitor.press("Enter");
      for (const count of [1, 2]) {
        await visitor.isAt("play");
        await visitor.turnsRight();
        await visitor.pause();
        await visitor.toList();
        await visitor.click("Open room.cub");
        await visitor.sees(/^Valid$/);
        await visitor.click("Edit");
        await visitor.isAt("editor");
        await visitor.click("Play");
        await visitor.reads("Paused");
        await visitor.press("Enter");
        await visitor.turnsRight();
        await visitor.nextDay();
        await visitor.reads("Unfinished level");
        assert.equal(turns(await visitor.stored("/.cub3d/autosave-1.toml")).length, 2 * count);
        await visitor.press("Enter");
      }
      await visitor.isAt("play");
      await visitor.pause();
      await visitor.hasProjects();
    }));

  if (!webgpu) return;

  test("the CPU takes over from a lost device", () => {
    const keepDevice = () => {
      const request = GPUAdapter.prototype.requestDevice;
      GPUAdapter.prototype.requestDevice = async function (...args) {
        return (window.device = await request.apply(this, args));
      };
    };
    return visit("?level=lesson/room", async (visitor) => {
      await visitor.page.evaluate(() => window.device.destroy());
      await visitor.press("Enter");
      await visitor.sees("CPU renderer");
      await visitor.shows(0.05, (red, green) => red > green + 40);
    }, { before: keepDevice });
  });

  test("WebGPU that draws nothing, with no error, is not trusted", () => {
    const drawNothing = () => (GPURenderPassEncoder.prototype.draw = () => {});
    return visit("?level=lesson/room", async (visitor) => {
      await visitor.sees("of a trial frame wrongly");
      await visitor.press("Enter");
      await visitor.shows(0.05, (red, green) => red > green + 40);
    }, { before: drawNothing, renderer: "CPU renderer" });
  });

  test("a browser that knows fewer limits and takes no overrides has WebGPU, and gets its textures back", () => {
    const beOlder = () => {
      const unknown = /InVertexStage|InFragmentStage/;
      Object.keys(GPUSupportedLimits.prototype).forEach((name) => unknown.test(name) && delete GPUSupportedLimits.prototype[name]);
      const wrap = (owner, name, watch) => {
        const original = owner.prototype[name];
        owner.prototype[name] = function (descriptor) {
          watch(descriptor);
          return original.call(this, descriptor);
        };
      };
      const refuse = (isWrong, what) => isWrong && console.error(what);
      wrap(GPUAdapter, "requestDevice", ({ requiredLimits }) => refuse(unknown.test(Object.keys(requiredLimits)), "a limit"));
      wrap(GPUDevice, "createShaderModule", ({ code }) => refuse(/^override/m.test(code), "an override"));
      // As on Android.
      GPU.prototype.getPreferredCanvasFormat = () => "rgba8unorm";
      wrap(GPUCanvasContext, "configure", ({ format }) => refuse(format === "bgra8unorm", format));
      window.textures = 0;
      wrap(GPUDevice, "createTexture", () => window.textures++);
      wrap(GPUTexture, "destroy", () => window.textures--);
    };
    return visit("?level=lesson/room", async (visitor) => {
      await visitor.newMap(KEYS + ROOM);
      for (const shade of [40, 120, 200, 250]) {
        await visitor.type(KEYS.replace("40,50,60", `${shade},0,0`) + ROOM);
        await visitor.shows(0.02, (red, green, blue) => Math.abs(red - shade) < 40 && green + blue < 20);
      }
      const live = await visitor.page.evaluate(() => window.textures);
      assert.ok(live > 0 && live <= 8, `${live} textures`);
    }, { before: beOlder });
  });
});
