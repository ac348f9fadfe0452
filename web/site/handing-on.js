// Share and Download. Whatever is handed on with less than the whole says what it lacks.

import { filesUnder, MapChecker, mapsUnder, readFile, zipFolder } from "./cub3d.js";
import { download, messageOf, someOf, using } from "./dom.js";
import { dismiss, say } from "./notice.js";
import { fileName, folderOf, projectOf } from "./projects.js";

/**
 * A sentence, or none.
 * @param {MapChecker} checker
 * @param {string[]} maps
 */
function missingImages(checker, maps) {
  const names = [...new Set(maps.flatMap((map) => checker.missingImages(map)))];
  return names.length > 0 ? [`It lacks ${someOf(names)}, which the project does not have.`] : [];
}

/**
 * The same.
 * @param {string} map
 */
function otherMaps(map) {
  const count = mapsUnder(folderOf(projectOf(map) ?? "")).length - 1;
  const others = count === 1 ? "other map" : `${count} other maps`;
  return count > 0 ? [`It does not hold the project's ${others}: the list of projects downloads all.`] : [];
}

/**
 * @param {string} what
 * @param {string[]} lacks
 */
function tellOfDownload(what, lacks) {
  if (lacks.length > 0) {
    say([`${what} is downloaded.`, ...lacks].join(" "));
  } else {
    dismiss();
  }
}

/**
 * As a file, or with its images as a zip.
 * @param {string} map
 */
export function downloadMap(map) {
  using(new MapChecker("lenient"), (checker) => {
    const pack = checker.pack(map);
    const name = fileName(map) + (pack ? ".zip" : "");
    download(name, pack ?? readFile(map) ?? new Uint8Array());
    tellOfDownload(name, [...missingImages(checker, [map]), ...otherMaps(map)]);
  });
}

/** @param {import("./projects.js").Project} project Its files have to be fetched. */
export function downloadProject({ id, name }) {
  const [first, ...others] = filesUnder(folderOf(id));
  if (first && others.length === 0) {
    return downloadMap(first);
  }
  download(`${name}.zip`, zipFolder(folderOf(id)));
  const lacks = using(new MapChecker("lenient"), (checker) => missingImages(checker, mapsUnder(folderOf(id))));
  tellOfDownload(`${name}.zip`, lacks);
}

/**
 * @param {string} map
 * @param {string | undefined} level Its name, if it is a built-in one.
 */
export async function shareMap(map, level) {
  const address = new URL(location.pathname, location.href);
  /** @type {string[]} */
  const lacks = [];
  try {
    using(new MapChecker("lenient"), (checker) => {
      if (level) {
        address.searchParams.set("level", level.replace(/\.\w+$/, ""));
      } else {
        address.hash = checker.link(map);
        lacks.push(...missingImages(checker, [map]), ...otherMaps(map));
      }
    });
  } catch (error) {
    return say(messageOf(error), { label: "Download it", action: () => downloadMap(map) });
  }
  const link = address.href;
  const holds = lacks.join(" ") || (level ? "It opens this level." : "It holds the whole map.");
  try {
    await navigator.clipboard.writeText(link);
    say(`The link is copied. ${holds}`, { link });
  } catch {
    say(`Copy this link. ${holds}`, { link });
  }
}
