// Play, Check and Edit: which is open, and on which map. A map's file is its one text, and every mode
// reads that.

import { bestOf, CheckerPanel } from "./checker.js";
import { decodeMap, encodeLike, extensionFor, hasFile, isMap, mapOfLevel, mapsUnder, readFile, writeFile } from "./cub3d.js";
import { imagesOf, purposeOf, takeImages, takeMaps } from "./deliveries.js";
import { ask } from "./dialog.js";
import { element, messageOf, someOf } from "./dom.js";
import { downloadMap, shareMap } from "./handing-on.js";
import { isAtMatch } from "./match.js";
import { dismiss, say } from "./notice.js";
import { stage } from "./picture.js";
import { remember, wantedPlace } from "./place.js";
import { askForLastingStorage, showProjects } from "./project-list.js";
import { fileName, folderOf, moveFile, projectOf, withinProject } from "./projects.js";
import { RunningLevel } from "./running-level.js";
import { DATA_FOLDER } from "./store.js";
import { noteChangedTexts, noteText, stepText } from "./undo.js";
import { showMaps, showStatus, showTrouble } from "./work-bar.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {import("./place.js").Mode} Mode */

/** @type {Mode[]} */
export const MODES = ["play", "check", "edit"];
const NEW_MAPS = { cub: "lesson/room", ber: "classic/1-garden" };
const MAX_PROBLEMS = 3;

export class Modes {
  /** @type {Mode} */
  mode = "play";
  #rules = "normal";
  /** The path of the map that is open. In Play, the running level knows best. @type {string | undefined} */
  #map;
  #running;
  #page;
  #store;
  #projects;
  #panel;
  /** Jobs wait for the database and for the visitor's answers, so they take turns. */
  #queue = Promise.resolve();

  /**
   * @param {import("./cub3d.js").Page} page
   * @param {import("./store.js").Store} store
   * @param {import("./projects.js").Projects} projects
   */
  constructor(page, store, projects) {
    this.#page = page;
    this.#store = store;
    this.#projects = projects;
    this.#running = new RunningLevel(page, projects);
    this.#panel = new CheckerPanel(page, (text, kind) => this.#typed(text, kind));
    store.onOwnChanges = (paths) => this.#ownChanges(paths);
    store.onOtherChanges = (paths) => this.#otherChanges(paths);
    store.onStatus = () => this.#showStatus();
    store.onClash = (paths) => {
      projects.noteChanges(paths);
      void store.flush();
      const names = someOf(paths.map(fileName));
      say(`Another tab has changed the same file. Its version is kept as ${names}.`);
    };
  }

  /** Whether the live view lags behind a map that cannot be played. */
  isViewOutdated() {
    return this.mode === "check" && !this.#panel.isShown;
  }

