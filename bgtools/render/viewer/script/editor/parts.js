/** Small pieces that both editors use. */

import { html } from "../dom.js";

/** Keys by the names that they bear on a keyboard. @type {Record<string, string>} */
const CAPS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  Backspace: "⌫",
  Delete: "Del",
  Escape: "Esc",
  Undo: "Ctrl Z",
  Redo: "Ctrl Y",
  " ": "Space",
};

/** A button that does what its key does, and shows the key. @param {(key: string) => void} press */
export function keyButtons(press) {
  return (/** @type {string} */ key, /** @type {string} */ label, kind = "") =>
    html("button", { class: kind, onclick: () => press(key) }, label, html("kbd", {}, CAPS[key] ?? key));
}

/** @param {(key: string) => void} press */
export function dicePad(press) {
  const die = (/** @type {string} */ face) => html("button", { onclick: () => press(face) }, face);
  return html("div", { class: "dice-pad", role: "group", "aria-label": "Dice" }, Array.from("123456", die));
}

/** @param {Child[]} children */
export function buttonRow(...children) {
  return html("div", { class: "actions" }, children);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  const isTick = control.getAttribute("type") === "checkbox";
  return html("label", { class: isTick ? "tick-box" : "field" }, isTick ? [control, label] : [label, control]);
}

/** Python's messages start in lower case, and have no full stop. @param {string} message */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.!?]$/.test(message) ? "" : ".");
}

/** Scrolls a list to its selected row without moving the page. @param {HTMLElement} frame @param {Element | null} row */
export function reveal(frame, row) {
  if (!row) return;
  const [outer, inner] = [frame.getBoundingClientRect(), row.getBoundingClientRect()];
  frame.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}
