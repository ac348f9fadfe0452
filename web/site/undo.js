// The texts that each map has had during this visit. The editor and the box of text share them.

import { readFile, writeFile } from "./cub3d.js";
import { areEqual } from "./database.js";

/** Of one map's earlier texts. The last one is kept whatever its size. */
const MAX_BYTES = 64 << 20;
const MAX_STEPS = 1000;
/** In milliseconds. Typing with no longer a pause is one step. */
const TYPING_PAUSE = 1000;

/** @typedef {{ texts: Uint8Array[], index: number, typedAt: number }} History */

/** @type {Map<string, History>} */
const histories = new Map();

/**
 * Notes the map's present text, if that is new. The first call starts its history.
 * @param {string} path
 * @param {"typed" | "whole"} [kind]
 */
export function noteText(path, kind = "whole") {
  const text = readFile(path);
  const history = histories.get(path) ?? { texts: [], index: -1, typedAt: -Infinity };
  if (!text || areEqual(text, history.texts[history.index])) {
    return;
  }
  histories.set(path, history);
  const isSameStep = kind === "typed" && performance.now() - history.typedAt < TYPING_PAUSE;
  history.typedAt = kind === "typed" ? performance.now() : -Infinity;
  const { texts } = history;
  texts.splice(history.index + (isSameStep ? 0 : 1), Infinity, text);
  let bytes = texts.reduce((sum, text) => sum + text.length, 0);
  while (texts.length > MAX_STEPS || (texts.length > 2 && bytes > MAX_BYTES)) {
    bytes -= texts.shift()?.length ?? 0;
  }
  history.index = texts.length - 1;
}

/** @param {string[]} paths Those that have no history are passed over. */
export function noteChangedTexts(paths) {
  paths.filter((path) => histories.has(path)).forEach((path) => noteText(path));
}

/**
 * @param {string} path
 * @param {number} steps Back if negative.
 */
export function canStep(path, steps) {
  const history = histories.get(path);
  return history?.texts[history.index + steps] !== undefined;
}

/**
 * Writes an earlier or a later text, if there is one.
 * @param {string} path
 * @param {number} steps
 */
export function stepText(path, steps) {
  const history = histories.get(path);
  if (history && canStep(path, steps)) {
    history.index += steps;
    history.typedAt = -Infinity;
    writeFile(path, history.texts[history.index]);
  }
}

/**
 * @param {string} from
 * @param {string} to
 */
export function moveHistory(from, to) {
  const history = histories.get(from);
  if (history) {
    histories.delete(from);
    histories.set(to, history);
  }
}
