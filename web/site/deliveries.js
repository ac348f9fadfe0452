// What becomes of dropped files: a new project, an update of an old one, or images for the open one.

import { filesUnder, hasFile, holdFile, isMap, MapChecker, readFile, writeFile } from "./cub3d.js";
import { areEqual } from "./database.js";
import { ask } from "./dialog.js";
import { someOf, using } from "./dom.js";
import { fileName, folderOf, projectOf, stemOf, withinProject } from "./projects.js";
import { randomId } from "./store.js";
import { noteText } from "./undo.js";

/** @typedef {import("./projects.js").ProjectFile} ProjectFile */

/** So many maps of one drop are asked where they want its loose images. */
const MAX_ASKED_MAPS = 40;

/**
 * A loose image has lost its folder, so it goes where a map looks for one of that name. An image in a
 * folder moves only to replace one, or to where a path with `..` leads.
 * @param {ProjectFile[]} images
 * @param {string[]} maps Their whole paths. Loose images that none names go beside the first.
 */
function placed(images, maps) {
  const wanted = using(new MapChecker("lenient"), (checker) => maps.flatMap((map) => checker.placesOfImages(map)));
  const beside = maps[0].slice(0, -fileName(maps[0]).length);
  /** @param {string} path */
  const folded = (path) => path.normalize().toLowerCase();
  const targets = [...new Set(wanted)].map((place) => ({ place, name: folded(place) }));
  return images.map(({ path, bytes }) => {
    const isLoose = !path.includes("/");
    const ending = folded(`/${path}`);
    const alike = targets.filter(({ name }) => name.endsWith(ending)).map(({ place }) => place);
    const places = alike.filter((place) => isLoose || hasFile(place) || !place.startsWith(beside));
    // Two images of one name in two folders cannot both be meant. One that is missing is the likelier.
    const place = places.find((place) => !hasFile(place)) ?? places[0] ?? (isLoose ? beside + path : path);
    return { path: withinProject(place), bytes };
  });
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
 * @param {ProjectFile[]} images
 * @param {string} map The one that is open.
 */
export async function takeImages(images, map) {
  const folder = folderOf(projectOf(map) ?? "");
  const news = placed(images, [map]).filter(({ path, bytes }) => !areEqual(readFile(folder + path), bytes));
  const replaced = news.map(({ path }) => path).filter((path) => hasFile(folder + path));
  const text = `This project has another ${someOf(replaced)}.`;
  if (replaced.length === 0 || (await ask("Replace it?", text, ["Replace"]))) {
    news.forEach(({ path, bytes }) => writeFile(folder + path, bytes));
  }
}
