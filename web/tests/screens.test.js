// Text, targets and overlap on screens of every size, and playing and editing by touch.
// With SCREENSHOTS naming a folder, it also keeps a picture of each screen that it measures.

import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";

import { eventually, KEYS, launch, ROOM } from "./support.js";

const SCREENS = [
  [320, 568, "touch"],
  [375, 553, "touch"],
  [750, 300, "touch"],
  [844, 340, "touch"],
  [844, 390, "touch"],
  [768, 950, "touch"],
  [960, 540, "mouse"],
  [3840, 2160, "mouse"],
];
const MIN_TEXT = 11;
const MIN_TARGET = 44;
/** It has every gauge, and a key, within a step. */
const ARMED = `${KEYS}TITLE Armed\nTILE a item armour\nTILE g enemy guard\nTILE k item key-gold\nTILE X exit\n` +
  "1111111111\n1Eak000X11\n1111111111\n1g11111111\n1111111111\n";

let site;
before(async () => (site = await launch()));
after(() => site.close());

const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });
const shared = (a, b, start, length) => Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]);
const overlap = (a, b) => shared(a, b, "x", "width") > 1 && shared(a, b, "y", "height") > 1;

/** The document's own controls, and the least size of its text. */
function measureDocument() {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const shown = [...root.querySelectorAll("*")].filter((it) => it.checkVisibility({ opacityProperty: true }));
  const controls = shown.filter((it) => it.matches("button, select, input, textarea, #stick"));
  const boxed = (it) => ({
    ...it.getBoundingClientRect().toJSON(),
    name: it.ariaLabel || it.textContent.slice(0, 20) || it.id,
    isInPlay: it.closest("#touch") !== null,
    scrolls: it.closest("#projects, #checker") !== null,
  });
  const sizes = shown.map((it) => parseFloat(getComputedStyle(it).fontSize));
  return { controls: controls.map(boxed), leastText: Math.min(...sizes) };
}

