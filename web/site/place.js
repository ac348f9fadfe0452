// Where the visitor is. The tab's history has it for a reload and for Back, and local storage for the
// next visit. It is not in the address, which a reload would send to the host.

import { localEntries, parseVersioned, setLocal } from "./local-storage.js";
import { isAtMatch } from "./match.js";

/** @typedef {"play" | "check" | "edit"} Mode */
/** @typedef {import("./projects.js").Original | { path: string }} Work A map. */
/**
 * @typedef {object} Place
 * @property {Mode} mode
 * @property {string} rules
 * @property {Work} [work] With none, Play has the title menu, and the other modes the list of projects.
 */

const KEY = "cub3d-place";
const VERSION = 1;

/** @type {Place} */
const FIRST = { mode: "play", rules: "normal" };

/**
 * @param {Place} place
 * @param {"push" | "replace"} how
 */
export function remember(place, how) {
  const json = JSON.stringify({ ...place, version: VERSION });
  // A link that stayed in the address would win over the changes to its map.
  const address = new URL(location.href);
  address.hash = isAtMatch() && place.mode === "play" ? address.hash : "";
  address.searchParams.delete("level");
  const isNew = json !== history.state;
  if (isNew || address.href !== location.href) {
    history[how === "push" && isNew ? "pushState" : "replaceState"](json, "", address);
  }
  if (!document.hidden) {
    setLocal(KEY, json);
  }
}

/** @returns {Place} What the address asks for, or else where this tab or the last one was. */
export function wantedPlace() {
  const own = typeof history.state === "string" ? history.state : undefined;
  /** @type {Place} */
  const last = parseVersioned(own ?? localEntries(KEY)[0]?.[1], VERSION) ?? FIRST;
  const level = new URLSearchParams(location.search).get("level");
  const link = location.hash.startsWith("#map=") ? location.hash.slice(1) : undefined;
  const work = link ? { link } : level ? { level } : undefined;
  return work || isAtMatch() ? { mode: "play", rules: last.rules, work } : last;
}
