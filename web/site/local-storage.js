// Local storage, which alone can be written at once. Where a browser refuses it, it seems empty.

/** @param {string} prefix */
export function localEntries(prefix) {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * Returns whether it worked.
 * @param {string} key
 * @param {string | undefined} text With none, the key is removed.
 */
export function setLocal(key, text) {
  try {
    if (text === undefined) {
      localStorage.removeItem(key);
    } else {
      localStorage.setItem(key, text);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * What `JSON.stringify` wrote, if it is whole and of this version.
 * @param {string | undefined} json
 * @param {number} version
 */
export function parseVersioned(json, version) {
  try {
    const value = JSON.parse(json ?? "");
    return value.version === version ? value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * It holds only text, so a character stands for each byte.
 * @param {Uint8Array} bytes
 */
export function toByteText(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** @param {string} text */
export function fromByteText(text) {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}