async function assertFits(visitor, what, isTouch) {
  const { page } = visitor;
  const { width, height } = page.viewportSize();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${width}x${height}-${what}.png`) });
  }
  const { controls, leastText } = await page.evaluate(measureDocument);
  const drawn = (await page.isVisible("#picture")) ? await visitor.layout() : { letters: [], panels: [], targets: [] };
  const faults = [];
  const fault = (kind, ...boxes) => faults.push(`${kind}: ${JSON.stringify(boxes)}`);
  if (leastText < MIN_TEXT) fault("small text", leastText);
  for (const [index, control] of controls.entries()) {
    if (control.left < 0 || control.right > width + 0.5 || (control.bottom > height + 0.5 && !control.scrolls)) fault("outside", control);
    if (isTouch && Math.min(control.width, control.height) < MIN_TARGET - 0.1) fault("small target", control);
    const below = [...controls.slice(0, index), ...(control.isInPlay ? [...drawn.panels, ...drawn.letters] : [])];
    below.filter((other) => overlap(control, other)).forEach((other) => fault("overlap", control, other));
  }
  drawn.letters.filter((letter) => letter.size < MIN_TEXT).forEach((letter) => fault("small letter", letter));
  // A card's rows that are cut off at its two edges come into view by scrolling.
  const targets = drawn.targets.filter((target) => target.height > 0);
  const edges = [Math.min(...targets.map((it) => it.y)), Math.max(...targets.map((it) => it.y + it.height))];
  for (const target of isTouch ? targets : []) {
    const isCut = edges.includes(target.y) || edges.includes(target.y + target.height);
    if (target.width < MIN_TARGET || (target.height < MIN_TARGET && !isCut)) fault("small target", target);
  }
  assert.deepEqual(faults, [], what);
}

/** Moves fingers, each from one place to another. */
async function swipe(visitor, ...ways) {
  const device = await visitor.device();
  const at = (share) => ways.map(([[x0, y0], [x1, y1]], id) => ({ x: x0 + (x1 - x0) * share, y: y0 + (y1 - y0) * share, id }));
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1]) await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Scrolls to it first, if need be. A second tap at once would count as part of a double one. */
async function choose(visitor, name, isTouch = true) {
  const { page } = visitor;
  await visitor.middleOf(name);
  await eventually(`${name} is in view`, async () => {
    const { height, y: top } = (await visitor.layout()).targets.find((it) => it.name.startsWith(name));
    const picture = await page.locator("#picture").boundingBox();
    const [x, y] = [picture.x + picture.width / 2, picture.y + picture.height / 2];
    const way = top > y ? 40 : -40;
    if (height < 20) await (isTouch ? swipe(visitor, [[x, y + way], [x, y - way]]) : visitor.press("ArrowDown"));
    return height >= 20;
  });
  await page.waitForTimeout(750);
  await (isTouch ? page.touchscreen.tap(...(await visitor.middleOf(name))) : page.mouse.click(...(await visitor.middleOf(name))));
}

async function pushStick(visitor, until) {
  await visitor.page.locator("#stick").waitFor();
  const stick = await visitor.page.locator("#stick").boundingBox();
  const device = await visitor.device();
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: stick.x + stick.width / 2, y: stick.y + 9 }] });
  await until();
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

const tapButton = (visitor, name) => visitor.page.getByRole("button", { name, exact: true }).tap();

for (const [width, height, device] of SCREENS) {
  const isTouch = device === "touch";
  test(`all fits ${width}x${height}, by ${device}`, () =>
    site.visit("", async (visitor) => {
      const fits = (what) => assertFits(visitor, what, isTouch);
      const press = (name) => (isTouch ? tapButton(visitor, name) : visitor.click(name));
      await fits("title");
      await choose(visitor, "New game", isTouch);
      await visitor.isAt("card");
      await fits("briefing");
      await (isTouch ? choose(visitor, "Play") : visitor.press("Enter"));
      await visitor.isAt("play");
      await fits("play");
      await (isTouch ? press("Menu") : visitor.pause());
      await choose(visitor, "Settings", isTouch);
      await visitor.reads("Sensitivity");
      await fits("settings");

      await press("Edit");
      await press("Open 01.cub");
      await visitor.isAt("editor");
      await fits("editor");
      if ((await visitor.layout()).targets.some((target) => target.name === "tools")) {
        for (const tab of ["tools", "inspect", "view"]) {
          await choose(visitor, tab);
          await fits(`editor-${tab}`);
        }
      }
      await visitor.newMap(ARMED);
      await visitor.sees(/^Valid/);
      await fits("check");
      await visitor.toList();
      await fits("list");
      await press("Remove my-map");
      await visitor.sees("for good");
      await fits("dialog");
      await press("Cancel");
      if (isTouch) {
        await press("Open my-map");
        await press("Play");
        await choose(visitor, "Play");
        await pushStick(visitor, () => visitor.reads("gold key"));
        await fits("gauges");
        await pushStick(visitor, () => visitor.isAt("card"));
        await fits("result");
        for (const level of ["classic/1-garden", "celeste/1-foothills"]) {
          await visitor.go(`?level=${level}`);
          await choose(visitor, "Play");
          await visitor.isAt("play");
          await fits(path.dirname(level));
        }
      }
    }, isTouch ? phone(width, height) : { viewport: { width, height } }));
}

test("a finger reaches every weapon, runs, lowers a setting, and does not fire the result away", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    await visitor.newMap(ARMED);
    await tapButton(visitor, "Play");
    await visitor.reads("Stick walk");
    await choose(visitor, "Play");
    await visitor.isAt("play");
    const device = await visitor.device();
    for (const name of ["Run", "Fist", "Pistol", "Shotgun", "Crossbow", "Launcher"]) {
      const box = await page.getByRole("button", { name, exact: true }).boundingBox();
      await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: box.x + 22, y: box.y + 22 }] });
      await page.waitForTimeout(200);
      await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await tapButton(visitor, "Menu");
    await choose(visitor, "Quick save");
    const save = await visitor.hasStored("/.cub3d/quick-save.toml", /sprint/);
    assert.deepEqual([...new Set(save.match(/weapon\d/g))], ["weapon1", "weapon2", "weapon3", "weapon4", "weapon5"]);
    await choose(visitor, "Settings");
    await choose(visitor, "Sensitivity -1");
    await visitor.reads("Sensitivity 0.9");
    await choose(visitor, "Back");
    await choose(visitor, "Resume");

    const fire = await page.getByRole("button", { name: "Fire" }).boundingBox();
    await pushStick(visitor, () => visitor.isAt("card"));
    await page.touchscreen.tap(fire.x + 30, fire.y + 30);
    await visitor.reads("You win");
    await choose(visitor, "Again");
    await visitor.isAt("play");
  }, phone(750, 300)));

test("fingers draw, zoom without drawing, and bring up the keyboard", () =>
  site.visit("", async (visitor) => {
    const { page } = visitor;
    await visitor.newMap(KEYS + ROOM);
    await tapButton(visitor, "Edit");
    await visitor.isAt("editor");
    const { x, y, width, height } = await page.locator("#picture").boundingBox();
    const at = (right, down = 0) => [x + width / 2 + right, y + height / 4 + down];
    const before = await visitor.picture();
    await swipe(visitor, [at(-20), at(-60)], [at(20), at(60)]);
    await visitor.differsFrom(before, 0.05);
    assert.equal((await visitor.download()).bytes.toString(), KEYS + ROOM);
    await swipe(visitor, [at(-100, -40), at(100, -40)]);
    assert.notEqual((await visitor.download()).bytes.toString(), KEYS + ROOM);
    await tapButton(visitor, "Undo");
    await page.locator("#redo:enabled").waitFor();
    assert.equal((await visitor.download()).bytes.toString(), KEYS + ROOM);

    await page.evaluate(() => addEventListener("pointerup", () => (window.focusOnLift = document.activeElement.id)));
    await choose(visitor, "inspect");
    await choose(visitor, "map");
    const list = await visitor.middleOf("NO");
    const below = [list[0], list[1] + 50];
    await swipe(visitor, [below, [list[0], list[1] - 110]]);
    await choose(visitor, "F:");
    await choose(visitor, "colours");
    await assertFits(visitor, "colours", true);
    await choose(visitor, "type it");
    assert.equal(await page.evaluate(() => window.focusOnLift), "typist");
  }, phone(375, 667)));
