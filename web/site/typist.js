// Typing into a text field of the game's. Only a real input gets dead keys, input methods, pasted text and a phone's
// keyboard, so a hidden one has the focus meanwhile.

import { element } from "./dom.js";
import { say } from "./notice.js";
import { stage } from "./picture.js";

const typist = element("typist", HTMLInputElement);

/** @param {import("./cub3d.js").Page} page */
export function listenToTyping(page) {
  const pass = () => {
    page.typeText(typist.value);
    typist.value = "";
  };
  typist.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) {
      pass();
    }
  });
  typist.addEventListener("compositionend", pass);
  // At once, or the next key would be lost.
  for (const gesture of ["mouseup", "keydown"]) {
    addEventListener(gesture, () => followTyping(page));
  }
}

/** @param {import("./cub3d.js").Page} page */
export function followTyping(page) {
  if (page.isTyping && document.activeElement === stage) {
    typist.focus({ preventScroll: true });
  } else if (!page.isTyping && document.activeElement === typist) {
    stage.focus();
  }
}

/**
 * Whether the hidden input has to see this key.
 * @param {KeyboardEvent} event
 * @param {boolean} hasCommand
 */
export function isForTypist(event, hasCommand) {
  const types = hasCommand ? event.key.toLowerCase() === "v" : [...event.key].length === 1;
  const composes = event.isComposing || ["Dead", "Process", "Unidentified"].includes(event.key);
  return event.target === typist && (types || composes);
}

/** @param {string} text */
export function copyText(text) {
  // A page at a plain http address has no clipboard, and any page may be refused it.
  const written = navigator.clipboard?.writeText(text) ?? Promise.reject(new Error());
  written.catch(() => say("This browser did not let the page copy. Copy this yourself.", { link: text }));
}
