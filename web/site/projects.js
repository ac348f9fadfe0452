// Projects: each is a folder of maps and images, with an entry in the index.
//
// A built-in level or a link is opened as an *original*: a folder that is only in memory. Its first
// change makes it a project, and the next time the original gets another folder.

import {
  digest,
  filesUnder,
  hasFile,
  holdFile,
  mapOfLevel,
  mapOfLink,
  mapsUnder,
  readFile,
  removeSavesUnder,
  writeFile,
} from "./cub3d.js";
import { parseVersioned } from "./local-storage.js";
import { INDEX_FOLDER, randomId } from "./store.js";
import { moveHistory } from "./undo.js";

/** @typedef {{ level: string } | { link: string }} Original A path under `maps/`, or a link's fragment. */
/** @typedef {{ path: string, bytes: Uint8Array }} ProjectFile Its path is from the project's folder. */
/**
 * @typedef {object} Project
 * @property {string} id
 * @property {string} name
 * @property {number} changed In milliseconds since 1970.
 * @property {number} maps
 * @property {string} [lastMap] The one that was last changed.
 * @property {string} [dropName] What a drop is called that is the same thing again.
 * @property {boolean} [isTyped] It began here, so its map's name is ours to choose.
 * @property {Original} [original]
 */

const VERSION = 1;

