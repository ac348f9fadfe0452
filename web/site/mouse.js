// The mouse, and the pointer lock that looking around needs.

import { pixelsAPoint, stage } from "./picture.js";

/** In milliseconds. Some browsers pass on the Esc that released the pointer, and others do not. */
const RELEASE_TIME = 200;
/** The game counts so many as one notch of the wheel. */
const PIXELS_A_NOTCH = 40;

export class Mouse {
  #page;
  #releasedAt = -Infinity;
  /** In a frame or on a tablet there may be no lock. Clicks then go to the game all the same. */
  #isLockRefused = false;
  #mayBeRaw = true;
  /** The lock is asked for once at a time: a second request makes Chromium report it lost, which pauses the game. */
  #isLockPending = false;
  /** Only the loss of a lock that is held pauses the game. One that the page let go may be reported after the game wants it back. */
  #isLockHeld = false;

  /** @param {import("./cub3d.js").Page} page */
  constructor(page) {
    this.#page = page;
    document.addEventListener("pointerlockchange", () => this.#lockChanged());
    document.addEventListener("pointerlockerror", () => (this.#isLockRefused = true));
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("mousedown", (event) => this.#press(event));
    stage.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    // A stroke in the editor may end outside the picture.
    addEventListener("mouseup", (event) => page.releaseButton(event.button));
    addEventListener("mousemove", (event) => this.#move(event));
  }

  wasJustReleased() {
    return performance.now() - this.#releasedAt < RELEASE_TIME;
  }

  /** Takes the pointer if the game wants it. That works only during a gesture. */
  follow() {
    if (this.isAwaited() && !this.#isLockPending) {
      this.#isLockPending = true;
      void this.#lock().finally(() => (this.#isLockPending = false));
    }
  }

  /** Aiming wants the mouse's own counts, without the system's acceleration. Not every system has them. */
  async #lock() {
    try {
      await stage.requestPointerLock({ unadjustedMovement: this.#mayBeRaw });
    } catch (error) {
      if (this.#mayBeRaw && error instanceof Error && error.name === "NotSupportedError") {
        this.#mayBeRaw = false;
        await this.#lock();
      } else {
        this.#isLockRefused = true;
      }
    }
  }

  isAwaited() {
    return this.#page.wantsPointer && !document.pointerLockElement && !this.#page.isTouched;
  }

  releaseIfUnwanted() {
    if (document.pointerLockElement && !this.#page.wantsPointer) {
      this.#isLockHeld = false;
      document.exitPointerLock();
    }
  }

  #lockChanged() {
    this.#isLockRefused = false;
    const wasHeld = this.#isLockHeld;
    this.#isLockHeld = document.pointerLockElement !== null;
    if (wasHeld && !this.#isLockHeld && this.#page.wantsPointer) {
      this.#releasedAt = performance.now();
      this.#page.pause();
    }
    this.follow();
  }

  /** @param {MouseEvent} event */
  #press(event) {
    event.preventDefault();
    stage.focus();
    this.#move(event);
    // The click that takes the pointer fires no shot.
    if (!this.isAwaited() || this.#isLockRefused) {
      this.#page.pressButton(event.button);
    }
    this.follow();
  }

  /** @param {MouseEvent} event */
  #move(event) {
    if (document.pointerLockElement) {
      this.#page.look(event.movementX, event.movementY);
    } else if (event.buttons !== 0 || stage.matches(":hover")) {
      pointAt(this.#page, event);
    }
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    event.preventDefault();
    // A wheel's notch comes as a hundred pixels or more, and a trackpad's stroke as many small steps.
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const size = isInPixels ? Math.min(Math.abs(event.deltaY), PIXELS_A_NOTCH) : PIXELS_A_NOTCH;
    this.#page.scroll(-Math.sign(event.deltaY) * size);
  }
}

/**
 * @param {import("./cub3d.js").Page} page
 * @param {MouseEvent} event
 */
export function pointAt(page, event) {
  page.pointAt(...pixelOf(event));
}

/**
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function pixelOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [(event.clientX - left) * pixelsAPoint(), (event.clientY - top) * pixelsAPoint()];
}
