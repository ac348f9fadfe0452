// The bar above a map that is checked or edited, and the strip that tells what is not stored.

import { mapsUnder } from "./cub3d.js";
import { element, make } from "./dom.js";
import { fileName, folderOf, folderPart, withinProject } from "./projects.js";
import { canStep } from "./undo.js";

const STATUS_WORDS = { stored: "Stored", storing: "Storing\u2026", refused: "Not stored", unchanged: "Original" };

export const mapPicker = element("maps", HTMLSelectElement);
const projectName = element("project-name", HTMLElement);
const status = element("status", HTMLElement);
const trouble = element("trouble", HTMLElement);

/**
 * A map is listed by its file's name, under its folder's, since a repository's paths all start alike.
 * @param {import("./projects.js").Project} project
 * @param {string} open
 */
export function showMaps(project, open) {
  projectName.textContent = project.name;
  const maps = mapsUnder(folderOf(project.id));
  mapPicker.replaceChildren();
  let group = make("optgroup");
  for (const map of maps) {
    const folder = folderPart(withinProject(map));
    if (folder !== group.label) {
      group = mapPicker.appendChild(Object.assign(make("optgroup"), { label: folder }));
    }
    (folder ? group : mapPicker).append(new Option(fileName(map), map));
  }
  mapPicker.value = open;
  mapPicker.title = withinProject(open);
  element("remove-map", HTMLElement).hidden = maps.length < 2;
}

/**
 * @param {string} map
 * @param {keyof typeof STATUS_WORDS} state
 */
export function showStatus(map, state) {
  status.textContent = STATUS_WORDS[state];
  status.classList.toggle("is-bad", state === "refused");
  element("undo", HTMLButtonElement).disabled = !canStep(map, -1);
  element("redo", HTMLButtonElement).disabled = !canStep(map, 1);
}

/**
 * Returns whether there was any before.
 * @param {string | undefined} reason
 */
export function showTrouble(reason) {
  const wasShown = !trouble.hidden;
  trouble.hidden = !reason;
  const text = reason ? `Not stored: ${reason}. Download what you want to keep before you leave.` : "";
  const words = element("trouble-text", HTMLElement);
  if (words.textContent !== text) {
    words.textContent = text;
  }
  return wasShown;
}
