/** Buttons, menus and gestures. */

import { html } from "./dom.js";

const LEAST_SWIPE = 40;

/** @param {string} label @param {string} meaning @param {() => void} onclick */
export function control(label, meaning, onclick) {
  return html("button", { onclick, title: meaning, "aria-label": meaning }, label);
}

/** @param {string} meaning @param {[value: string, label: string][]} choices @param {(value: string) => void} choose */
export function menu(meaning, choices, choose) {
  const options = choices.map(([value, label]) => new Option(label, value));
  const element = html("select", { "aria-label": meaning, onchange: () => choose(element.value) }, options);
  return element;
}

/** Where the browser refuses the clipboard, the text is shown, selected. @param {string} text @param {HTMLElement} status */
export async function copyText(text, status) {
  const code = html("code", {}, text);
  try {
    await navigator.clipboard.writeText(text);
    status.replaceChildren("Copied ", code);
  } catch {
    status.replaceChildren("Copy this: ", code);
    getSelection()?.selectAllChildren(code);
  }
}

/** @param {HTMLElement} element @param {(direction: number) => void} step 1 for a swipe to the left */
export function onSwipe(element, step) {
  /** @type {PointerEvent | null} */
  let start = null;
  element.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.pointerType !== "mouse" ? event : null;
  });
  element.addEventListener("pointerup", (event) => {
    if (!start) return;
    const [across, down] = [start.clientX - event.clientX, start.clientY - event.clientY];
    if (Math.abs(across) > Math.max(LEAST_SWIPE, Math.abs(down))) step(Math.sign(across));
    start = null;
  });
}

/** False for the browser's own shortcuts and for typing. A menu keeps every key but ← and →. @param {KeyboardEvent} event */
export function isOurKey({ altKey, ctrlKey, metaKey, key, target }) {
  if (altKey || ctrlKey || metaKey || target instanceof HTMLInputElement) return false;
  return !(target instanceof HTMLSelectElement) || key === "ArrowLeft" || key === "ArrowRight";
}
