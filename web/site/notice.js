// The one message above the work. It covers nothing, and goes with the next thing that the visitor does.

import { element, onClick, withCode } from "./dom.js";

const box = element("notice", HTMLElement);
const words = element("notice-text", HTMLElement);
const field = element("notice-link", HTMLInputElement);
const offer = element("notice-offer", HTMLButtonElement);

/**
 * @param {string} text
 * @param {{ link?: string, label?: string, action?: () => void }} [extras]
 */
export function say(text, { link, label, action } = {}) {
  box.hidden = false;
  words.replaceChildren(...withCode(text));
  field.hidden = !link;
  field.value = link ?? "";
  offer.hidden = !action;
  offer.textContent = label ?? "";
  offer.onclick = action ?? null;
}

export function dismiss() {
  box.hidden = true;
}

onClick("notice-close", dismiss);
field.addEventListener("focus", () => field.select());
