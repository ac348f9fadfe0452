// The changes of a tab that is closing. The database may not get to them, so they also go into local
// storage, where the next visit finds them.

import { writeFiles } from "./database.js";
import { fromByteText, localEntries, parseVersioned, setLocal, toByteText } from "./local-storage.js";

/** @typedef {import("./database.js").Change} Change */

const PREFIX = "cub3d-journal:";
const VERSION = 1;
/** Local storage takes about so many characters. */
const MAX_BYTES = 4_000_000;

/**
 * Returns whether they are all safe.
 * @param {string} tab
 * @param {Change[][]} batches Each is written whole or not at all.
 */
export function writeJournal(tab, batches) {
  /** @param {Change[]} batch */
  const size = (batch) => batch.reduce((sum, change) => sum + (change.bytes?.length ?? 0), 0);
  const small = batches.filter((batch) => size(batch) <= MAX_BYTES);
  const changes = small.flat().map((change) => ({ ...change, bytes: change.bytes && toByteText(change.bytes) }));
  const text = changes.length > 0 ? JSON.stringify({ version: VERSION, changes }) : undefined;
  return setLocal(PREFIX + tab, text) && small.length === batches.length;
}

/** What the database has already is passed over. A journal that it refuses stays for the next visit. */
export async function replayJournals() {
  for (const [key, text] of localEntries(PREFIX)) {
    /** @type {{ changes: (Omit<Change, "bytes"> & { bytes?: string })[] } | undefined} */
    const journal = parseVersioned(text, VERSION);
    if (journal) {
      const changes = journal.changes.map((change) => ({
        ...change,
        bytes: change.bytes === undefined ? undefined : fromByteText(change.bytes),
      }));
      await writeFiles(changes, "change").then(() => setLocal(key, undefined), console.warn);
    }
  }
}
