/** What is said of one step. */

import { badge, html, named, quiet } from "./dom.js";
import { findingText } from "./findings.js";
import { actionText, lossText, percent, signed } from "./format.js";
import { cubeTable, optionsTable } from "./options.js";
import { whyView } from "./why.js";

/** @param {Step} step */
function badges(step) {
  return [
    step.grade && badge(step.grade, step.grade),
    step.likely_slip && badge("fault", "likely a slip of the pen"),
    step.joker === 1 ? badge("joker", "▲ joker") : null,
    step.joker === -1 ? badge("anti-joker", "▼ anti-joker") : null,
    step.exact && badge("plain", "exact"),
    step.stood && badge("plain", "illegal, stood"),
    step.faulty && !step.stood && badge("fault", step.mended ? "corrected" : "faulty as written"),
    step.inferred && badge("inferred", step.supplied ? "≈ not in the record" : "≈ inferred"),
  ].map((element) => element && [" ", element]);
}

/** @param {Step} step */
function doubts({ written, inferred, check_line: line, supplied }) {
  if (supplied) return quiet("The record lacks this. The audit supplies it from the rest of the game.");
  return [
    written && html("p", {}, "Written: ", html("code", {}, written)),
    inferred &&
      quiet(
        "A fault leaves this in doubt. It stands as written, on the likeliest board.",
        line ? ` Line ${line} would settle it.` : "",
      ),
  ];
}

/** @param {Match} match @param {Step} step */
function standing(match, { luck, worth }) {
  const [name] = match.names;
  const chances = match.length
    ? `${name}'s chance to win the match is ${percent(worth)}`
    : `${name} stands at ${signed(worth, 2)} points`;
  const parts = [
    luck !== undefined && `Luck ${signed(luck)}, against an average roll.`,
    worth !== undefined && `After it, ${chances}.`,
  ].filter(Boolean);
  return parts.length > 0 && quiet(parts.join(" "));
}

/** @param {Match} match @param {Stop} stop */
export function headline(match, { game, step }) {
  const place = { roll: `roll ${step.roll}`, cube: `before roll ${step.roll}`, end: "result" }[step.kind];
  const who = step.side !== undefined && [named(match.names[step.side]), step.kind === "end" ? " " : " · "];
  return [
    quiet(
      [`Game ${game.number}`, !step.supplied && place, step.line && `line ${step.line}`].filter(Boolean).join(", "),
    ),
    html("h3", {}, who, actionText(step), badges(step)),
  ];
}

/**
 * @param {Match} match @param {Step} step @param {Finding[]} findings those at this step
 * @param {number} shown the candidate on the board @param {(index: number) => void} [show]
 */
export function stepDetail(match, step, findings, shown, show) {
  const name = match.names[step.side ?? 0];
  const cube = step.cube && cubeTable(step.cube, name, step.kind === "cube" ? step.loss : 0);
  const cubeBefore = () => html("details", {}, html("summary", {}, `Cube before the roll: ${step.cube?.advice}`), cube);
  return [
    step.words && html("p", {}, step.kind === "end" ? `The game is won ${step.words}.` : `${name} ${step.words}.`),
    step.loss ? html("p", {}, `It loses ${lossText(step.loss)}. Best is `, html("b", {}, step.best), ".") : null,
    step.comment && html("blockquote", {}, step.comment),
    doubts(step),
    findings.map((finding) => findingText(match, finding)),
    step.remarks?.map((remark) => quiet(remark)),
    step.options && optionsTable(step.options, shown, show, step.loss),
    step.kind === "cube" && cube,
    step.why && whyView(step.why, step.best ?? "", step.action, name),
    step.kind === "roll" && standing(match, step),
    step.kind === "roll" && cube && cubeBefore(),
  ];
}
