// The panel in which a map is typed and judged.

import { listMaps, MapChecker, newMap, readMap, removeMap, writeMap } from "./cub3d.js";
import { element, messageOf, onClick } from "./dom.js";
import { say } from "./notice.js";

/**
 * @typedef {object} Finding
 * @property {string} code
 * @property {"error" | "warning"} severity
 * @property {number | null} line
 * @property {number | null} column
 * @property {string} message
 * @property {string} hint
 */
/** @typedef {{ valid: boolean, findings: Finding[], omitted: number }} Report */

/** In milliseconds, after the last key. */
const TYPING_PAUSE = 120;
/** In characters. A text box takes seconds over more. */
const LONGEST_TEXT = 2_000_000;
/** So many of a repository's maps are tried for one that is worth showing first. */
const MOST_TRIED = 40;

const text = element("text", HTMLTextAreaElement);
const lineNumbers = element("line-numbers", HTMLElement);
const maps = element("maps", HTMLSelectElement);
const rules = element("rules", HTMLSelectElement);
const verdict = element("verdict", HTMLElement);
const findings = element("findings", HTMLElement);

export class CheckerPanel {
  /** Of the map in the panel. @type {string | undefined} */
  path;
  /** Whether the live view shows it. */
  isShown = false;
  #page;
  #onChoice;
  #checker = new MapChecker(rules.value);
  /** While typed text is waiting to be stored and judged. @type {number | undefined} */
  #timer;

  /**
   * @param {import("./cub3d.js").Page} page
   * @param {() => void} onChoice Called when the panel has another map.
   */
  constructor(page, onChoice) {
    this.#page = page;
    this.#onChoice = onChoice;
    text.addEventListener("input", () => {
      numberLines();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), TYPING_PAUSE);
    });
    text.addEventListener("scroll", () => (lineNumbers.scrollTop = text.scrollTop));
    maps.addEventListener("change", () => this.open(maps.value));
    rules.addEventListener("change", () => {
      this.forgetImages();
      this.open(this.path);
    });
    onClick("new-map", () => this.open(newMap()));
    onClick("remove-map", () => this.#remove());
  }

  /** @param {string} [wanted] By default the first, or a new one. */
  open(wanted) {
    this.flush();
    const known = listMaps();
    const path = known.find((path) => path === wanted) ?? known[0] ?? newMap();
    this.#choose(path);
    try {
      const source = readMap(path);
      if (source.length > LONGEST_TEXT) {
        throw new Error("The map is too long to show as text.");
      }
      text.value = source;
      text.readOnly = false;
    } catch (error) {
      text.value = messageOf(error);
      text.readOnly = true;
    }
    numberLines();
    this.#judge(path);
  }

  /**
   * A repository has more broken maps than good ones, for its tests.
   * @param {string[]} paths
   */
  bestOf(paths) {
    /** @param {string} path */
    const doubt = (path) => Number(/invalid|bad|error|wrong|fail|test/i.test(path));
    const likeliest = paths.toSorted((a, b) => doubt(a) - doubt(b) || a.localeCompare(b));
    return likeliest.slice(0, MOST_TRIED).find((path) => this.#report(path).valid) ?? likeliest[0];
  }

  /** Call it when files have been added. */
  forgetImages() {
    this.#checker.free();
    this.#checker = new MapChecker(rules.value);
  }

  /** Stores and judges what has been typed, if that is still to do. */
  flush() {
    if (this.#timer === undefined || !this.path) {
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const path = writeMap(this.path, text.value);
    this.#choose(path);
    this.#judge(path);
  }

  /** @param {string} path */
  #choose(path) {
    this.path = path;
    maps.replaceChildren(...listMaps().map((path) => new Option(path.slice(1), path)));
    maps.value = path;
    this.#onChoice();
  }

  #remove() {
    this.flush();
    if (this.path && confirm(`Remove ${this.path.slice(1)} from this browser?`)) {
      removeMap(this.path);
      this.open();
    }
  }

  /**
   * @param {string} path
   * @returns {Report}
   */
  #report(path) {
    return JSON.parse(this.#checker.check(path));
  }

  /** @param {string} path */
  #judge(path) {
    try {
      showReport(this.#report(path));
      this.isShown = this.#page.showMap(this.#checker, path);
    } catch (error) {
      say(messageOf(error));
    }
  }
}

function numberLines() {
  const count = text.value.split("\n").length;
  // The last line leaves room for the text's scroll bar.
  lineNumbers.textContent = `${Array.from({ length: count }, (_, index) => index + 1).join("\n")}\n\n`;
  lineNumbers.scrollTop = text.scrollTop;
}

/** @param {Report} report */
function showReport(report) {
  const count = report.findings.length + report.omitted;
  const counted = `${count} ${report.valid ? "warning" : "finding"}${count === 1 ? "" : "s"}`;
  verdict.textContent = `${report.valid ? "Valid" : "Refused"}${count ? `, with ${counted}` : ""}`;
  verdict.classList.toggle("is-valid", report.valid);
  findings.replaceChildren(...report.findings.map(listItem));
}

/** @param {Finding} finding */
function listItem({ code, severity, line, column, message, hint }) {
  const detail = document.createElement("small");
  detail.textContent = `${severity}[${code}]: ${hint}`;
  const button = document.createElement("button");
  button.className = severity;
  button.append(line ? `Line ${line}: ${message}` : message, detail);
  button.addEventListener("click", () => goTo(line ?? 1, column ?? 1));
  const item = document.createElement("li");
  item.append(button);
  return item;
}

/**
 * Selects a character. Both are counted from 1, and columns in whole characters.
 * @param {number} line
 * @param {number} column
 */
function goTo(line, column) {
  const lines = text.value.split("\n");
  const characters = [...(lines[line - 1] ?? "")];
  const above = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const start = above + characters.slice(0, column - 1).join("").length;
  text.focus();
  text.setSelectionRange(start, start + (characters[column - 1]?.length ?? 0));

  const style = getComputedStyle(text);
  /** Of a character in a monospace font, as a share of its size. */
  const ADVANCE = 0.6;
  text.scrollTop = line * parseFloat(style.lineHeight) - text.clientHeight / 2;
  text.scrollLeft = column * ADVANCE * parseFloat(style.fontSize) - text.clientWidth / 2;
}
