// Loads the game, ties it to the document, and keeps it drawing.

import instantiate, { Gpu, Page } from "./cub3d.js";
import { download, element, messageOf, onClick } from "./dom.js";
import { listenToGamepads, readGamepads } from "./gamepads.js";
import { listenToKeys } from "./keyboard.js";
import { Modes } from "./modes.js";
import { Mouse } from "./mouse.js";
import { changeTheme, fadeFight, fadeMusic } from "./music.js";
import { say } from "./notice.js";
import { gpuCanvas, keepFitted, showPixels, showRenderer, stage, toggleFullScreen } from "./picture.js";
import { learnSound, playSound, wakeSound } from "./sound.js";
import { listenToTouch, showControlsFor } from "./touch.js";
import { copyText, followTyping, listenToTyping } from "./typist.js";

const hint = element("stage-hint", HTMLElement);

async function fetchWithProgress() {
  const response = await fetch("cub3d_bg.wasm");
  if (!response.ok || !response.body) {
    throw new Error(`its download failed (${response.status})`);
  }
  const progress = element("progress", HTMLProgressElement);
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, stream) {
      progress.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Page} page */
function followFocus(page) {
  const tell = () => {
    page.setActive(!document.hidden && document.hasFocus() && stage.contains(document.activeElement));
    page.storeSettings();
  };
  // The game itself may move the focus, and cannot be called until it has returned.
  const tellSoon = () => queueMicrotask(tell);
  stage.addEventListener("focusin", tell);
  stage.addEventListener("focusout", tellSoon);
  document.addEventListener("visibilitychange", tell);
  addEventListener("pagehide", tell);
  document.addEventListener("visibilitychange", () => document.hidden && page.keepPlace());
  addEventListener("pagehide", () => page.keepPlace());
}

/**
 * @param {Page} page
 * @param {Mouse} mouse
 * @param {Modes} modes
 */
function hintFor(page, mouse, modes) {
  if (modes.isViewOutdated()) {
    return "This map cannot be drawn yet";
  }
  const hasTouch = document.body.classList.contains("has-touch");
  if (page.screen === "card" && hasTouch) {
    return "Tap to play";
  }
  const isWaiting = mouse.isAwaited() || !stage.contains(document.activeElement);
  if (page.screen !== "play" || !isWaiting) {
    return "";
  }
  return hasTouch ? "Tap to look around" : "Click to play";
}

/**
 * Brings the document up to date with the game, touching only what has changed.
 * @param {Page} page
 * @param {string} hintText
 */
function reflect(page, hintText) {
  const data = document.body.dataset;
  if (data.screen !== page.screen || data.game !== page.game) {
    data.screen = page.screen;
    data.game = page.game;
    showControlsFor(page);
  }
  if (hint.textContent !== hintText) {
    hint.textContent = hintText;
  }
}

async function start() {
  const options = new URLSearchParams(location.search);
  const { memory } = await instantiate({ module_or_path: fetchWithProgress() });
  const gpu = options.get("renderer") === "cpu" ? undefined : await Gpu.open(gpuCanvas);

  /** @type {import("./cub3d.js").Host} */
  const host = {
    say: (text) => say(text),
    showRenderer,
    showPixels: (address, width, height) => showPixels(memory, address, width, height),
    learnSound,
    playSound,
    changeTheme,
    fadeFight,
    fadeMusic,
    download,
    copyText,
    toggleFullScreen,
    editorOpened: (path) => modes.editorOpened(path),
  };
  const page = new Page(host, options.get("level"), /Mac|iPad|iPhone/.test(navigator.userAgent));
  if (gpu) {
    page.useGpu(gpu);
  }
  const mouse = new Mouse(page);
  const modes = new Modes(page);
  keepFitted(page);
  followFocus(page);
  listenToKeys(page, mouse);
  listenToTyping(page);
  listenToTouch(page);
  listenToGamepads(page);
  for (const gesture of ["keydown", "pointerup"]) {
    stage.addEventListener(gesture, wakeSound);
  }
  onClick("full-screen", () => {
    toggleFullScreen();
    stage.focus();
  });
  element("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;
  stage.focus();
  modes.resume();

  const frame = () => {
    readGamepads(page);
    page.frame();
    mouse.releaseIfUnwanted();
    followTyping(page);
    reflect(page, hintFor(page, mouse, modes));
    requestAnimationFrame(frame);
  };
  frame();
  element("loading", HTMLElement).hidden = true;
}

addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) {
    say("The game has stopped, perhaps for want of memory. Reload the page; what was stored is safe.");
  }
});
start().catch((error) => say(`The game could not start: ${messageOf(error)}`));
