/** The candidate plays, and the equities of a cube decision. */

import { badge, html, quiet } from "./dom.js";
import { capital, depthText, percent, signed } from "./format.js";

/** @param {string[]} titles */
function headRow(titles) {
  return html(
    "thead",
    {},
    html(
      "tr",
      {},
      titles.map((title, index) => html("th", { class: !index && "text" }, title)),
    ),
  );
}

/** @param {Priced[]} options @param {Priced} option @param {number} [loss] of the choice made, which is more precise than a difference of rounded equities */
function figureCells([best], option, loss) {
  const difference = option.played && loss ? -loss : option.equity - best.equity;
  return [
    html("td", {}, signed(option.equity)),
    html("td", {}, option === best ? html("b", {}, "best") : signed(difference > 0 ? null : difference)),
  ];
}

/**
 * Best first. Plays that were priced less deeply stand below a line, as their equities are rougher.
 * @param {Priced[]} options @param {number} shown the one on the board @param {(index: number) => void} [show]
 * @param {number} [loss] of the play made
 */
export function optionsTable(options, shown, show, loss) {
  const [best] = options;
  const places = best.chances ? [0, 1, 2] : [];
  const row = (/** @type {Priced} */ option, /** @type {number} */ index) => {
    const chosen = { "aria-pressed": String(index === shown), "data-control": `play-${index}` };
    return html(
      "tr",
      { class: index === shown && "shown", onclick: show && (() => show(index)) },
      html(
        "td",
        { class: "text" },
        show ? html("button", chosen, option.action) : option.action,
        option.played && [" ", badge("plain", "played")],
      ),
      figureCells(options, option, loss),
      places.map((place) => html("td", {}, percent(option.chances?.[place]).replace("%", ""))),
    );
  };
  const depths = new Set(options.filter(({ rough, plies }) => rough && plies).map(({ plies }) => depthText(plies)));
  const text = `Priced less deeply${depths.size ? ` (${[...depths].join(", ")})` : ""}: rougher figures, which can even top the best.`;
  const rows = options.map((option, index) => [
    option.rough && !options[index - 1].rough && html("tr", {}, html("td", { class: "divider", colspan: 6 }, text)),
    row(option, index),
  ]);
  const titles = ["", "Equity", "Diff.", "Win", "G+", "G−"].slice(0, 3 + places.length);
  return [
    html("table", { class: "options" }, headRow(titles), html("tbody", {}, rows)),
    quiet(
      "Equity is the worth in points for a cube of 1.",
      best.chances && " Win, gammon won (G+) and gammon lost (G−) are in percent.",
      best.plies && ` The engine looked ${depthText(best.plies)} deep.`,
    ),
  ];
}

/** The options of the player who decides, with what each answer would make of a double. @param {CubeFigures} cube @param {string} name @param {number} [loss] */
export function cubeTable({ options, answers, advice }, name, loss) {
  const answerRows = Object.entries(answers).map(([answer, equity]) =>
    html(
      "tr",
      { class: "answer" },
      html("td", { class: "text" }, `and ${answer}`),
      html("td", {}, signed(equity)),
      html("td"),
    ),
  );
  const rows = options.map((option) => [
    html(
      "tr",
      { class: option.played && "shown" },
      html("td", { class: "text" }, capital(option.action), option.played && [" ", badge("plain", "played")]),
      figureCells(options, option, loss),
    ),
    option.action === "double" && answerRows,
  ]);
  const [{ chances, plies }] = options;
  const [win, gammon, gammoned] = (chances ?? []).map((share) => percent(share));
  return [
    html("table", { class: "options" }, headRow(["", "Equity", "Diff."]), html("tbody", {}, rows)),
    quiet(
      `Equity is the worth to ${name}, in points for a cube of 1${plies ? ` (${depthText(plies)})` : ""}. `,
      chances && `${name} wins ${win} (${gammon} gammons), and is gammoned in ${gammoned}. `,
      `Right for both sides: ${advice}.`,
    ),
  ];
}
