// Ties the document's buttons to the modes.

import { element, onClick } from "./dom.js";
import { listenToFiles } from "./files.js";
import { MODES } from "./modes.js";
import { stage, toggleFullScreen } from "./picture.js";
import { mapPicker } from "./work-bar.js";

/**
 * @param {import("./cub3d.js").Page} page
 * @param {import("./modes.js").Modes} modes
 * @param {import("./store.js").Store} store
 */
export function listenToControls(page, modes, store) {
  for (const mode of MODES) {
    onClick(mode, () => modes.switchTo(mode));
  }
  onClick("share", () => modes.share());
  onClick("download", () => modes.download());
  onClick("to-list", () => modes.showList());
  onClick("open-played", () => modes.openPlayed());
  onClick("new-cub", () => modes.newMap("cub"));
  onClick("new-ber", () => modes.newMap("ber"));
  onClick("remove-map", () => modes.removeMap());
  onClick("retry", () => void store.retry());
  for (const [id, steps] of Object.entries({ undo: -1, redo: 1 })) {
    onClick(id, () => {
      modes.stepHistory(steps);
      if (modes.mode === "edit") {
        stage.focus();
      }
    });
  }
  onClick("playtest", () => {
    stage.focus();
    page.togglePlaytest();
  });
  onClick("full-screen", () => {
    toggleFullScreen();
    stage.focus();
  });
  element("full-screen", HTMLElement).hidden = !document.fullscreenEnabled;

  const rules = element("rules", HTMLSelectElement);
  rules.addEventListener("change", () => modes.chooseRules(rules.value));
  mapPicker.addEventListener("change", () => modes.chooseMap(mapPicker.value));
  element("text", HTMLTextAreaElement).addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    // The box's own history knows nothing of the editor's changes.
    if ((key === "z" || key === "y") && !event.altKey) {
      event.preventDefault();
      modes.stepHistory(key === "y" || event.shiftKey ? 1 : -1);
    }
  });
  addEventListener("paste", (event) => {
    if (!(event.target instanceof HTMLInputElement)) {
      modes.paste(event.clipboardData?.getData("text") ?? "");
    }
  });
  addEventListener("popstate", () => void modes.arrive());
  listenToFiles((drop) => modes.receive(drop));
}
