// A question that the page waits for.

import { element, withCode } from "./dom.js";

const dialog = element("dialog", HTMLDialogElement);
const title = element("dialog-title", HTMLElement);
const words = element("dialog-text", HTMLElement);
const field = element("dialog-field", HTMLInputElement);
const buttons = element("dialog-buttons", HTMLElement);

/**
 * Resolves to the answer that is chosen, or to nothing on Cancel or Esc. Enter gives the first.
 * @param {string} heading
 * @param {string} text
 * @param {string[]} answers
 * @param {string} [value] With one, there is a field to type in.
 * @returns {Promise<string | undefined>}
 */
export function ask(heading, text, answers, value) {
  title.textContent = heading;
  words.replaceChildren(...withCode(text));
  field.hidden = value === undefined;
  field.value = value ?? "";
  buttons.replaceChildren(...[...answers, "Cancel"].map(answerButton));
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(answers.find((answer) => answer === dialog.returnValue));
  });
}

/**
 * @param {string} heading
 * @param {string} answer
 * @param {string} value
 */
export async function askForName(heading, answer, value) {
  return (await ask(heading, "", [answer], value)) && field.value.trim();
}

/** @param {string} answer */
function answerButton(answer) {
  const button = document.createElement("button");
  button.textContent = button.value = answer;
  // The first click of a double click may have raised the question.
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  return button;
}
