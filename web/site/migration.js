// Moves what db25075 kept in local storage into the database. Each of its keys is `cub3d:` and a
// path, and is removed only when all has been stored.

import { digest, hasFile, isMap, mapOfDraft, readFile, writeFile } from "./cub3d.js";
import { areEqual, placesBeside } from "./database.js";
import { fromByteText, localEntries, setLocal } from "./local-storage.js";
import { fileName, stemOf } from "./projects.js";
import { DATA_FOLDER } from "./store.js";

/** @typedef {import("./projects.js").ProjectFile} ProjectFile */

const PREFIX = "cub3d:";
const DRAFTS = `${DATA_FOLDER}drafts/`;

/**
 * @param {import("./store.js").Store} store
 * @param {import("./projects.js").Projects} projects
 */
export async function migrate(store, projects) {
  const old = localEntries(`${PREFIX}/`).map(([key, text]) => ({ path: key.slice(PREFIX.length), text }));
  const maps = old.filter(({ path }) => isMap(path));
  /** Each has a path that is also a key. @type {string[]} */
  const moved = [];
  /** A map at the top is a project, and so is a folder. @type {Map<string, ProjectFile[]>} */
  const groups = new Map();
  for (const { path, text } of old.toSorted((a, b) => Number(isMap(b.path)) - Number(isMap(a.path)))) {
    const bytes = fromByteText(text);
    if (isMap(path)) {
      addToGroup(groups, path, bytes);
    } else if (!path.startsWith(DRAFTS)) {
      keepData(path, bytes);
    } else if (!addDraft(groups, path, bytes, maps)) {
      continue;
    }
    moved.push(path);
  }
  for (const [top, files] of groups) {
    // Two tabs that both do this make the same project.
    const id = digest(JSON.stringify(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)])));
    const name = stemOf(top.startsWith("link-") ? files[0].path : top);
    const isTyped = top.startsWith("my-map");
    if (!projects.get(id)) {
      projects.create({ id, name, isTyped, dropName: isTyped ? undefined : top }, files);
    }
  }
  await store.flush();
  if (!store.trouble) {
    moved.forEach((path) => setLocal(PREFIX + path, undefined));
  }
}

/**
 * @param {Map<string, ProjectFile[]>} groups
 * @param {string} path
 * @param {Uint8Array} bytes
 * @param {string} [home] The path of a map in the group that it joins.
 */
function addToGroup(groups, path, bytes, home = path) {
  const top = home.split("/")[1];
  groups.set(top, [...(groups.get(top) ?? []), { path: path.slice(1), bytes }]);
}

/**
 * Unsaved work becomes a second map, beside the saved one. Returns whether the draft could be read.
 * @param {Map<string, ProjectFile[]>} groups
 * @param {string} path
 * @param {Uint8Array} draft
 * @param {{ path: string }[]} maps
 */
function addDraft(groups, path, draft, maps) {
  const owner = maps.find((map) => fileName(path).startsWith(digest(map.path)));
  const home = owner?.path ?? (draft.includes(",".charCodeAt(0)) ? "/map.cub" : "/map.ber");
  const bytes = mapOfDraft(draft, home);
  const others = groups.get(home.split("/")[1]) ?? [];
  if (bytes && !others.some((other) => areEqual(other.bytes, bytes))) {
    const wanted = home.replace(/\.[^.]*$/, "-unsaved$&");
    let name = wanted;
    for (let number = 2; others.some((other) => `/${other.path}` === name); number++) {
      name = wanted.replace(/\.[^.]*$/, `-${number}$&`);
    }
    addToGroup(groups, name, bytes, home);
  }
  return bytes !== undefined;
}

/**
 * A tab of the old page may have saved again after the first move. That replaces no newer save.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function keepData(path, bytes) {
  const others = placesBeside(path);
  let place = path;
  while (place && hasFile(place) && !areEqual(readFile(place), bytes)) {
    place = others.next().value;
  }
  if (place) {
    writeFile(place, bytes);
  }
}
