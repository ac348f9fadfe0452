// The panel in which a map is typed and judged.

import { decodeMap, MapChecker, readFile } from "./cub3d.js";
import { element, make, messageOf, using, withCode } from "./dom.js";
import { withinProject } from "./projects.js";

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
const rules = element("rules", HTMLSelectElement);
const verdict = element("verdict", HTMLElement);
const findings = element("findings", HTMLElement);

export class CheckerPanel {
  /** Whether the live view shows the map in the panel. */
  isShown = false;
  #page;
  /** @type {MapChecker | undefined} */
  #checker;
  /** While typed text is waiting to be judged. @type {number | undefined} */
  #timer;

  /**
   * @param {import("./cub3d.js").Page} page
   * @param {(text: string, kind: "typed" | "whole") => string | undefined} onInput Stores the text, and
   *   returns the map's path.
   */
  constructor(page, onInput) {
    this.#page = page;
    let isWhole = false;
    text.addEventListener("beforeinput", () => {
      isWhole = text.value.slice(text.selectionStart, text.selectionEnd).trim() === text.value.trim();
    });
    text.addEventListener("input", () => {
      const path = onInput(text.value, isWhole ? "whole" : "typed");
      numberLines();
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => path && this.#judge(path), isWhole ? 0 : TYPING_PAUSE);
    });
    text.addEventListener("scroll", () => (lineNumbers.scrollTop = text.scrollTop));
  }

  /**
   * It reads the map's images afresh.
   * @param {string | undefined} path With none, the panel rests.
   * @param {string} wantedRules
   */
  open(path, wantedRules) {
    clearTimeout(this.#timer);
    rules.value = wantedRules;
    this.#checker?.free();
    this.#checker = path ? new MapChecker(wantedRules) : undefined;
    if (path) {
      this.show(path);
    }
  }

  /** @param {string} path */
  show(path) {
    clearTimeout(this.#timer);
    try {
      const source = decodeMap(readFile(path) ?? new Uint8Array());
      if (source.length > LONGEST_TEXT) {
        throw new Error("is too long to show as text");
      }
      replaceText(source);
      text.readOnly = false;
    } catch (error) {
      text.value = `The file ${messageOf(error)}.`;
      text.readOnly = true;
    }
    numberLines();
    this.#judge(path);
  }

  /** @param {string} path */
  #judge(path) {
    if (this.#checker) {
      showReport(JSON.parse(this.#checker.check(path)));
      this.isShown = this.#page.preview(this.#checker, path);
    }
  }
}

/**
 * The map to show first. A repository has more broken ones than good ones, for its tests.
 * @param {string[]} paths
 * @param {string} wantedRules
 * @returns {string | undefined}
 */
export function bestOf(paths, wantedRules) {
  /** @param {string} path */
  const doubt = (path) => Number(/invalid|bad|error|wrong|fail|test/i.test(withinProject(path)));
  const likeliest = paths.toSorted((a, b) => doubt(a) - doubt(b));
  const valid = using(new MapChecker(wantedRules), (checker) =>
    likeliest.slice(0, paths.length > 1 ? MOST_TRIED : 0).find((path) => JSON.parse(checker.check(path)).valid),
  );
  return valid ?? likeliest[0];
}

/**
 * The caret goes to where the two texts part, which after an undo is the change.
 * @param {string} source
 */
function replaceText(source) {
  const before = text.value;
  text.value = source;
  let same = 0;
  while (same < before.length && before[same] === text.value[same]) {
    same++;
  }
  text.setSelectionRange(same, same);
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
  const detail = make("small", `${severity}[${code}]: `, ...withCode(hint));
  const button = make("button", ...withCode(line ? `Line ${line}: ${message}` : message), detail);
  button.className = severity;
  button.addEventListener("click", () => goTo(line ?? 1, column ?? 1));
  return make("li", button);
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