/** @param {string} id */
export const folderOf = (id) => `/projects/${id}/`;
/** @param {string} path */
export const projectOf = (path) => /^\/projects\/([^/]+)\//.exec(path)?.[1];
/** @param {string} path From its project's folder. */
export const withinProject = (path) => path.replace(/^\/projects\/[^/]+\//, "");
/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
/** @param {string} path */
export const folderPart = (path) => path.slice(0, path.lastIndexOf("/") + 1);
/** @param {string} path */
export const stemOf = (path) => fileName(path).replace(/(?<=.)\.[^.]*$/, "");

/** @param {import("./cub3d.js").Brought} brought */
export function toProjectFile(brought) {
  return { path: brought.path, bytes: brought.intoBytes() };
}

export class Projects {
  #store;
  /** Those that have not been changed, and so are not stored. @type {Map<string, Project>} */
  #originals = new Map();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** The latest first. */
  list() {
    const entries = filesUnder(INDEX_FOLDER).map((path) => this.#entry(fileName(path)));
    return entries.filter((project) => project !== undefined).sort((a, b) => b.changed - a.changed);
  }

  /** @param {string | undefined} id */
  get(id) {
    return id === undefined ? undefined : (this.#originals.get(id) ?? this.#entry(id));
  }

  /** @param {string} id */
  isUnchanged(id) {
    return this.#originals.has(id);
  }

  /**
   * The level or the link that a map is, for as long as it has not been changed.
   * @param {string | undefined} map
   */
  originalOf(map) {
    return this.#originals.get((map && projectOf(map)) ?? "")?.original;
  }

  /**
   * The name of the built-in level that a map is, for as long as it has not been changed.
   * @param {string | undefined} map
   */
  builtIn(map) {
    const original = this.originalOf(map);
    return original && "level" in original ? original.level : undefined;
  }

  /**
   * Another tab that changes the same original takes its folder, so ours moves to the next.
   * Returns each new path by the old one.
   */
  moveOriginals() {
    /** @type {Map<string | undefined, string | undefined>} */
    const moved = new Map();
    for (const { id, original } of [...this.#originals.values()]) {
      if (original && hasFile(INDEX_FOLDER + id)) {
        const [map] = filesUnder(folderOf(id));
        this.#originals.delete(id);
        holdFile(map, undefined);
        moved.set(map, this.openOriginal(original));
      }
    }
    return moved;
  }

  /**
   * Brings its files into memory.
   * @param {string | undefined} id
   */
  async fetch(id) {
    if (id !== undefined && !this.isUnchanged(id) && this.get(id)) {
      await this.#store.fetch(folderOf(id));
    }
  }

  /**
   * Returns its id.
   * @param {Omit<Project, "id" | "changed" | "maps"> & { id?: string }} description
   * @param {ProjectFile[]} files
   */
  create(description, files) {
    const id = description.id ?? randomId();
    this.#store.follow(folderOf(id));
    files.forEach(({ path, bytes }) => writeFile(folderOf(id) + path, bytes));
    this.#describe({ ...description, id, name: this.freeName(description.name), changed: 0, maps: 0 });
    void this.#store.flush();
    return id;
  }

  /**
   * Returns the path of its map, or nothing if there is no such level. A damaged link throws.
   * @param {Original} original
   */
  openOriginal(original) {
    const brought = "level" in original ? mapOfLevel(original.level) : mapOfLink(original.link);
    if (!brought) {
      return undefined;
    }
    const { path, bytes } = toProjectFile(brought);
    // The same id each time, since a level's autosave is known by its path.
    let id = digest(path + new TextDecoder().decode(bytes));
    while (hasFile(INDEX_FOLDER + id)) {
      id = digest(id);
    }
    return this.hold(id, { path: fileName(path), bytes }, "level" in original ? { level: path } : original);
  }

  /**
   * A map that is stored only once it is changed. Returns its path.
   * @param {string} id
   * @param {ProjectFile} map
   * @param {Original} [original]
   */
  hold(id, { path, bytes }, original) {
    this.#originals.set(id, { id, name: stemOf(path), changed: 0, maps: 1, original });
    holdFile(folderOf(id) + path, bytes);
    return folderOf(id) + path;
  }

  /**
   * Call it with the files that this tab has changed.
   * @param {string[]} paths
   */
  noteChanges(paths) {
    for (const id of new Set(paths.map(projectOf))) {
      let project = this.get(id);
      if (project && this.#originals.delete(project.id)) {
        project = { ...project, name: this.freeName(project.name) };
        this.#store.follow(folderOf(project.id));
        filesUnder(folderOf(project.id)).forEach((path) => writeFile(path, readFile(path)));
      }
      if (project) {
        const maps = new Set(mapsUnder(folderOf(project.id)));
        const changed = paths.filter((path) => maps.has(path));
        const lastMap = changed.length === 1 ? withinProject(changed[0]) : project.lastMap;
        this.#describe({ ...project, lastMap, maps: maps.size, changed: Date.now() });
      }
    }
  }

  /**
   * A typed map is renamed with it.
   * @param {Project} project
   * @param {string} name
   */
  async rename(project, name) {
    await this.fetch(project.id);
    const [map, ...others] = mapsUnder(folderOf(project.id));
    if (project.isTyped && map && others.length === 0) {
      const stem = name.replace(/\.(cub|ber)$/i, "").replace(/[^\p{L}\p{N}_.-]+/gu, "-");
      moveFile(map, folderOf(project.id) + stem + map.slice(map.lastIndexOf(".")));
    }
    this.#describe({ ...(this.get(project.id) ?? project), name: name === project.name ? name : this.freeName(name) });
    void this.#store.flush();
  }

  /** @param {Project} project */
  async duplicate(project) {
    const { name, isTyped, original, lastMap } = project;
    return this.create({ name, isTyped, original, lastMap }, await this.filesOf(project));
  }

  /**
   * With its saves.
   * @param {Project} project
   */
  async remove({ id }) {
    await this.fetch(id);
    removeSavesUnder(folderOf(id));
    [INDEX_FOLDER + id, ...filesUnder(folderOf(id))].forEach((path) => writeFile(path, undefined));
    void this.#store.flush();
  }

  /** @param {Project} project */
  async filesOf({ id }) {
    await this.fetch(id);
    const files = filesUnder(folderOf(id));
    return files.map((path) => ({ path: withinProject(path), bytes: readFile(path) ?? new Uint8Array() }));
  }

  /**
   * @param {string} id
   * @returns {Project | undefined}
   */
  #entry(id) {
    const entry = parseVersioned(new TextDecoder().decode(readFile(INDEX_FOLDER + id)), VERSION);
    return entry && { ...entry, id };
  }

  /** @param {Project} project */
  #describe({ id, ...entry }) {
    writeFile(INDEX_FOLDER + id, new TextEncoder().encode(JSON.stringify({ ...entry, version: VERSION })));
  }

  /** @param {string} wanted */
  freeName(wanted) {
    const taken = new Set(this.list().map((project) => project.name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) {
      name = `${wanted}-${number}`;
    }
    return name;
  }
}

/**
 * With its history.
 * @param {string} from
 * @param {string} to
 */
export function moveFile(from, to) {
  if (from !== to) {
    writeFile(to, readFile(from));
    writeFile(from, undefined);
    moveHistory(from, to);
  }
}
