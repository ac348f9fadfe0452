// The browser's IndexedDB, as files that several tabs write.
//
// Each file has a list of its last writers. A change names the write that it was made from, so a tab
// notices when it is about to replace what it has never seen. Both versions are then kept.

/** @typedef {{ tab: string, count: number }} Write One tab's nth change. */
/**
 * @typedef {object} Change
 * @property {string} path
 * @property {Uint8Array | undefined} bytes With none, the file is removed.
 * @property {Write} write
 * @property {Write | undefined} base
 */
/** @typedef {{ path: string, bytes: Uint8Array, write: Write }} StoredFile */

/** Other pages of the same host share its databases. */
const NAME = "cub3d";
const VERSION = 1;
const TABLES = ["bytes", "writers"];
const MAX_WRITERS = 16;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => TABLES.forEach((table) => request.result.createObjectStore(table));
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * Runs `work` in one transaction: all of it takes effect, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(bytes: IDBObjectStore, writers: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    const transaction = (await (connection ??= open())).transaction(TABLES, mode);
    const end = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser gave the write up."));
    });
    const done = work(transaction.objectStore("bytes"), transaction.objectStore("writers"));
    const [ending, outcome] = await Promise.allSettled([end, done]);
    if (ending.status === "rejected") {
      throw ending.reason;
    }
    if (outcome.status === "rejected") {
      throw outcome.reason;
    }
    return outcome.value;
  } catch (error) {
    // Safari drops a connection in a tab that has been in the background.
    connection = undefined;
    throw error;
  }
}

/**
 * @param {Write | undefined} a
 * @param {Write | undefined} b
 */
function isSameWrite(a, b) {
  return a?.tab === b?.tab && a?.count === b?.count;
}

/**
 * @param {Uint8Array | undefined} a
 * @param {Uint8Array | undefined} b
 */
export function areEqual(a, b) {
  return a && b ? a.length === b.length && a.every((byte, index) => byte === b[index]) : a === b;
}

/**
 * The paths of all files in a folder, and those files whose last write is not the known one.
 * @param {string} folder With its last slash.
 * @param {Map<string, Write>} known
 * @returns {Promise<{ paths: Set<string>, news: StoredFile[] }>}
 */
export function readFolder(folder, known) {
  return transact("readonly", async (bytes, writers) => {
    const range = IDBKeyRange.bound(folder, `${folder.slice(0, -1)}0`, false, true);
    const [keys, lists] = await Promise.all([result(writers.getAllKeys(range)), result(writers.getAll(range))]);
    const files = keys.map((key, index) => ({ path: String(key), write: lists[index][0] }));
    const unknown = files.filter(({ path, write }) => !isSameWrite(write, known.get(path)));
    const news = await Promise.all(unknown.map(async (file) => ({ ...file, bytes: await result(bytes.get(file.path)) })));
    return { paths: new Set(files.map((file) => file.path)), news };
  });
}

/**
 * Where a second version of a file can be kept. Settings and lists have no such place, and need none.
 * @param {string} path
 * @returns {Generator<string>}
 */
export function* placesBeside(path) {
  const isSave = /^\/\.cub3d\/.*save(-\d+)?\.toml$/.test(path);
  for (let number = 2; isSave || path.startsWith("/projects/"); number++) {
    yield isSave ? `/.cub3d/autosave-${number}.toml` : path.replace(/(\.[^./]*)?$/, `-${number}$1`);
  }
}

/**
 * Where another tab has written a file meanwhile, one version moves aside: the stored one, or else
 * the change, if that was left by a tab that has closed since.
 * @param {Change[]} changes
 * @param {"stored" | "change"} yielder
 * @returns {Promise<string[]>} The paths of those that have moved.
 */
export function writeFiles(changes, yielder) {
  return transact("readwrite", async (bytes, writers) => {
    const taken = new Set(changes.map((change) => change.path));
    /** @type {string[]} */
    const moved = [];
    /**
     * @param {Change} change
     * @param {Uint8Array | undefined} content
     */
    const setAside = async ({ path, write }, content) => {
      for (const place of content ? placesBeside(path) : []) {
        if (!taken.has(place) && (await result(writers.count(place))) === 0) {
          bytes.put(content, place);
          writers.put([write], place);
          taken.add(place);
          moved.push(place);
          return;
        }
      }
    };

    /** @type {(Write[] | undefined)[]} */
    const lists = await Promise.all(changes.map(({ path }) => result(writers.get(path))));
    for (const [index, change] of changes.entries()) {
      const { path, write } = change;
      const earlier = lists[index] ?? [];
      if (earlier.some(({ tab, count }) => tab === write.tab && count >= write.count)) {
        continue;
      }
      const others = earlier.filter(({ tab }) => tab !== write.tab).slice(0, MAX_WRITERS);
      const isUnseen = earlier[0] && earlier[0].tab !== write.tab && !isSameWrite(earlier[0], change.base);
      const stored = isUnseen ? await result(bytes.get(path)) : undefined;
      const isRival = isUnseen && !areEqual(stored, change.bytes);
      if (isRival && (yielder === "change" || !change.bytes)) {
        await setAside(change, change.bytes);
        writers.put([...others, write], path);
      } else if (change.bytes) {
        await setAside(change, isRival ? stored : undefined);
        bytes.put(change.bytes, path);
        writers.put([write, ...others], path);
      } else {
        bytes.delete(path);
        writers.delete(path);
      }
    }
    return moved;
  });
}
