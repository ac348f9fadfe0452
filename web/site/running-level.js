// Which map the level that is being played is of, also while it is parked.

import { decodeMap, hasFile, mapsUnder, readFile } from "./cub3d.js";
import { fileName, folderOf, projectOf } from "./projects.js";
import { randomId } from "./store.js";

export class RunningLevel {
  #page;
  #projects;
  /** As the game knows it. Nothing, before the first level. @type {string | undefined} */
  #path;
  #isBuiltIn = false;
  /** What stands in for a file that is gone. @type {string | undefined} */
  #copy;

  /**
   * @param {import("./cub3d.js").Page} page
   * @param {import("./projects.js").Projects} projects
   */
  constructor(page, projects) {
    this.#page = page;
    this.#projects = projects;
  }

  /**
   * @param {string} path
   * @param {boolean} isBuiltIn
   */
  started(path, isBuiltIn) {
    this.#path = path;
    this.#isBuiltIn = isBuiltIn;
    this.#copy = undefined;
  }

  /** Its project may have been renamed or removed, and a save may be of a map that is long gone. */
  get map() {
    const path = this.#path;
    if (path === undefined || this.#isBuiltIn) {
      return path && this.#projects.openOriginal({ level: path });
    }
    const project = this.#projects.get(projectOf(path));
    const maps = project ? mapsUnder(folderOf(project.id)) : [];
    if (maps.includes(path)) {
      return path;
    }
    if (project?.isTyped && maps.length === 1) {
      return maps[0];
    }
    if (!this.#copy || !hasFile(this.#copy)) {
      const bytes = new TextEncoder().encode(this.#page.levelText());
      this.#copy = this.#projects.hold(randomId(), { path: fileName(path), bytes });
    }
    return this.#copy;
  }

  /** A save has the map as it was then. */
  hasPresentText() {
    const bytes = readFile(this.map ?? "");
    return bytes !== undefined && decodeMap(bytes) === this.#page.levelText();
  }

  /**
   * What the game is to be given, to play a map. Nothing, if that is just to go on.
   * @param {string} map
   */
  nameFor(map) {
    const hasMoved = !this.#isBuiltIn && map !== this.#path && map === this.map;
    return hasMoved && this.hasPresentText() ? undefined : (this.#projects.builtIn(map) ?? map);
  }
}
