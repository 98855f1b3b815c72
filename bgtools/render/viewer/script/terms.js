/** Our terms in plain words, to stand wherever they are used. */

import { html, quiet } from "./dom.js";

const TERMS = {
  PR: "(performance rating) measures mistakes, so lower is better: under 5 is world class, and about 10 a good club player. It is 500 times the equity lost on an average decision.",
  Equity:
    "is what a position is worth to the player: +1 is as good as winning the cube's value, and −1 as bad as losing it.",
  Luck: "is how much better or worse the rolls were than average rolls.",
  "Luck-adjusted":
    "is the result without the luck of the dice, and without what stopped games left unplayed. It is shown from ten matches on.",
  "An error": "(?) gives up 0.02 or more of equity, the worth of a position in points; a blunder (??) 0.08 or more.",
  "A joker": "(▲) is a roll worth over 0.3 more than an average one; ▼ marks the opposite.",
  "The remainder": "is what luck and skill leave unexplained: games that stopped early, and the engine's imprecision.",
  "The likely range": "is a 95% interval. Where two overlap widely, the matches cannot tell who plays better.",
  Inferred: "(≈) marks moves that a fault leaves in doubt. They stand as written, on the likeliest board.",
};

/** @param {(keyof typeof TERMS)[]} terms */
export function explained(...terms) {
  return html(
    "p",
    { class: "terms" },
    terms.map((term) => [html("b", {}, term), ` ${TERMS[term]} `]),
  );
}

/** What the reader must know to trust the figures. @param {MatchReport} report */
export function notices({ remarks: notes = [] }) {
  if (notes.length < 2) return notes.map((note) => html("p", { class: "notice" }, note));
  const summary = html("summary", {}, `${notes.length} notes on what these figures leave out or rest on`);
  return html(
    "details",
    { class: "notice" },
    summary,
    notes.map((note) => html("p", {}, note)),
  );
}

/** @param {MatchReport} report */
export function colophon(report) {
  const analysers = [...new Set(report.matches.flatMap((match) => match.analyser ?? []))];
  const analysis = analysers.length ? `Analysed by ${analysers.join("; ")}.` : "The play is not analysed.";
  return html("footer", {}, quiet(`${analysis} Made with bgtools ${report.version}.`));
}
