/** A game's score sheet. Its marks are signs as well as colours. */

import { matchLink } from "./address.js";
import { checkerMark } from "./board.js";
import { html, named } from "./dom.js";
import { actionText, capital } from "./format.js";

/** @param {string} kind @param {string} sign @param {string} meaning */
function sheetSign(kind, sign, meaning) {
  return html("b", { class: `sign ${kind}`, title: meaning, role: "img", "aria-label": meaning }, sign);
}

/** @param {Match} match @param {Game} game @param {Step} step @param {boolean} hasFault */
function sheetCell(match, game, step, hasFault) {
  const isFaulty = (hasFault || step.faulty) && !step.stood;
  const kinds = [step.grade, isFaulty && "fault", step.inferred && "inferred", step.kind !== "roll" && "event"];
  const href = matchLink(match, { game: game.number, move: step.key });
  return html(
    "a",
    { href, class: kinds.filter(Boolean).join(" "), "data-move": step.key, tabindex: -1 },
    html("small", { title: "The number of the roll" }, step.kind === "roll" && step.roll),
    html("span", {}, step.inferred && sheetSign("", "≈", "inferred"), capital(actionText(step))),
    isFaulty && sheetSign("fault", "✕", "fault"),
    step.stood && sheetSign("", "!", "illegal, but it stood"),
    step.joker === 1 ? sheetSign("joker", "▲", "joker") : null,
    step.joker === -1 ? sheetSign("anti-joker", "▼", "anti-joker") : null,
    step.grade && sheetSign(step.grade, step.grade === "blunder" ? "??" : "?", step.grade),
    step.comment && sheetSign("", "✎", "comment"),
  );
}

/** Rows of two cells. A wrong "no double" shares its cell with the roll. @param {Step[]} steps */
function sheetRows(steps) {
  /** @type {Step[][][]} */
  const rows = [];
  let lastSide = 1;
  let isWaiting = false;
  for (const step of steps) {
    const side = step.side ?? 0;
    if (!isWaiting && side <= lastSide) rows.push([[], []]);
    rows[rows.length - 1][side].push(step);
    [lastSide, isWaiting] = [side, step.action === "no double"];
  }
  return rows;
}

/** @param {Match} match @param {Game} game @param {Finding[]} findings */
export function scoreSheet(match, game, findings) {
  const faults = findings.filter((finding) => finding.is_fault && finding.game === game.number).map(({ move }) => move);
  const cell = (/** @type {Step[]} */ steps) =>
    html(
      "td",
      {},
      steps.map((step) => sheetCell(match, game, step, faults.includes(step.key))),
    );
  const heads = match.names.map((name, side) => html("th", {}, checkerMark(side), named(name), ` ${game.score[side]}`));
  return html(
    "table",
    { class: "sheet", "aria-label": `Score sheet of game ${game.number}` },
    html("thead", {}, html("tr", {}, heads)),
    html(
      "tbody",
      {},
      sheetRows(game.steps).map((row) => html("tr", {}, row.map(cell))),
    ),
  );
}

/** Marks a move, and scrolls the sheet to it without moving the page. @param {HTMLElement} frame @param {string} key */
export function markOnSheet(frame, key) {
  const hadFocus = frame.contains(document.activeElement);
  for (const link of frame.querySelectorAll("a")) {
    const isCurrent = link.dataset.move === key;
    link.tabIndex = isCurrent ? 0 : -1;
    link.setAttribute("aria-current", String(isCurrent));
    if (!isCurrent) continue;
    if (hadFocus) link.focus({ preventScroll: true });
    const top = link.getBoundingClientRect().top - frame.getBoundingClientRect().top;
    if (top < 2 * link.offsetHeight || top > frame.clientHeight - 2 * link.offsetHeight) {
      frame.scrollTop += top - frame.clientHeight / 2;
    }
  }
}

/** @param {Match} match @param {Game} game */
export function gameTitle(match, game) {
  const end = game.steps[game.steps.length - 1];
  const result = end.side === undefined ? "unfinished" : `${match.names[end.side]} ${end.action}`;
  return `Game ${game.number}${game.crawford ? " (Crawford)" : ""}: ${result}`;
}
