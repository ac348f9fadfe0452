// The list of projects, where Check and Edit begin.

import { ask, askForName } from "./dialog.js";
import { element, make } from "./dom.js";
import { downloadProject } from "./handing-on.js";

/** @typedef {import("./projects.js").Project} Project */
/**
 * @typedef {object} ListActions
 * @property {(project: Project) => void} open
 * @property {(original: import("./projects.js").Original) => void} openOriginal
 * @property {(job: () => Promise<unknown>) => void} change Runs it in its turn, and lists them again.
 */

const list = element("project-list", HTMLElement);
const lasting = element("lasting", HTMLElement);

/** @type {Promise<boolean> | undefined} */
let request;

/** Call it once there is work to lose. Firefox asks the visitor, and the others decide by themselves. */
export function askForLastingStorage() {
  request ??= (navigator.storage?.persist?.() ?? Promise.resolve(false)).catch(() => false);
  void request.then((isLasting) => (lasting.hidden = isLasting));
}

/**
 * @param {import("./projects.js").Projects} projects
 * @param {import("./store.js").Store} store
 * @param {ListActions} actions
 */
export function showProjects(projects, store, actions) {
  const all = projects.list();
  const item = (/** @type {Project} */ project) => {
    const isRefused = store.statusOf(`/index/${project.id}`) === "refused";
    return make("li", opener(project, isRefused, actions), make("div", ...buttons(project, projects, actions)));
  };
  list.replaceChildren(...all.map(item));
  if (all.length > 0) {
    askForLastingStorage();
  }
}

/**
 * @param {Project} project
 * @param {boolean} isRefused
 * @param {ListActions} actions
 */
function opener(project, isRefused, actions) {
  const time = new Date(project.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const maps = `${project.maps} ${project.maps === 1 ? "map" : "maps"}`;
  const details = make("small", isRefused ? `${maps}, not stored` : `${maps}, ${time}`);
  details.classList.toggle("is-bad", isRefused);
  const button = make("button", make("strong", project.name), details);
  button.className = "project";
  button.ariaLabel = `Open ${project.name}`;
  button.addEventListener("click", () => actions.open(project));
  return button;
}

/**
 * @param {Project} project
 * @param {import("./projects.js").Projects} projects
 * @param {ListActions} actions
 */
function buttons(project, projects, { change, openOriginal }) {
  const { name, original } = project;
  const rename = async () => {
    const wanted = await askForName(`Rename ${name}`, "Rename", name);
    return wanted && projects.rename(project, wanted);
  };
  const download = async () => {
    await projects.fetch(project.id);
    downloadProject(project);
  };
  const remove = async () => {
    const answer = await ask(`Remove ${name}?`, "Its maps, images and saves are gone from this browser for good.", ["Remove"]);
    return answer && projects.remove(project);
  };
  /**
   * @param {string} label
   * @param {() => void} action
   */
  const button = (label, action) => {
    const made = make("button", label);
    made.ariaLabel = `${label} ${name}`;
    // The list may have moved under the second click of a double click.
    made.addEventListener("click", (event) => {
      if (event.detail <= 1) {
        action();
      }
    });
    return made;
  };
  return [
    ...(original ? [button("Original", () => openOriginal(original))] : []),
    button("Rename", () => change(rename)),
    button("Duplicate", () => change(() => projects.duplicate(project))),
    button("Download", () => change(download)),
    button("Remove", () => change(remove)),
  ];
}
