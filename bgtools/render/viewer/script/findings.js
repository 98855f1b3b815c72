/** What the audit found in a match. */

import { matchLink } from "./address.js";
import { boardFigure } from "./board.js";
import { badge, html, named, quiet, section } from "./dom.js";
import { capital, counted } from "./format.js";
import { firstFew } from "./table.js";

/** @param {number} line @param {string} source */
function quotation(line, source, cell = "", column = 0) {
  const start = cell ? source.indexOf(cell, column - 1) : -1;
  const text = start < 0 ? source : [source.slice(0, start), html("mark", {}, cell), source.slice(start + cell.length)];
  return html("pre", {}, html("span", { class: "quiet" }, `${line} │ `), text);
}

/** The slip may lie earlier than the line at which it shows. @param {Match} match @param {Finding} finding */
function suggestionView(match, finding) {
  const { instruction, suggestion_line: line, suggestion_source: source, suggestion_move: move } = finding;
  const isElsewhere = line !== finding.line;
  const place = move
    ? html("a", { href: matchLink(match, { game: finding.game, move }) }, `line ${line}`)
    : `line ${line}`;
  return html(
    "div",
    { class: "suggestion" },
    isElsewhere && html("p", {}, finding.is_sure ? "The slip is at " : "The slip is probably at ", place, ":"),
    isElsewhere && source && quotation(line, source),
    html("p", {}, finding.is_sure ? "Fix: " : "Probable fix: ", html("b", {}, instruction)),
  );
}

/** @param {Match} match @param {Finding} finding */
export function findingText(match, finding) {
  const { rivals, source, side } = finding;
  const place = `Game ${finding.game}${finding.line ? `, line ${finding.line}` : ""}`;
  return html(
    "div",
    { class: "finding" },
    html(
      "p",
      {},
      badge(finding.is_fault && !finding.stood ? "fault" : "plain", finding.stood ? "illegal, stood" : finding.code),
      " ",
      html("a", { href: matchLink(match, finding) }, place),
      side !== null && [" · ", named(match.names[side])],
    ),
    html("p", {}, capital(finding.message)),
    finding.is_fault && source && quotation(finding.line, source, finding.cell, finding.column),
    finding.instruction && suggestionView(match, finding),
    rivals.length > 0 && [
      html("p", {}, "Or perhaps:"),
      html(
        "ul",
        {},
        rivals.map((rival) => html("li", {}, rival)),
      ),
    ],
    [finding.instruction, ...rivals].join().includes("??:") && quiet("?? stands for dice that the game does not tell."),
  );
}

/** @param {Router} router @param {Match} match @param {Moves} moves */
export function faultsSection(router, match, { findings, games }) {
  const faults = findings.filter((finding) => finding.is_fault || finding.code === "guess");
  if (!faults.length) return null;
  const [shown, more] = firstFew(router, "faults", faults, 6);
  const view = (/** @type {Finding} */ finding) => {
    const step = games.find(({ number }) => number === finding.game)?.steps.find(({ key }) => key === finding.move);
    const diagram = finding.diagram ?? step?.diagram;
    const isOfStep = diagram?.dice && String(step?.diagram?.checkers) === String(diagram.checkers);
    const paths = isOfStep ? step?.paths : undefined;
    const arrowsShow = paths && quiet(`The arrows show ${step?.action}, as ${step?.mended ? "meant" : "written"}.`);
    const isUncorrected = step?.diagram && diagram && String(step.diagram.checkers) !== String(diagram.checkers);
    const caption = isUncorrected ? quiet("The board as written. The moves below include the correction.") : arrowsShow;
    const board = diagram && html("div", {}, boardFigure(diagram, match.names, { paths }), caption);
    const doubt = findings.find(
      ({ code, game, line }) => code === "doubt" && game === finding.game && line === finding.line,
    );
    const text = findingText(match, finding);
    if (doubt) text.append(html("p", {}, `${capital(doubt.message)}.`));
    return html("article", {}, text, board);
  };
  const parts = [
    match.faults > (match.stood ?? 0) && counted(match.faults - (match.stood ?? 0), "fault"),
    match.stood && `${counted(match.stood, "illegal play")} that stood`,
    match.guesses && counted(match.guesses, "guessed correction"),
  ];
  const element = section(`${parts.filter(Boolean).join(" and ")} in the record`, shown.map(view), more);
  element.classList.add("faults");
  return element;
}

/** @param {Router} router @param {Match} match @param {Finding[]} findings */
export function auditSection(router, match, findings) {
  const notes = findings.filter((finding) => !finding.is_fault && !["guess", "doubt"].includes(finding.code));
  const isClean = notes.length === findings.length;
  const [shown, more] = firstFew(router, "notes", notes, 10);
  if (!isClean && !notes.length) return null;
  return section(
    isClean ? "The record" : "Notes on the record",
    isClean && html("p", {}, "No fault was found in this match's plays, cube actions and scores."),
    shown.map((note) => findingText(match, note)),
    more,
  );
}
