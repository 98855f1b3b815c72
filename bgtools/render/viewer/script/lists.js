/** The tables of players and of matches that a collection and a player's page share. */

import { matchLink, playerLink } from "./address.js";
import { badge, html, named } from "./dom.js";
import { errorCount } from "./errors.js";
import { BLUNDER } from "./filters.js";
import { counted, fixed, roundText, signed } from "./format.js";
import { sortableTable } from "./table.js";
import { explained } from "./terms.js";

/** @param {string} name */
export function playerAnchor(name) {
  return html("a", { href: playerLink(name) }, named(name));
}

/** @param {Rating} rating */
export function likelyRange({ pr_low: low, pr_high: high }) {
  return low === null ? "too little play" : `${fixed(low, 1)} to ${fixed(high, 1)}`;
}

/** @param {Standing[]} rows */
export function standingTerms(rows) {
  const isAdjusted = rows.some((row) => row.adjusted_wins !== null || row.adjusted_points !== null);
  return isAdjusted ? explained("PR", "Luck-adjusted", "The likely range") : explained("PR", "The likely range");
}

/** All but the name. @param {Standing[]} rows */
export function standingColumns(rows) {
  /** @type {import("./table.js").Column<Standing>[]} */
  const columns = [
    {
      title: "PR",
      cell: (row) => [html("b", {}, fixed(row.pr)), html("div", { class: "narrow quiet" }, likelyRange(row))],
      key: (row) => row.pr,
    },
    { title: "Likely range", kind: "wide", cell: likelyRange },
    { title: "Matches", kind: "wide", cell: (row) => row.matches, key: (row) => row.matches },
    {
      title: "Won",
      cell: (row) => (row.finished ? `${row.wins} of ${row.finished}` : fixed(null)),
      key: (row) => row.wins,
    },
  ];
  const isKnown = (/** @type {keyof Standing} */ key) => rows.some((row) => row[key] !== null);
  if (isKnown("adjusted_wins")) {
    const cell = (/** @type {Standing} */ row) => fixed(row.adjusted_wins, 1);
    columns.push({ title: "Luck-adjusted wins", kind: "wide", cell, key: (row) => row.adjusted_wins });
  }
  if (isKnown("points"))
    columns.push({
      title: "Money points",
      kind: rows.some((row) => row.finished) ? "wide" : "",
      cell: (row) => signed(row.points, 0),
      key: (row) => row.points,
    });
  if (isKnown("adjusted_points")) {
    const cell = (/** @type {Standing} */ row) => signed(row.adjusted_points, 1);
    columns.push({ title: "Luck-adjusted points", kind: "wide", cell, key: (row) => row.adjusted_points });
  }
  const whose = (/** @type {Standing} */ { player, opponent = "" }) => ({ player, opponent });
  const blunders = (/** @type {Standing} */ row) =>
    errorCount(row.blunders, { ...whose(row), min_loss: String(BLUNDER) });
  columns.push(
    { title: "Errors", cell: (row) => errorCount(row.errors, whose(row)), key: (row) => row.errors },
    { title: "Blunders", kind: "wide", cell: blunders, key: (row) => row.blunders },
  );
  if (new Set(rows.map((row) => row.analyser)).size > 1) {
    columns.push({ title: "Analysed by", kind: "text", cell: (row) => row.analyser, key: (row) => row.analyser });
  }
  return columns;
}

/** @param {Match} match */
function matchAnchor(match) {
  const [left, right] = match.names.map((name) => (name === match.winner ? html("b", {}, named(name)) : named(name)));
  const score = html("span", { class: "score" }, match.score.join("–"));
  const link = html("a", { href: matchLink(match), title: match.file }, left, " ", score, " ", right);
  return [link, html("div", { class: "narrow quiet" }, match.date)];
}

/** @param {Match} match */
function recordBadges({ faults, stood }) {
  const slips = faults - (stood ?? 0);
  return [slips > 0 && badge("fault", counted(slips, "fault")), " ", stood ? badge("plain", `${stood} stood`) : null];
}

/** @param {MatchReport} report */
export function inOrderPlayed({ matches, order = [] }) {
  const places = new Map(order.map((id, place) => [id, place]));
  return matches.toSorted((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
}

/** @param {Router} router @param {string} name @param {Match[]} matches */
export function matchesTable(router, name, matches, withRound = true) {
  const rating = (/** @type {Match} */ match, /** @type {number} */ side) => match.players[side]?.pr;
  const mean = (/** @type {Match} */ match) =>
    match.analyser ? ((rating(match, 0) ?? 0) + (rating(match, 1) ?? 0)) / 2 : null;
  /** @type {(import("./table.js").Column<Match> & {key: unknown})[]} */
  const columns = [
    { title: "Match", kind: "text", cell: matchAnchor, key: (match) => match.names.join() },
    { title: "Date", kind: "text date wide", cell: (match) => match.date, key: (match) => match.date },
    {
      title: "Round",
      kind: "text wide",
      cell: (m) => m.round && roundText(m.round),
      key: (m) => (withRound ? m.round : null),
    },
    { title: "Length", kind: "wide", cell: (match) => match.length || "money", key: (match) => match.length },
    { title: "PR", cell: (match) => [0, 1].map((side) => fixed(rating(match, side), 1)).join(" / "), key: mean },
    {
      title: "Record",
      kind: "text",
      cell: recordBadges,
      key: (match) => match.faults || null,
    },
  ];
  const filled = columns.filter(({ key }) => matches.some((match) => key?.(match) !== null));
  return sortableTable(router, name, filled, matches, 100);
}
