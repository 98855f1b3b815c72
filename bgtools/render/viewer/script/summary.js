/** A match's heading, and its figures for both players. */

import { OVERVIEW_LINK, playerLink } from "./address.js";
import { html, named, quiet, section } from "./dom.js";
import { errorCount } from "./errors.js";
import { BLUNDER } from "./filters.js";
import { fixed, percent, roundText, signed } from "./format.js";
import { table } from "./table.js";
import { explained } from "./terms.js";

/** @typedef {[label: string, field: string, style: (value: Figure, player: string) => Child]} SummaryLine */

const NOTABLE = 0.005;

/** @param {MatchReport} report @param {Match} match */
export function matchHeader(report, match) {
  const home = report.home ?? (report.is_collection ? "" : null);
  const [left, right] = match.names.map((name) =>
    home === null ? named(name) : html("a", { href: home + playerLink(name) }, named(name)),
  );
  const facts = [
    match.length ? `Match to ${match.length}` : "Money play",
    match.event,
    match.round && roundText(match.round),
  ];
  const above =
    home === null ? report.heading : html("a", { href: home + OVERVIEW_LINK }, `‹ ${report.heading ?? report.title}`);
  return html(
    "header",
    {},
    above && html("nav", {}, above),
    html("h1", {}, left, " ", html("span", { class: "score" }, match.score.join(" – ")), " ", right),
    quiet([...facts, match.site, match.date].filter(Boolean).join(" · ")),
  );
}

/** @param {Match} match @param {string} title @param {SummaryLine[]} lines */
function bothPlayers(match, title, lines) {
  /** @type {import("./table.js").Column<SummaryLine>[]} */
  const columns = match.players.map((player, side) => ({
    title: match.names[side],
    kind: "name",
    cell: ([, field, style]) => style(player[field], match.names[side]),
  }));
  return table([{ title, kind: "text", cell: ([label]) => label }, ...columns], lines);
}

/** @param {Match} match */
export function matchFigures(match) {
  if (!match.players.length) return null;
  const whole = (/** @type {Figure} */ value) => fixed(value, 0);
  const rating = (/** @type {Figure} */ value) => fixed(value);
  const equity = (/** @type {Figure} */ value) => fixed(value, 3);
  const worth = (/** @type {Figure} */ value) => (match.length ? percent(value, 1, signed) : signed(value, 2));
  /** @type {SummaryLine[]} */
  const play = [
    ["PR", "pr", rating],
    ["for checker plays", "checker_pr", rating],
    ["for the cube", "cube_pr", rating],
    ["Decisions", "decisions", whole],
    ["Errors", "errors", (count, player) => errorCount(count, { match: match.id, player })],
    [
      "of which blunders",
      "blunders",
      (count, player) => errorCount(count, { match: match.id, player, min_loss: String(BLUNDER) }),
    ],
  ];
  if (match.players.some((player) => player.resign_loss !== null)) {
    play.push(
      ["Lost by resigning (not in PR)", "resign_loss", equity],
      ["Lost by accepting (not in PR)", "accept_loss", equity],
    );
  }
  /** @type {SummaryLine[]} */
  const result = [
    ["Result", "result", worth],
    ["from luck", "net_luck", worth],
    ["from skill", "net_skill", worth],
  ];
  result.push(["remainder", "remainder", worth]);
  if (Math.abs(match.players[0].resigned ?? 0) >= NOTABLE)
    result.push(["of which games stopped early", "resigned", worth]);
  result.push(["Jokers", "jokers", whole]);
  return html(
    "div",
    { class: "pair" },
    section("Who played better?", bothPlayers(match, "", play), explained("PR", "Equity")),
    section(
      "Luck or skill?",
      bothPlayers(match, match.length ? "Match chances gained" : "Points", result),
      explained("Luck", "The remainder"),
    ),
  );
}
