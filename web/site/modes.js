// Play, Check and Edit: which is open, on which map, and the buttons that hand that map on.

import { CheckerPanel } from "./checker.js";
import { addLink, listMaps } from "./cub3d.js";
import { element, messageOf, onClick } from "./dom.js";
import { listenToFiles } from "./files.js";
import { dismiss, say } from "./notice.js";
import { stage } from "./picture.js";

/** @typedef {"play" | "check" | "edit"} Mode */

/** @type {Mode[]} */
const MODES = ["play", "check", "edit"];
/** The path of a map at the top of a zip. */
const PACKED = /^\/[^/]+\.zip\/[^/]+$/i;

export class Modes {
  /** @type {Mode} */
  current = "play";
  #page;
  #panel;

  /** @param {import("./cub3d.js").Page} page */
  constructor(page) {
    this.#page = page;
    this.#panel = new CheckerPanel(page, () => this.#remember());
    for (const mode of MODES) {
      onClick(mode, () => {
        dismiss();
        this.#switchTo(mode);
      });
    }
    onClick("share", () => void this.#share());
    onClick("download", () => this.#download());
    for (const button of element("editor-bar", HTMLElement).querySelectorAll("button[data-action]")) {
      button.addEventListener("click", () => {
        stage.focus();
        page.perform(/** @type {Parameters<typeof page.perform>[0]} */ (button.getAttribute("data-action")));
      });
    }
    onClick("add-images", () => element("files", HTMLInputElement).click());
    listenToFiles((taken) => this.#takeFiles(taken), () => this.#folderForImages());
    addEventListener("hashchange", () => this.#openLink());
    document.addEventListener("visibilitychange", () => this.#panel.flush());
    // Another tab has stored something. Typing on in an old text would undo that.
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(`:${this.#panel.path}`)) {
        return;
      }
      if (this.current === "check") {
        this.#panel.open(this.#panel.path);
      } else if (this.current === "edit") {
        page.lookAgain();
      }
    });
  }

  /** Goes back to where the visitor was before a reload, or else to the link's map. */
  resume() {
    /** @type {{ mode?: Mode, path?: string }} */
    const { mode, path } = history.state ?? {};
    this.#openLink();
    if (mode && mode !== "play" && path && listMaps().includes(path)) {
      this.#panel.path = path;
      this.#show("check");
      this.#switchTo(mode);
    }
  }

  /** Whether the live view lags behind a map that cannot be played. */
  isViewOutdated() {
    return this.current === "check" && !this.#panel.isShown;
  }

  /**
   * The game's own keys and menus open the editor too.
   * @param {string} path
   */
  editorOpened(path) {
    this.#panel.path = path;
    this.#show("edit");
  }

  /** @param {Mode} mode */
  #switchTo(mode) {
    this.#panel.flush();
    const before = this.current;
    const ownMap = before === "play" ? undefined : this.#panel.path;
    this.#show(mode);
    if (mode === "check") {
      this.#panel.open(this.#panel.path);
      return;
    }
    stage.focus();
    if (mode === "edit") {
      if (before !== "edit") {
        this.#page.edit(ownMap);
      }
    } else if (!ownMap || !this.#page.playMap(ownMap)) {
      this.#page.showTitleMenu();
    }
  }

  /** @param {Mode} mode */
  #show(mode) {
    this.current = mode;
    document.body.dataset.mode = mode;
    for (const other of MODES) {
      element(other, HTMLButtonElement).ariaPressed = String(other === mode);
    }
    this.#remember();
  }

  /** Not in the address, which a reload would send to the host. */
  #remember() {
    history.replaceState({ mode: this.current, path: this.#panel.path }, "");
  }

  /** @param {import("./files.js").Taken} taken */
  #takeFiles({ maps, count, problems }) {
    dismiss();
    if (problems.length > 0) {
      say(problems.join("\n"));
    }
    if (count === 0) {
      return;
    }
    this.#panel.forgetImages();
    const [first] = maps;
    if (this.current === "edit" && !first) {
      this.#page.lookAgain();
      stage.focus();
    } else if (this.current === "play" && first && PACKED.test(first) && this.#page.playMap(first)) {
      this.#panel.path = first;
      stage.focus();
    } else {
      this.#show("check");
      this.#panel.open(this.#panel.bestOf(maps) ?? this.#panel.path);
    }
  }

  /** Loose images go beside the map that is being edited. */
  #folderForImages() {
    return this.current === "edit" ? (this.#panel.path ?? "").replace(/[^/]*$/, "") : "";
  }

  #openLink() {
    try {
      const path = addLink(location.hash.slice(1));
      if (path) {
        this.#panel.flush();
        this.#panel.path = path;
        this.#show("play");
        // A map may well be shared for what is wrong with it.
        if (!this.#page.playMap(path)) {
          this.#switchTo("check");
        }
      }
    } catch (error) {
      say(messageOf(error));
    }
  }

  /** In the other modes it is the game's map, or the editor's. */
  #checkedMap() {
    this.#panel.flush();
    return this.current === "check" ? this.#panel.path : undefined;
  }

  async #share() {
    const address = new URL(location.pathname, location.href);
    try {
      address.hash = this.#page.link(this.#checkedMap());
    } catch (error) {
      say(messageOf(error), { download: () => this.#download() });
      return;
    }
    const link = address.href;
    try {
      await navigator.clipboard.writeText(link);
      say("The link is copied. It holds the whole map.", { link });
    } catch {
      say("Copy this link. It holds the whole map.", { link });
    }
  }

  #download() {
    try {
      this.#page.download(this.#checkedMap());
    } catch (error) {
      say(messageOf(error));
    }
  }
}
