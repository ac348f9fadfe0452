// Touch. In play the controls stand in for a gamepad, and a drag looks around. Elsewhere a tap is a
// click, a drag scrolls or draws, and two fingers move the editor's grid.

import { element } from "./dom.js";
import { pixelOf, pointAt } from "./mouse.js";
import { pixelsAPoint, stage } from "./picture.js";
import { followTyping } from "./typist.js";

/** @typedef {import("./cub3d.js").Page} Page */
/** @typedef {{ move(event: PointerEvent): void, lift(isCancelled: boolean): void }} Finger */

/** A thumb has less room than a mouse. */
const COUNTS_A_POINT = 3.5;
/** In points. A finger that moves less has tapped. */
const TAP_SLOP = 8;
/** The wheel's pixels that zoom as much as spreading two fingers to e times their distance. */
const PIXELS_A_PINCH = 220;
const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

const stick = element("stick", HTMLElement);
const knob = element("knob", HTMLElement);
const run = element("run", HTMLButtonElement);
const controls = [stick, ...element("touch", HTMLElement).querySelectorAll("button")];

/**
 * @param {Page} page
 * @param {() => void} input
 */
function byFinger(page, input) {
  page.byFinger = true;
  input();
  page.byFinger = false;
}

/** @param {Page} page */
export function showControlsFor(page) {
  for (const control of controls) {
    control.hidden = page.screen !== "play" || !control.dataset.for?.includes(page.game);
  }
  // A menu lets go of every button.
  if (run.ariaPressed === "true") {
    byFinger(page, () => toggleRun(page));
  }
}

/** @param {Page} page */
function toggleRun(page) {
  const isOn = run.ariaPressed !== "true";
  run.ariaPressed = String(isOn);
  page.setPadButton(Number(run.dataset.pad), Number(isOn));
}

/** @param {Page} page */
export function listenToTouch(page) {
  if (matchMedia("(pointer: coarse)").matches) {
    byFinger(page, () => page.pointAt(-1, -1));
  }
  /** @type {Map<number, { finger: Finger, last: PointerEvent }>} */
  const fingers = new Map();
  stage.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") {
      return;
    }
    // Or mouse events would follow.
    event.preventDefault();
    if (!page.isTyping) {
      stage.focus();
    }
    byFinger(page, () => {
      const [first] = fingers.values();
      if (page.screen === "editor" && fingers.size === 1) {
        first.finger.lift(true);
        first.finger = pinching(page, first.last, event);
        fingers.set(event.pointerId, { finger: first.finger, last: event });
      } else {
        fingers.set(event.pointerId, { finger: fingerFor(page, event), last: event });
      }
    });
  });
  // Otherwise Chromium follows a quick stroke with an unseen fling, and takes the next tap as its end.
  stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  addEventListener("pointermove", (event) => {
    const known = fingers.get(event.pointerId);
    if (known) {
      known.last = event;
      byFinger(page, () => known.finger.move(event));
    }
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(ending, (event) => {
      byFinger(page, () => fingers.get(event.pointerId)?.finger.lift(ending === "pointercancel"));
      fingers.delete(event.pointerId);
      // A phone shows its keyboard only during a gesture.
      followTyping(page);
    });
  }
}

/**
 * @param {Page} page
 * @param {PointerEvent} down
 * @returns {Finger}
 */
function fingerFor(page, down) {
  if (page.screen !== "play") {
    return pointing(page, down);
  }
  if (down.target === stick) {
    pushStick(page, down);
    return { move: (event) => pushStick(page, event), lift: () => setStick(page, 0, 0) };
  }
  // A thumb on a button can still aim.
  const move = lookingFrom(page, down);
  if (down.target === run) {
    toggleRun(page);
  } else if (down.target instanceof HTMLButtonElement) {
    const number = Number(down.target.dataset.pad);
    page.setPadButton(number, 1);
    return { move, lift: () => page.setPadButton(number, 0) };
  }
  // It tells the game that a finger is in use.
  page.look(0, 0);
  return { move, lift: () => {} };
}

/**
 * Nothing is pressed until it is clear that the finger does not scroll, and is not the first of two.
 * @param {Page} page
 * @param {PointerEvent} down
 * @returns {Finger}
 */
function pointing(page, down) {
  /** @type {"tap" | "scroll" | "drag"} */
  let gesture = "tap";
  let last = down;
  const press = () => {
    pointAt(page, down);
    page.pressButton(LEFT_BUTTON);
  };
  /** @param {PointerEvent} event */
  const decide = (event) => {
    const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY].map(Math.abs);
    if (Math.hypot(across, along) < TAP_SLOP) {
      return "tap";
    }
    if (page.screen !== "editor") {
      return "scroll";
    }
    if (along > across && page.scrollsAt(...pixelOf(down))) {
      pointAt(page, down);
      return "scroll";
    }
    press();
    return "drag";
  };
  return {
    move(event) {
      gesture = gesture === "tap" ? decide(event) : gesture;
      if (gesture === "scroll") {
        scroll(page, event.clientY - last.clientY);
        last = event;
      } else if (gesture === "drag") {
        pointAt(page, event);
      }
    },
    lift(isCancelled) {
      if (gesture === "tap" && !isCancelled) {
        press();
      }
      page.releaseButton(LEFT_BUTTON);
    },
  };
}

/**
 * A card follows the finger exactly. A list of the editor's goes by rows, as under a trackpad.
 * @param {Page} page
 * @param {number} points How far the finger has moved down.
 */
function scroll(page, points) {
  if (page.screen === "editor") {
    page.scroll(points);
  } else {
    page.scrollCard(-points * pixelsAPoint());
  }
}

/**
 * The one `Finger` that both fingers of a pinch share.
 * They pan as the right button does, and zoom as the wheel does.
 * @param {Page} page
 * @param {...PointerEvent} both
 * @returns {Finger}
 */
function pinching(page, ...both) {
  const spread = () => Math.max(Math.hypot(both[0].clientX - both[1].clientX, both[0].clientY - both[1].clientY), 1);
  const pointBetween = () => {
    const [[x0, y0], [x1, y1]] = both.map(pixelOf);
    page.pointAt((x0 + x1) / 2, (y0 + y1) / 2);
  };
  let isOver = false;
  pointBetween();
  page.pressButton(RIGHT_BUTTON);
  return {
    move(event) {
      const before = spread();
      both = both.map((known) => (known.pointerId === event.pointerId ? event : known));
      if (!isOver) {
        pointBetween();
        page.scroll(PIXELS_A_PINCH * Math.log(spread() / before));
      }
    },
    lift() {
      isOver = true;
      page.releaseButton(RIGHT_BUTTON);
    },
  };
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
