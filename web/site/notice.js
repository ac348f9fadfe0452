// The one message that lies over the page, until it is closed or replaced.

import { element, onClick } from "./dom.js";

const box = element("notice", HTMLElement);
const words = element("notice-text", HTMLElement);
const field = element("notice-link", HTMLInputElement);
const offer = element("notice-download", HTMLButtonElement);

/**
 * @param {string} text
 * @param {{ link?: string, download?: () => void }} [extras]
 */
export function say(text, { link, download } = {}) {
  box.hidden = false;
  words.textContent = text;
  field.hidden = !link;
  field.value = link ?? "";
  offer.hidden = !download;
  offer.onclick = download ?? null;
}

export function dismiss() {
  box.hidden = true;
}

onClick("notice-close", dismiss);
field.addEventListener("focus", () => field.select());