  /** Goes where the address or the history says. */
  arrive() {
    return this.#inTurn(async () => {
      const { mode, rules, work } = wantedPlace();
      this.#rules = rules;
      dismiss();
      const map = await this.#open(work).catch((error) => void say(messageOf(error)));
      this.#show(MODES.includes(mode) ? mode : "play", map, "replace");
      this.#offerChangedCopy(work);
      if (isAtMatch()) {
        this.#page.join(location.href);
      }
    });
  }

  /**
   * Check and Edit begin at the list, unless a map of the visitor's is open.
   * @param {Mode} mode
   */
  switchTo(mode) {
    this.#act(() => {
      const map = this.#openMap();
      if (mode !== this.mode) {
        this.#show(mode, this.mode === "play" && this.#projects.builtIn(map) ? undefined : map);
      } else if (mode !== "check") {
        stage.focus();
      }
    });
  }

  showList() {
    this.#act(() => this.#show(this.#workMode(), undefined));
  }

  openPlayed(mode = this.#workMode()) {
    this.#act(() => this.#show(mode, this.#playedOrFirst()));
  }

  /** @param {string} map */
  chooseMap(map) {
    this.#act(() => this.#show(this.mode, map));
  }

  /** @param {string} rules */
  chooseRules(rules) {
    this.#rules = rules;
    this.#act(() => this.#show(this.mode, this.#map, "replace"));
  }

  /**
   * @param {"cub" | "ber"} extension
   * @param {string} [text]
   */
  newMap(extension, text) {
    this.#act(() => {
      const example = mapOfLevel(NEW_MAPS[extension])?.intoBytes() ?? new Uint8Array();
      const bytes = new TextEncoder().encode(text ?? decodeMap(example).replace(/^#.*\n/, ""));
      const name = this.#projects.freeName("my-map");
      const path = `${name}.${extension}`;
      const id = this.#projects.create({ name, isTyped: true }, [{ path, bytes }]);
      this.#show(this.#workMode(), folderOf(id) + path);
    });
  }

  /** @param {string} text Pasted anywhere but into a field. */
  paste(text) {
    if (this.mode !== "play" && !this.#map && text.includes("\n")) {
      this.newMap(extensionFor(text) === "ber" ? "ber" : "cub", text);
    }
  }

  removeMap() {
    this.#act(async () => {
      const map = this.#map;
      if (map && (await ask(`Remove ${fileName(map)}?`, "The project's other files stay.", ["Remove"]))) {
        writeFile(map, undefined);
        this.#show(this.mode, await this.#open({ path: map }), "replace");
      }
    });
  }

  /** @param {number} steps Back if negative. */
  stepHistory(steps) {
    this.#act(() => {
      if (this.#map) {
        stepText(this.#map, steps);
        if (this.mode === "check") {
          this.#followFormat(this.#map);
        }
        this.#showText();
      }
    });
  }

  share() {
    const map = this.#mapToHandOn();
    if (map) {
      void shareMap(map, this.#projects.builtIn(map));
    }
  }

  download() {
    this.#act(() => {
      const map = this.#mapToHandOn();
      return map && downloadMap(map);
    });
  }

  /** @param {Promise<import("./files.js").Drop>} drop */
  receive(drop) {
    this.#act(async () => {
      const { deliveries, problems } = await drop;
      const hasMap = (/** @type {import("./files.js").Delivery} */ it) => it.files.some(({ path }) => isMap(path));
      for (const delivery of deliveries.filter(hasMap)) {
        await this.#receiveMaps(delivery);
      }
      const images = deliveries.filter((it) => !hasMap(it)).flatMap((it) => it.files);
      const map = this.#openMap();
      if (images.length > 0 && map && (this.mode !== "play" || !this.#projects.builtIn(map))) {
        await this.#addImages(images, map);
      } else if (images.length > 0) {
        problems.push("Images belong to a map. Open one first, or drop them together with it.");
      }
      if (problems.length > 0) {
        say(problems.slice(0, MAX_PROBLEMS).join("\n"));
      }
    });
  }

  /**
   * The game's own menus start levels too.
   * @param {string} path
   * @param {boolean} isBuiltIn
   */
  levelStarted(path, isBuiltIn) {
    this.#running.started(path, isBuiltIn);
    void this.#inTurn(() => {
      if (this.mode === "play") {
        this.#map = this.#running.map;
        this.#showPlace("replace");
        if (!isBuiltIn && !this.#running.hasPresentText()) {
          this.#page.say("This save has the map as it was then. Check, Edit, Share and Download have it as it is now");
        }
      }
    });
  }

  /** @param {string} path */
  fetchProjectOf(path) {
    void this.#inTurn(() => this.#projects.fetch(projectOf(path)).finally(() => this.#page.goOnLoading()));
  }

  /** @param {() => unknown} job */
  #inTurn(job) {
    const run = async () => {
      try {
        await job();
      } catch (error) {
        say(messageOf(error));
      }
      void this.#store.flush();
    };
    return (this.#queue = this.#queue.then(run));
  }

  /**
   * The same for something that the visitor does, which outdates the last notice.
   * @param {() => unknown} job
   */
  #act(job) {
    void this.#inTurn(() => {
      dismiss();
      return job();
    });
  }

  #workMode() {
    return this.mode === "play" ? "check" : this.mode;
  }

  #openMap() {
    return this.mode === "play" ? this.#running.map : this.#map;
  }

  /** Before any level has been played, the first lies behind the title menu. */
  #playedOrFirst() {
    return this.#running.map ?? this.#projects.openOriginal({ level: "01" });
  }

  #mapToHandOn() {
    void this.#store.flush();
    return this.mode === "play" ? this.#playedOrFirst() : this.#map;
  }

  /**
   * Returns the path of its map, with the project in memory. A map that is gone gives way to another
   * of its project.
   * @param {import("./place.js").Work | undefined} work
   */
  async #open(work) {
    if (work && "path" in work) {
      const id = projectOf(work.path);
      await this.#projects.fetch(id);
      if (id === undefined || !this.#projects.get(id)) {
        return undefined;
      }
      return hasFile(work.path) ? work.path : bestOf(mapsUnder(folderOf(id)), this.#rules);
    }
    const map = work && this.#projects.openOriginal(work);
    if (work && "level" in work && !map) {
      throw new Error(`There is no level called "${work.level}".`);
    }
    return map;
  }

  /** @param {import("./projects.js").Project} project */
  #openProject({ id, lastMap }) {
    return this.#open({ path: folderOf(id) + (lastMap ?? "") });
  }

  /** @param {import("./place.js").Work | undefined} work */
  #offerChangedCopy(work) {
    const isOfLink = (/** @type {unknown} */ original) => JSON.stringify(original) === JSON.stringify(work);
    const copy = work && "link" in work && this.#projects.list().find((project) => isOfLink(project.original));
    if (copy) {
      const action = () => this.#act(async () => this.#show(this.mode, await this.#openProject(copy)));
      say("This is the link's own map. You also have a changed copy.", { label: "Open my copy", action });
    }
  }

  /**
   * A map that cannot be played or edited is checked instead: it may well be shared for its faults.
   * @param {Mode} mode
   * @param {string | undefined} map
   * @param {"push" | "replace"} [how]
   */
  #show(mode, map, how = "push") {
    map ??= mode === "play" ? this.#running.map : undefined;
    const hasOpened = mode === "check" || this.#showInPicture(mode, map);
    this.mode = hasOpened ? mode : "check";
    this.#map = map;
    if (!map && this.mode !== "play") {
      this.#page.showNothing();
    } else if (map) {
      noteText(map);
    }
    this.#showPlace(how);
    this.#panel.open(this.mode === "check" ? map : undefined, this.#rules);
    if (this.mode === "play" || (this.mode === "edit" && map)) {
      stage.focus();
    }
    const inUse = [map, this.#running.map].map((path) => folderOf((path && projectOf(path)) ?? ""));
    this.#store.forgetAllBut(inUse);
  }

  /**
   * Returns whether it could.
   * @param {"play" | "edit"} mode
   * @param {string | undefined} map
   */
  #showInPicture(mode, map) {
    const name = map && this.#running.nameFor(map);
    if (mode === "play" && !name) {
      this.#page.resume();
    } else if (mode === "play" && name && !this.#page.play(name)) {
      say("This map cannot be played yet.");
      return false;
    } else if (mode === "edit" && map) {
      try {
        this.#page.edit(map, this.#rules);
      } catch (error) {
        say(messageOf(error));
        return false;
      }
    }
    return true;
  }

  /**
   * Brings the document and the history up to date.
   * @param {"push" | "replace"} how
   */
  #showPlace(how) {
    const map = this.#map;
    const isListing = this.mode !== "play" && !map;
    document.body.dataset.mode = this.mode;
    document.body.classList.toggle("is-listing", isListing);
    for (const mode of MODES) {
      element(mode, HTMLButtonElement).ariaPressed = String(mode === this.mode);
    }
    for (const id of ["share", "download"]) {
      element(id, HTMLButtonElement).disabled = isListing;
    }
    element("open-played", HTMLElement).textContent = `Open ${fileName(this.#playedOrFirst() ?? "")}`;
    const project = this.#projects.get(map && projectOf(map));
    const work = this.#projects.originalOf(map) ?? (map ? { path: map } : undefined);
    remember({ mode: this.mode, rules: this.#rules, work }, how);
    if (project && map) {
      showMaps(project, map);
    } else if (isListing) {
      this.#showList();
    }
    this.#showStatus();
  }

  #showList() {
    showProjects(this.#projects, this.#store, {
      open: (project) => this.#act(async () => this.#show(this.mode, await this.#openProject(project))),
      openOriginal: (original) => this.#act(async () => this.#show(this.mode, await this.#open(original))),
      change: (job) => this.#act(() => job().finally(() => this.#showList())),
    });
  }

  #showStatus() {
    const hadTrouble = showTrouble(this.#store.trouble);
    const id = this.#map && projectOf(this.#map);
    if (this.#map && id) {
      showStatus(this.#map, this.#projects.isUnchanged(id) ? "unchanged" : this.#store.statusOf(this.#map));
    } else if (this.mode !== "play" && hadTrouble !== Boolean(this.#store.trouble)) {
      this.#showList();
    }
  }

  /** For when something other than the open mode has changed the map. */
  #showText() {
    if (this.#map && this.mode === "check") {
      this.#panel.show(this.#map);
    } else if (this.#map && this.mode === "edit") {
      this.#page.mapChanged(this.#map);
    }
  }

  /**
   * @param {import("./projects.js").ProjectFile[]} images
   * @param {string} map The one that is open.
   */
  async #addImages(images, map) {
    const news = await takeImages(images, map);
    if (!news) {
      return;
    }
    this.#imagesChanged(map);
    // A notice would take room from the editor, and move its panels.
    if (this.mode === "edit") {
      this.#page.say(news.replaceAll("`", ""));
    } else {
      say(news);
    }
  }

  /** @param {string} map The one that is open. */
  #imagesChanged(map) {
    if (this.mode === "play") {
      this.#show("check", map);
    }
    this.#page.imagesChanged(folderOf(projectOf(map) ?? ""));
    this.#panel.open(this.mode === "check" ? map : undefined, this.#rules);
    if (this.mode === "edit") {
      stage.focus();
    }
  }

  /**
   * Returns the map's path, which a paste may have changed.
   * @param {string} text
   * @param {"typed" | "whole"} kind
   */
  #typed(text, kind) {
    if (this.#map) {
      dismiss();
      const old = kind === "typed" ? readFile(this.#map) : undefined;
      writeFile(this.#map, encodeLike(text, old ?? new Uint8Array()));
      noteText(this.#map, kind);
      if (kind === "whole") {
        this.#followFormat(this.#map);
      }
      void this.#store.flush();
    }
    return this.#map;
  }

  /**
   * A map that was made here takes the extension of a text that replaces all of it.
   * @param {string} map
   */
  #followFormat(map) {
    const isTyped = this.#projects.get(projectOf(map))?.isTyped;
    const extension = isTyped && extensionFor(new TextDecoder().decode(readFile(map)));
    const wanted = extension ? map.replace(/[^.]*$/, extension) : map;
    if (!hasFile(wanted)) {
      moveFile(map, wanted);
      this.#map = wanted;
      this.#showPlace("replace");
    }
  }

  /** @param {import("./files.js").Delivery} delivery */
  async #receiveMaps(delivery) {
    const map = this.#openMap();
    const open = map && projectOf(map);
    const project = this.#projects.get(open);
    const purpose = map && project ? await purposeOf(delivery, map, project) : "project";
    if (map && purpose === "images") {
      return this.#addImages(imagesOf(delivery.files), map);
    }
    const id = purpose === "project" ? await takeMaps(delivery, this.#projects, open) : undefined;
    if (!id) {
      return;
    }
    this.#page.imagesChanged(folderOf(id));
    const maps = mapsUnder(folderOf(id));
    const isPack = delivery.kind === "zip" && !withinProject(maps[0]).includes("/");
    if (isPack && this.mode === "play") {
      this.#show("play", maps[0]);
    } else {
      const same = id === open ? maps.find((other) => other === map) : undefined;
      this.#show(this.#workMode(), same ?? bestOf(maps, this.#rules));
    }
  }

  /** @param {string[]} paths */
  #ownChanges(paths) {
    const id = this.#map && projectOf(this.#map);
    const wasUnchanged = id !== undefined && this.#projects.isUnchanged(id);
    this.#projects.noteChanges(paths);
    noteChangedTexts(paths);
    if (paths.some(projectOf)) {
      askForLastingStorage();
    }
    if (this.mode === "edit" && paths.includes(this.#map ?? "")) {
      dismiss();
    }
    if (wasUnchanged && !this.#projects.isUnchanged(id)) {
      this.#showPlace("replace");
    }
  }

  /** @param {string[]} paths */
  #otherChanges(paths) {
    noteChangedTexts(paths);
    if (paths.some((path) => path.startsWith(DATA_FOLDER))) {
      this.#page.listSaves();
    }
    const map = this.#map;
    const id = map && projectOf(map);
    const moved = this.#projects.moveOriginals().get(map);
    if (this.mode === "play") {
      return;
    }
    if (!map) {
      this.#showList();
    } else if (moved) {
      this.#show(this.mode, moved, "replace");
    } else if (!hasFile(map) || !this.#projects.get(id)) {
      const others = id && this.#projects.get(id) ? mapsUnder(folderOf(id)) : [];
      this.#show(this.mode, others[0], "replace");
      say(`Another tab has removed or renamed ${fileName(map)}.`);
    } else {
      this.#showPlace("replace");
      if (paths.includes(map)) {
        this.#showText();
      }
      if (paths.some((path) => projectOf(path) === id && !isMap(path))) {
        this.#imagesChanged(map);
      }
    }
  }
}
