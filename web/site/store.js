// Keeps the game's files, which are in memory, in step with the database and so with other tabs.
//
// `/.cub3d/` has the settings and the saves, `/index/ID` describes a project, and `/projects/ID/` has
// its files. Only the projects in use are in memory.

import { filesUnder, holdFile, readFile, takeChanges } from "./cub3d.js";
import { readFolder, writeFiles } from "./database.js";
import { messageOf } from "./dom.js";
import { replayJournals, writeJournal } from "./journal.js";

/** @typedef {import("./database.js").Write} Write */
/** @typedef {(paths: string[]) => void} Listener */

export const DATA_FOLDER = "/.cub3d/";
export const INDEX_FOLDER = "/index/";

export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}

/**
 * The files of one batch are stored together. So a project that is too large holds back no save.
 * @param {string} path
 */
function batchOf(path) {
  return path.startsWith(DATA_FOLDER) ? DATA_FOLDER : path.split("/")[2];
}

/** @param {unknown} error */
function reasonFor(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") {
    return "the browser's storage is full";
  }
  return name === "VersionError" ? "a newer cub3d has used this browser" : `the browser refuses (${messageOf(error)})`;
}

export class Store {
  /** Called with what this tab has changed, before that is stored. It may change more. @type {Listener} */
  onOwnChanges = () => {};
  /** Called with what other tabs have changed. @type {Listener} */
  onOtherChanges = () => {};
  /** Called with another tab's versions that have moved aside for this one's. @type {Listener} */
  onClash = () => {};
  onStatus = () => {};

  #tab = randomId();
  #count = 0;
  /** Of each file in memory, the stored write that it stems from. @type {Map<string, Write>} */
  #known = new Map();
  /** The changes that are not stored yet. @type {Map<string, Write>} */
  #pending = new Map();
  /** Why a batch was last refused. @type {Map<string, string>} */
  #failures = new Map();
  /** The batches that are worth a try. @type {Set<string>} */
  #due = new Set();
  /** @type {Promise<void> | undefined} */
  #writing;
  #folders = new Set([DATA_FOLDER, INDEX_FOLDER]);
  #hasJournal = false;
  #otherTabs = new BroadcastChannel("cub3d");

  /** Without a database it starts empty, and each change then says why it is not stored. */
  async start() {
    await replayJournals();
    await this.#refresh();
    this.#otherTabs.onmessage = () => this.#refresh();
    // A tab that was frozen, or in the cache of Back, may have missed messages.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) {
        this.retry();
        void this.#refresh();
      }
    });
  }

  /** Why something is not stored, if it has been refused. */
  get trouble() {
    return this.#failures.values().next().value;
  }

  /** @param {string} path Of any file of a project, or of the saves. */
  statusOf(path) {
    const batch = batchOf(path);
    if (this.#failures.has(batch)) {
      return "refused";
    }
    return [...this.#pending.keys()].some((other) => batchOf(other) === batch) ? "storing" : "stored";
  }

  /** @param {string} folder With its last slash. */
  async fetch(folder) {
    if (!this.#folders.has(folder)) {
      await this.#pull(folder);
      this.#folders.add(folder);
    }
  }

  /**
   * For a folder that is new, and so has nothing to fetch.
   * @param {string} folder
   */
  follow(folder) {
    this.#folders.add(folder);
  }

  /**
   * Frees the memory of the projects that are stored and not wanted.
   * @param {string[]} wanted
   */
  forgetAllBut(wanted) {
    for (const folder of this.#folders) {
      if (folder.startsWith("/projects/") && !wanted.includes(folder) && this.statusOf(folder) === "stored") {
        this.#folders.delete(folder);
        for (const path of filesUnder(folder)) {
          holdFile(path, undefined);
          this.#known.delete(path);
        }
      }
    }
  }

  /** Starts to store whatever has been written. It resolves when that is stored or refused. */
  flush() {
    this.#collect();
    this.#writing ??= this.#writeAll();
    this.onStatus();
    return this.#writing;
  }

  retry() {
    this.#failures.forEach((_, batch) => this.#due.add(batch));
    return this.flush();
  }

  /** For a tab that may be about to close. Returns whether nothing would be lost. */
  secure() {
    void this.flush();
    const batches = new Set(Array.from(this.#pending.keys(), batchOf));
    this.#hasJournal = true;
    const isInJournal = writeJournal(this.#tab, [...batches].map((batch) => this.#changesOf(batch)));
    return this.#pending.size === 0 || (isInJournal && !this.trouble);
  }

  #collect() {
    for (let paths = takeChanges(); paths.length > 0; paths = takeChanges()) {
      for (const path of paths) {
        this.#pending.set(path, { tab: this.#tab, count: ++this.#count });
        this.#due.add(batchOf(path));
      }
      this.onOwnChanges(paths);
    }
  }

  /** @param {string} batch */
  #changesOf(batch) {
    const own = [...this.#pending].filter(([path]) => batchOf(path) === batch);
    return own.map(([path, write]) => ({ path, write, bytes: readFile(path), base: this.#known.get(path) }));
  }

  async #writeAll() {
    // With nothing due, this would otherwise clear `#writing` before `flush` has set it.
    await undefined;
    // A batch that changes meanwhile joins the set again, and so gets another turn.
    for (const batch of this.#due) {
      this.#collect();
      this.#due.delete(batch);
      await this.#write(batch);
    }
    this.#writing = undefined;
    if (this.#hasJournal && this.#pending.size === 0) {
      this.#hasJournal = !writeJournal(this.#tab, []);
    }
    this.onStatus();
  }

  /** @param {string} batch */
  async #write(batch) {
    const changes = this.#changesOf(batch);
    let moved;
    try {
      moved = await writeFiles(changes, "stored");
    } catch (error) {
      this.#failures.set(batch, reasonFor(error));
      return;
    }
    this.#failures.delete(batch);
    for (const { path, write, bytes } of changes) {
      if (this.#pending.get(path) === write) {
        this.#pending.delete(path);
      }
      if (bytes) {
        this.#known.set(path, write);
      } else {
        this.#known.delete(path);
        // That has made room.
        this.#failures.forEach((_, refused) => this.#due.add(refused));
      }
    }
    this.#otherTabs.postMessage("changed");
    if (moved.length > 0) {
      await this.#refresh();
      this.onClash(moved);
    }
  }

  async #refresh() {
    const pulls = [...this.#folders].map((folder) => this.#pull(folder).catch(() => []));
    const paths = (await Promise.all(pulls)).flat();
    if (paths.length > 0) {
      this.onOtherChanges(paths);
    }
  }

  /**
   * Returns the paths that it has changed. A file that this tab is still storing stays as it is.
   * @param {string} folder
   */
  async #pull(folder) {
    const { paths, news } = await readFolder(folder, this.#known);
    this.#collect();
    const gone = filesUnder(folder).filter((path) => !paths.has(path) && this.#known.has(path));
    const changes = [...news, ...gone.map((path) => ({ path, bytes: undefined, write: undefined }))];
    const taken = changes.filter(({ path }) => !this.#pending.has(path));
    for (const { path, bytes, write } of taken) {
      holdFile(path, bytes);
      if (write) {
        this.#known.set(path, write);
      } else {
        this.#known.delete(path);
      }
    }
    return taken.map(({ path }) => path);
  }
}
