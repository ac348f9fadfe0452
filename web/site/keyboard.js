// Keys, while the picture has the focus.

import { stage } from "./picture.js";
import { isForTypist } from "./typist.js";

/** @typedef {import("./cub3d.js").Page} Page */

/** With Ctrl or Cmd, the game takes only these. The browser keeps the rest. */
const COMMAND_LETTERS = ["s", "z", "y", "f", "a", "x", "c", "v"];

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  if (event.code === "Tab") {
    return !document.pointerLockElement;
  }
  if (isForTypist(event, hasCommand(event))) {
    return true;
  }
  return hasCommand(event) && event.key.length === 1 && !COMMAND_LETTERS.includes(event.key.toLowerCase());
}

/** @param {KeyboardEvent} event */
function hasCommand(event) {
  // Windows reports AltGr as Ctrl with Alt.
  return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/**
 * Chromium tells the whole layout. Elsewhere each key is learnt when it is first pressed.
 * @param {Page} page
 */
async function learnLayout(page) {
  /** @type {Navigator & { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } }} */
  const browser = navigator;
  const layout = await browser.keyboard?.getLayoutMap().catch(() => undefined);
  layout?.forEach((legend, code) => page.learnKey(code, legend));
}

/**
 * @param {Page} page
 * @param {{ wasJustReleased(): boolean, follow(): void }} pointer
 */
export function listenToKeys(page, pointer) {
  void learnLayout(page);
  stage.addEventListener("keydown", (event) => {
    // The same Esc has paused the game already, by releasing the pointer.
    if (isForBrowser(event) || (event.code === "Escape" && pointer.wasJustReleased())) {
      return;
    }
    event.preventDefault();
    const text = [...event.key].length === 1 ? event.key : "";
    if (!event.shiftKey && !event.altKey) {
      page.learnKey(event.code, text);
    }
    page.pressKey(event.code, text, hasCommand(event), event.shiftKey, event.repeat);
    // A browser does not count Esc as a wish to be locked in.
    if (event.code !== "Escape") {
      pointer.follow();
    }
  });
  stage.addEventListener("keyup", (event) => {
    // Alt alone would open the browser's menu.
    event.preventDefault();
    page.releaseKey(event.code);
  });
}
