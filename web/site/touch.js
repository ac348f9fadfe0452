// Touch. In play it stands in for a gamepad, and a drag looks around. Elsewhere a finger is a mouse.

import { element } from "./dom.js";
import { pointAt } from "./mouse.js";
import { stage } from "./picture.js";

/** @typedef {import("./cub3d.js").Page} Page */

/** A thumb has less room than a mouse. */
const COUNTS_A_POINT = 3.5;
const LEFT_BUTTON = 0;

const stick = element("stick", HTMLElement);
const knob = element("knob", HTMLElement);
const controls = [stick, ...element("touch", HTMLElement).querySelectorAll("button")];

/** @param {Page} page */
export function showControlsFor(page) {
  const wanted = page.screen === "play" ? page.game : page.screen;
  for (const control of controls) {
    control.hidden = !control.dataset.for?.includes(wanted);
  }
}

/** @param {Page} page */
export function listenToTouch(page) {
  document.body.classList.toggle("has-touch", matchMedia("(pointer: coarse)").matches);
  /** What each finger does when it moves, and when it lifts. @type {Map<number, Finger>} */
  const fingers = new Map();
  stage.addEventListener("pointerdown", (event) => {
    document.body.classList.toggle("has-touch", event.pointerType !== "mouse");
    if (event.pointerType !== "mouse") {
      // Or mouse events would follow.
      event.preventDefault();
      stage.focus();
      fingers.set(event.pointerId, fingerFor(page, event));
    }
  });
  addEventListener("pointermove", (event) => fingers.get(event.pointerId)?.move(event));
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(ending, (event) => {
      fingers.get(event.pointerId)?.lift();
      fingers.delete(event.pointerId);
    });
  }
}

/** @typedef {{ move(event: PointerEvent): void, lift(): void }} Finger */

/**
 * @param {Page} page
 * @param {PointerEvent} down
 * @returns {Finger}
 */
function fingerFor(page, down) {
  if (page.screen !== "play" && !(down.target instanceof HTMLButtonElement)) {
    pointAt(page, down);
    page.pressButton(LEFT_BUTTON);
    return { move: (event) => pointAt(page, event), lift: () => page.releaseButton(LEFT_BUTTON) };
  }
  if (down.target === stick) {
    pushStick(page, down);
    return { move: (event) => pushStick(page, event), lift: () => setStick(page, 0, 0) };
  }
  // A thumb on a button can still aim.
  const move = lookingFrom(page, down);
  if (!(down.target instanceof HTMLButtonElement)) {
    return { move, lift: () => {} };
  }
  const number = Number(down.target.dataset.pad);
  page.setPadButton(number, 1);
  return { move, lift: () => page.setPadButton(number, 0) };
}

/**
 * @param {Page} page
 * @param {PointerEvent} down
 */
function lookingFrom(page, down) {
  let last = down;
  return (/** @type {PointerEvent} */ event) => {
    if (page.wantsPointer) {
      page.look((event.clientX - last.clientX) * COUNTS_A_POINT, (event.clientY - last.clientY) * COUNTS_A_POINT);
    }
    last = event;
  };
}

/**
 * @param {Page} page
 * @param {PointerEvent} event
 */
function pushStick(page, event) {
  const { left, top, width } = stick.getBoundingClientRect();
  const reach = width / 3;
  const x = (event.clientX - left - width / 2) / reach;
  const y = (event.clientY - top - width / 2) / reach;
  const length = Math.max(Math.hypot(x, y), 1);
  setStick(page, x / length, y / length);
}

/**
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 */
function setStick(page, x, y) {
  page.setPadAxis(0, x);
  page.setPadAxis(1, y);
  knob.style.translate = `${x * 70}% ${y * 70}%`;
}
