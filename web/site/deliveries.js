// What becomes of dropped files: a new project, an update of an old one, or images for the open one.

import { filesUnder, hasFile, holdFile, isMap, MapChecker, readFile, writeFile } from "./cub3d.js";
import { areEqual } from "./database.js";
import { ask } from "./dialog.js";
import { someOf, using } from "./dom.js";
import { fileName, folderOf, folderPart, projectOf, stemOf, withinProject } from "./projects.js";
import { randomId } from "./store.js";
import { noteText } from "./undo.js";

/** @typedef {import("./projects.js").ProjectFile} ProjectFile */

/** So many maps of one drop are asked where they want its loose images. */
const MAX_ASKED_MAPS = 40;

/**
 * Images may have lost their folders, or be in one more. So an image goes where a map looks for one, if
 * either path is the end of the other. Others go along with an image of their folder, or else beside
 * the first map if they are loose.
 * @param {ProjectFile[]} images
 * @param {string[]} maps Their whole paths.
 */
function placed(images, maps) {
  const wanted = using(new MapChecker("lenient"), (checker) => maps.flatMap((map) => checker.placesOfImages(map)));
  const beside = folderPart(maps[0]);
  const targets = [...new Set(wanted)].map((place) => ({
    place,
    whole: place.normalize(),
    written: `/${place.startsWith(beside) ? place.slice(beside.length) : withinProject(place)}`.normalize(),
  }));
  /** @type {Map<string, string>} */
  const homes = new Map();
  const taken = new Set();
  const places = images.map(({ path }) => {
    const ending = `/${path}`.normalize();
    const alike = targets.filter(({ place, whole, written }) => {
      return (whole.endsWith(ending) || ending.endsWith(written)) && !taken.has(place);
    });
    // Of two images of one name, the missing one is the likelier to be meant.
    const place = (alike.find(({ place }) => !hasFile(place)) ?? alike[0])?.place;
    if (place) {
      taken.add(place);
      homes.set(folderPart(path), folderPart(place));
    }
    return place;
  });
  homes.set("", beside);
  return images.map(({ path, bytes }, index) => {
    const home = homes.get(folderPart(path)) ?? folderPart(path);
    return { path: withinProject(places[index] ?? home + fileName(path)), bytes };
  });
}

/**
 * A repository has maps as well as the textures that a pasted map needs. If the open map lacks some of
 * a delivery's images, the visitor is asked which it is meant as.
 * @param {import("./files.js").Delivery} delivery
 * @param {string} map
 * @param {import("./projects.js").Project} project The map's.
 * @returns {Promise<"images" | "project" | "cancelled">}
 */
export async function purposeOf({ name, kind, files }, map, project) {
  if (kind === "loose" || name === project.dropName) {
    return "project";
  }
  const missing = using(new MapChecker("lenient"), (checker) => checker.placesOfImages(map)).filter((it) => !hasFile(it));
  const brought = new Set(placed(imagesOf(files), [map]).map(({ path }) => path));
  if (!missing.some((place) => brought.has(withinProject(place)))) {
    return "project";
  }
  const text = `It has maps of its own, and also images that ${fileName(map)} lacks.`;
  const answer = await ask(`What is ${name} for?`, text, ["Add its images", "Open as a project"]);
  if (!answer) {
    return "cancelled";
  }
  return answer === "Add its images" ? "images" : "project";
}

/** @param {ProjectFile[]} files */
export function imagesOf(files) {
  return files.filter(({ path }) => !isMap(path));
}

/**
 * The delivery's files, with its loose images where its maps want them.
 * @param {ProjectFile[]} files
 */
function arranged(files) {
  const maps = files.filter(({ path }) => isMap(path));
  const loose = new Set(files.filter(({ path }) => !isMap(path) && !path.includes("/")));
  const trial = folderOf(randomId());
  const fixed = files.filter((file) => !loose.has(file));
  if (loose.size === 0) {
    return files;
  }
  fixed.forEach(({ path, bytes }) => holdFile(trial + path, bytes));
  const images = placed([...loose], maps.slice(0, MAX_ASKED_MAPS).map(({ path }) => trial + path));
  filesUnder(trial).forEach((path) => holdFile(path, undefined));
  return [...images, ...fixed];
}

/**
 * Returns the id of the project that has the delivery, or nothing if the visitor has cancelled.
 * @param {import("./files.js").Delivery} delivery It has a map.
 * @param {import("./projects.js").Projects} projects
 * @param {string | undefined} openId
 */
export async function takeMaps(delivery, projects, openId) {
  const { name, kind } = delivery;
  const files = kind === "loose" ? arranged(delivery.files) : delivery.files;
  const earlier = projects.list().filter((project) => project.dropName === name);
  const same = earlier.find((project) => project.id === openId) ?? earlier[0];
  const create = () => projects.create({ name: kind === "folder" ? name : stemIfMap(name), dropName: name }, files);
  if (!same) {
    return create();
  }

  await projects.fetch(same.id);
  const folder = folderOf(same.id);
  const different = files.filter(({ path, bytes }) => !areEqual(readFile(folder + path), bytes));
  const replaced = different.map(({ path }) => path).filter((path) => hasFile(folder + path));
  const brought = new Set(files.map(({ path }) => path));
  // A folder that has lost an image must not stay valid on its old one.
  const lost = kind === "loose" ? [] : filesUnder(folder).map(withinProject).filter((path) => !brought.has(path));
  const effects = [
    replaced.length > 0 && `Updating it replaces ${someOf(replaced)}, with any changes made here.`,
    lost.length > 0 && `Updating it removes ${someOf(lost)}, which this drop lacks.`,
  ].filter(Boolean);
  const text = effects.join("\n") || "Updating it replaces and removes nothing.";
  const answer = await ask(`You already have ${same.name}`, text, ["Keep both", "Update it"]);
  if (answer !== "Update it") {
    return answer && create();
  }
  replaced.filter(isMap).forEach((path) => noteText(folder + path));
  different.forEach(({ path, bytes }) => writeFile(folder + path, bytes));
  lost.forEach((path) => writeFile(folder + path, undefined));
  return same.id;
}

/** @param {string} name */
function stemIfMap(name) {
  return isMap(name) ? stemOf(name) : name;
}

/**
 * Returns what to tell the visitor, or nothing if they have cancelled.
 * @param {ProjectFile[]} images
 * @param {string} map The one that is open.
 */
export async function takeImages(images, map) {
  const folder = folderOf(projectOf(map) ?? "");
  const news = placed(images, [map]).filter(({ path, bytes }) => !areEqual(readFile(folder + path), bytes));
  const replaced = news.map(({ path }) => path).filter((path) => hasFile(folder + path));
  const text = `This project has another ${someOf(replaced)}.`;
  if (replaced.length > 0 && !(await ask("Replace it?", text, ["Replace"]))) {
    return undefined;
  }
  news.forEach(({ path, bytes }) => writeFile(folder + path, bytes));
  return news.length > 0 ? `The project now has ${someOf(news.map(({ path }) => path))}.` : "The project has those already.";
}
