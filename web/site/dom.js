/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no ${id}.`);
  }
  return found;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = element(id, HTMLButtonElement);
  button.disabled = false;
  button.addEventListener("click", action);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  /** In milliseconds. A browser fetches the address some time after the click. */
  const LIFETIME = 60_000;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LIFETIME);
}

/**
 * A message's parts, with what it has between backticks as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", part) : part));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * The first few, for a message.
 * @param {string[]} names
 */
export function someOf(names) {
  const MAX_NAMED = 4;
  const named = names.slice(0, MAX_NAMED).map((name) => `\`${name}\``);
  const rest = names.length - named.length;
  return new Intl.ListFormat("en-GB").format(rest > 0 ? [...named, `${rest} more`] : named);
}

/**
 * Lends one of the game's objects to `work`, and then frees it.
 * @template {{ free(): void }} T
 * @template R
 * @param {T} object
 * @param {(object: T) => R} work
 */
export function using(object, work) {
  try {
    return work(object);
  } finally {
    object.free();
  }
}
