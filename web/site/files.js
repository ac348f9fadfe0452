// Taking in the files, folders and zips that the visitor drops or picks.

import { addFile, isWanted, mostDroppedBytes, mostDroppedFiles } from "./cub3d.js";
import { element, messageOf, onClick } from "./dom.js";

/** @typedef {{ path: string, open(): Promise<File> }} Offered */
/** @typedef {{ maps: string[], count: number, problems: string[] }} Taken */

const MIB = 1 << 20;
const MOST_PROBLEMS = 3;
/** These hold thousands of files, and never a map of the visitor's. */
const SKIPPED_FOLDERS = [".git", "node_modules"];

/**
 * @param {(taken: Taken) => void} done
 * @param {() => string} folderForImages
 */
export function listenToFiles(done, folderForImages) {
  for (const id of ["files", "folder"]) {
    const input = element(id, HTMLInputElement);
    onClick(`open-${id}`, () => input.click());
    input.addEventListener("change", async () => {
      const offered = [...(input.files ?? [])].map(offerFile);
      done(await take(offered, folderForImages()));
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
  addEventListener("drop", async (event) => {
    document.body.classList.remove("is-dropping");
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      done(await take(dropped(event.dataTransfer), folderForImages()));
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
    yield { path: entry.fullPath, open: () => new Promise((resolve, reject) => file.file(resolve, reject)) };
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

/**
 * Nothing is read until all of it is known to be within the limits.
 * @param {Iterable<Offered> | AsyncIterable<Offered>} offered
 * @param {string[]} problems
 */
async function choose(offered, problems) {
  const chosen = [];
  let seen = 0;
  let bytes = 0;
  for await (const { path, open } of offered) {
    seen += 1;
    if (seen > mostDroppedFiles()) {
      throw new Error(`That is more than the limit of ${mostDroppedFiles()} files.`);
    }
    const isLoose = !path.includes("/");
    if (isWanted(path) || (isLoose && /\.zip$/i.test(path))) {
      const file = await open();
      bytes += file.size;
      chosen.push({ path, file });
    } else if (isLoose) {
      problems.push(`${path} is not a map (.cub, .ber), an image or a zip.`);
    }
    if (bytes > mostDroppedBytes()) {
      throw new Error(`That is more than the limit of ${mostDroppedBytes() / MIB} MiB.`);
    }
  }
  return chosen;
}

/**
 * @param {Iterable<Offered> | AsyncIterable<Offered>} offered
 * @param {string} folderForImages
 * @returns {Promise<Taken>}
 */
async function take(offered, folderForImages) {
  /** @type {Taken} */
  const taken = { maps: [], count: 0, problems: [] };
  /** @param {unknown} error */
  const note = (error) => void taken.problems.push(messageOf(error));
  const chosen = await choose(offered, taken.problems).catch(note);
  for (const { path, file } of chosen ?? []) {
    try {
      const folder = /\.(cub|ber|zip)$/i.test(path) ? "" : folderForImages;
      taken.maps.push(...addFile(folder + path, new Uint8Array(await file.arrayBuffer())));
      taken.count += 1;
    } catch (error) {
      note(error);
    }
  }
  if (taken.count === 0 && taken.problems.length === 0) {
    taken.problems.push("There is no map or image in that.");
  }
  return { ...taken, problems: taken.problems.slice(0, MOST_PROBLEMS) };
}
