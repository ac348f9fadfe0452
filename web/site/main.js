// Loads the game, ties it to the document, and keeps it drawing.

import instantiate, { Page } from "./cub3d.js";
import { listenToControls } from "./controls.js";
import { download, element, messageOf } from "./dom.js";
import { listenToGamepads, readGamepads } from "./gamepads.js";
import { listenToKeys } from "./keyboard.js";
import { MatchSocket } from "./match.js";
import { migrate } from "./migration.js";
import { Modes } from "./modes.js";
import { Mouse } from "./mouse.js";
import { changeTheme, fadeFight, fadeMusic } from "./music.js";
import { dismiss, say } from "./notice.js";
import { keepFitted, showPixels, showRenderer, stage, toggleFullScreen } from "./picture.js";
import { Projects } from "./projects.js";
import { learnSound, playSound, wakeSound } from "./sound.js";
import { DATA_FOLDER, Store } from "./store.js";
import { listenToTouch, showControlsFor } from "./touch.js";
import { copyText, followTyping, listenToTyping } from "./typist.js";
import { openGpu } from "./webgpu.js";

/** In milliseconds. If WebGPU takes longer to prove itself, the CPU draws meanwhile. */
const GPU_PATIENCE = 3000;

const hint = element("stage-hint", HTMLElement);

/** For the tests, which measure its layout. @type {Page} */
export let page;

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
}

/**
 * A tab that is hidden may never be shown again.
 * @param {Page} page
 * @param {Store} store
 */
function keepOnLeaving(page, store) {
  const keep = () => {
    page.keepPlace();
    return store.secure();
  };
  document.addEventListener("visibilitychange", () => document.hidden && keep());
  addEventListener("pagehide", keep);
  addEventListener("beforeunload", (event) => {
    const isSafe = keep();
    if (!isSafe) {
      // The browser then asks before it leaves.
      event.preventDefault();
    }
  });
}

/**
 * @param {Page} page
 * @param {Store} store
 */
async function confirmSave(page, store) {
  await store.flush();
  const isRefused = store.statusOf(DATA_FOLDER) === "refused";
  page.say(isRefused ? "Not stored: this save lasts only until you leave the page" : "Saved");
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
  const isWaiting = mouse.isAwaited() || !stage.contains(document.activeElement);
  if (page.screen !== "play" || !isWaiting) {
    return "";
  }
  return page.isTouched ? "Tap to look around" : "Click to play";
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
    if (data.screen === "play" && data.mode === "play") {
      dismiss();
    }
  }
  document.body.classList.toggle("has-touch", page.isTouched);
  if (hint.textContent !== hintText) {
    hint.textContent = hintText;
  }
}

async function start() {
  const { memory } = await instantiate({ module_or_path: fetchWithProgress() });
  const store = new Store();
  const projects = new Projects(store);
  store.onOwnChanges = (paths) => projects.noteChanges(paths);
  await store.start();
  await migrate(store, projects);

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
    editorWanted: () => modes.openPlayed("edit"),
    levelStarted: (path, isBuiltIn) => modes.levelStarted(path, isBuiltIn),
    stepHistory: (steps) => modes.stepHistory(steps),
    fetchProjectOf: (path) => modes.fetchProjectOf(path),
    connect: (link, socketUrl) => socket.connect(link, socketUrl),
    send: (message) => socket.send(message),
    hangUp: () => socket.hangUp(),
    filesChanged: () => queueMicrotask(() => void store.flush()),
    confirmSave: () => queueMicrotask(() => void confirmSave(page, store)),
  };
  page = new Page(host, /Mac|iPad|iPhone/.test(navigator.userAgent));
  const socket = new MatchSocket(page);
  const mouse = new Mouse(page);
  const modes = new Modes(page, store, projects);
  keepFitted(page);
  followFocus(page);
  keepOnLeaving(page, store);
  listenToControls(page, modes, store);
  listenToKeys(page, mouse);
  listenToTyping(page);
  listenToTouch(page);
  listenToGamepads(page);
  for (const gesture of ["keydown", "pointerup"]) {
    stage.addEventListener(gesture, wakeSound);
  }
  await modes.arrive();
  const opening = openGpu().then((gpu) => gpu && page.useGpu(gpu));
  await Promise.race([opening, new Promise((resolve) => setTimeout(resolve, GPU_PATIENCE))]);

  const frame = () => {
    readGamepads(page);
    page.frame();
    mouse.releaseIfUnwanted();
    followTyping(page);
    socket.showLink();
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
