// Gamepads. A browser has no events for their buttons, so they are read at each frame.

/** @typedef {import("./cub3d.js").Page} Page */

/** The last values of each pad's buttons and axes. @type {Map<number, { buttons: number[], axes: number[] }>} */
const known = new Map();

/** @param {Page} page */
export function listenToGamepads(page) {
  addEventListener("gamepadconnected", (event) => page.plugPad(event.gamepad.id));
  addEventListener("gamepaddisconnected", (event) => {
    known.delete(event.gamepad.index);
    page.plugPad();
  });
}

/** @param {Page} page */
export function readGamepads(page) {
  // Some browsers leave the function out of a page that is not served securely.
  for (const pad of navigator.getGamepads?.() ?? []) {
    if (pad?.mapping !== "standard") {
      continue;
    }
    const before = known.get(pad.index);
    const now = { buttons: pad.buttons.map((button) => button.value), axes: [...pad.axes] };
    known.set(pad.index, now);
    now.buttons.forEach((value, number) => {
      if (value !== (before?.buttons[number] ?? 0)) {
        page.setPadButton(number, value);
      }
    });
    now.axes.forEach((value, number) => {
      if (value !== (before?.axes[number] ?? 0)) {
        page.setPadAxis(number, value);
      }
    });
  }
}
