// Reading the files, folders and zips that the visitor drops or picks.

import { Brought, isMap, isWanted, mostDroppedBytes, mostDroppedFiles, namedByMaps, unpackZip } from "./cub3d.js";
import { element, messageOf } from "./dom.js";
import { toProjectFile } from "./projects.js";

/** @typedef {{ path: string, open(): Promise<File> }} Offered */
/**
 * What belongs together: a zip's files, a repository's, or all the others of one drop.
 * @typedef {object} Delivery
 * @property {string} name Of the zip, the folder or the first map.
 * @property {"zip" | "folder" | "loose"} kind
 * @property {import("./projects.js").ProjectFile[]} files
 */
/** @typedef {{ deliveries: Delivery[], problems: string[] }} Drop */

const MIB = 1 << 20;
/** These hold thousands of files, and never a map of the visitor's. */
const SKIPPED_FOLDERS = [".git", "node_modules"];

/** @param {(drop: Promise<Drop>) => void} receive */
export function listenToFiles(receive) {
  for (const id of ["files", "folder"]) {
    const input = element(id, HTMLInputElement);
    for (const button of document.querySelectorAll(`[data-opens="${id}"]`)) {
      button.addEventListener("click", () => input.click());
    }
    input.addEventListener("change", () => {
      receive(read([...(input.files ?? [])].map(offerFile)));
      // So that picking the same file again is a change.
      input.value = "";
    });
  }
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      document.body.classList.add("is-dropping");
    }
  });
  addEventListener("dragleave", () => document.body.classList.remove("is-dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("is-dropping");
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      receive(read(dropped(event.dataTransfer)));
    }
  });
}

/**
 * @param {File} file
 * @returns {Offered}
 */
function offerFile(file) {
  return { path: file.webkitRelativePath || file.name, open: async () => file };
}

/**
 * The items can be read only during the event, so that is done before anything waits.
 * @param {DataTransfer} transfer
 * @returns {AsyncIterable<Offered>}
 */
function dropped(transfer) {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return (async function* () {
    for (const { entry, file } of items) {
      if (entry?.isDirectory) {
        yield* walk(entry);
      } else if (file) {
        yield offerFile(file);
      }
    }
  })();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Offered>}
 */
async function* walk(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield { path: entry.fullPath.slice(1), open: () => new Promise((resolve, reject) => file.file(resolve, reject)) };
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (!SKIPPED_FOLDERS.includes(entry.name)) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return;
    }
    for (const child of batch) {
      yield* walk(child);
    }
  }
}

/** @param {string} path */
const isLoose = (path) => !path.includes("/");
/** @param {string} path */
const isZip = (path) => isLoose(path) && /\.zip$/i.test(path);

/** @param {Iterable<Offered> | AsyncIterable<Offered>} offered */
async function listAll(offered) {
  const all = [];
  for await (const file of offered) {
    if (!file.path.split("/").some((part) => SKIPPED_FOLDERS.includes(part))) {
      all.push(file);
    }
    if (all.length > mostDroppedFiles()) {
      throw new Error(`That is more than the limit of ${mostDroppedFiles()} files.`);
    }
  }
  return all;
}

/**
 * Nothing is read until all of it is known to be within the limit.
 * @param {Offered[]} chosen
 * @param {{ bytes: number }} room What may still be read.
 */
async function readAll(chosen, room) {
  const opened = [];
  for (const { path, open } of chosen) {
    const file = await open();
    opened.push({ path, file });
    room.bytes -= file.size;
    if (room.bytes < 0) {
      throw new Error(`That is more than the limit of ${mostDroppedBytes() / MIB} MiB.`);
    }
  }
  const files = [];
  for (const { path, file } of opened) {
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Error(`${path} cannot be read.`)));
    files.push({ path, bytes: new Uint8Array(bytes) });
  }
  return files;
}

/**
 * @param {import("./projects.js").ProjectFile} zip
 * @returns {Delivery}
 */
function unzip({ path, bytes }) {
  try {
    const files = bytes.length > 0 ? unpackZip(bytes).map(toProjectFile) : [];
    if (files.length === 0) {
      throw new Error(bytes.length > 0 ? "has no map or image in it" : "is empty");
    }
    // A browser numbers a second download of one name.
    return { name: path.replace(/( ?\(\d+\))?\.zip$/i, "") || path, kind: "zip", files };
  } catch (error) {
    throw new Error(`${path} ${messageOf(error)}.`, { cause: error });
  }
}

/**
 * Folders that all have maps are as many repositories. Anything else belongs together, as `maps/` and
 * `textures/` do.
 * @param {import("./projects.js").ProjectFile[]} files
 * @returns {Delivery[]}
 */
function toDeliveries(files) {
  /** @param {{ path: string }} file */
  const topOf = ({ path }) => path.split("/")[0];
  const tops = [...new Set(files.filter(({ path }) => isMap(path)).map(topOf))].sort();
  const withMaps = new Set(tops);
  if (files.every((file) => !isLoose(file.path) && withMaps.has(topOf(file)))) {
    return tops.map((name) => ({ name, kind: "folder", files: files.filter((file) => topOf(file) === name) }));
  }
  const name = tops[0] ?? topOf(files[0]);
  return [{ name, kind: files.some(({ path }) => path === name) ? "loose" : "folder", files }];
}

/**
 * @param {Iterable<Offered> | AsyncIterable<Offered>} offered
 * @returns {Promise<Drop>}
 */
async function read(offered) {
  /** @type {Drop} */
  const drop = { deliveries: [], problems: [] };
  try {
    const all = await listAll(offered);
    const room = { bytes: mostDroppedBytes() };
    const wanted = await readAll(all.filter(({ path }) => isWanted(path) || isZip(path)), room);
    const others = all.filter(({ path }) => !isWanted(path) && !isZip(path));
    const maps = wanted.filter(({ path }) => isMap(path));
    const otherPaths = others.map(({ path }) => path);
    const named = new Set(namedByMaps(otherPaths, maps.map(({ path, bytes }) => new Brought(path, bytes))));
    const oddlyNamedImages = await readAll(others.filter(({ path }) => named.has(path)), room);
    const files = [...wanted.filter(({ path }) => !isZip(path)), ...oddlyNamedImages];
    const strays = others.filter(({ path }) => isLoose(path) && !named.has(path));
    drop.problems = strays.map(({ path }) => `${path} is not a map (.cub, .ber), an image or a zip.`);
    drop.deliveries.push(...toDeliveries(files));
    for (const zip of wanted.filter(({ path }) => isZip(path))) {
      try {
        drop.deliveries.push(unzip(zip));
      } catch (error) {
        drop.problems.push(messageOf(error));
      }
    }
  } catch (error) {
    drop.problems.push(messageOf(error));
  }
  if (drop.deliveries.length === 0 && drop.problems.length === 0) {
    drop.problems.push("There is no map or image in that.");
  }
  return drop;
}
