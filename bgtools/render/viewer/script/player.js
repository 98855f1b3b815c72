/** One player's page: the trend, the leaks, and every error. */

import { OVERVIEW_LINK, matchLink } from "./address.js";
import { html, named, quiet, section } from "./dom.js";
import { errorsTable, studyLinks } from "./errors.js";
import { errorsLink, errorsPassing } from "./filters.js";
import { capital, counted, fixed, percent } from "./format.js";
import { likelyRange, matchesTable, playerAnchor, standingColumns, standingTerms } from "./lists.js";
import { compared, sortableTable, table } from "./table.js";
import { colophon, explained, notices } from "./terms.js";

const MOST_LEAKS = 6;
const LEAK_TITLES = { mistake: "Mistake", plan: "Game plan", type: "Decision" };

/** A dot for each dated match, which leads to it. @param {Standing} standing @param {Match[]} matches */
function trendChart({ player, pr }, matches) {
  const dots = matches
    .map((match) => ({ match, rating: match.players[match.names.indexOf(player)]?.pr ?? NaN }))
    .filter(({ match, rating }) => match.date && rating >= 0)
    .toSorted((a, b) => compared(a.match.date, b.match.date));
  if (dots.length < 2) return quiet("A trend needs two dated matches.");
  const highest = 10 * Math.ceil(Math.max(1, pr ?? 0, ...dots.map(({ rating }) => rating)) / 10);
  const height = (/** @type {number} */ rating) => `top:${100 - (100 * rating) / highest}%`;
  const links = dots.map(({ match, rating }, index) => {
    const label = `${match.date}, ${match.names.join(" v ")}: PR ${fixed(rating, 1)}`;
    const style = `left:${(100 * (index + 0.5)) / dots.length}%;${height(rating)}`;
    return html("a", { class: "mark", href: matchLink(match), style, title: label, "aria-label": label });
  });
  const ticks = [0, highest / 2, highest].map((rating) =>
    html("span", { class: "tick", style: height(rating) }, rating),
  );
  return [
    html("div", { class: "plot trend" }, ticks, html("span", { class: "level", style: height(pr ?? 0) }), links),
    quiet(
      `PR in each match, from ${dots[0].match.date} to ${dots[dots.length - 1].match.date}. The dashed line is the PR of all.`,
    ),
  ];
}

/** @param {string} title @param {Leak[]} leaks */
function leaksTable(title, leaks) {
  const shown = leaks
    .filter((leak) => leak.errors)
    .toSorted((a, b) => b.share - a.share)
    .slice(0, MOST_LEAKS);
  const bar = (/** @type {number} */ share) => html("span", { class: "bar", style: `width:${6 * share}em` });
  /** @type {import("./table.js").Column<(typeof leaks)[number]>[]} */
  const columns = [
    {
      title,
      kind: "text",
      cell: (leak) =>
        html("a", { href: errorsLink({ player: leak.player, [leak.by]: leak.group }) }, capital(leak.group)),
    },
    { title: "Errors", cell: (leak) => leak.errors },
    { title: "Share of loss", cell: (leak) => [bar(leak.share), percent(leak.share, 0)] },
  ];
  return shown.length > 0 && table(columns, shown);
}

/** Only these leaks are known to be more than chance. @param {Advice} advice @param {Match[]} matches */
function adviceView({ summary, leaks }, matches) {
  const example = (/** @type {Advice["leaks"][number]["examples"][number]} */ place) => {
    const match = matches.find(({ id }) => id === place.match);
    const error = match?.errors.find(({ game, move }) => game === place.game && move === place.move);
    if (!match || !error) return null;
    return html("li", {}, html("a", { href: matchLink(match, error) }, error.action), ` loses ${fixed(error.loss, 3)}`);
  };
  return [
    html("p", {}, html("b", {}, `${summary}.`)),
    leaks.map(({ text, examples }) => [html("p", {}, text), html("ul", {}, examples.map(example))]),
    html("h4", {}, "Where the losses were"),
  ];
}

/** @param {Router} router @param {PlayerTables} tables @param {Standing} standing @param {Match[]} matches */
function ratedSections(router, tables, standing, matches) {
  const isOwn = (/** @type {{player: string}} */ row) => row.player === standing.player;
  const leaks = (/** @type {string} */ by) => tables.leaks.filter((leak) => isOwn(leak) && leak.by === by);
  const [periods, meetings] = [tables.trend.filter(isOwn), tables.meetings.filter(isOwn)];
  /** @type {import("./table.js").Column<(typeof periods)[number]>[]} */
  const periodColumns = [
    { title: "Period", kind: "text", cell: (row) => row.period },
    { title: "Matches", cell: (row) => row.matches },
    { title: "PR", cell: (row) => fixed(row.pr) },
    { title: "Likely range", cell: likelyRange },
  ];
  /** @type {import("./table.js").Column<(typeof meetings)[number]>[]} */
  const meetingColumns = [
    { title: "Opponent", kind: "text", cell: (row) => playerAnchor(row.opponent), key: (row) => row.opponent },
    { title: "Their PR", cell: (row) => fixed(row.opponent_pr), key: (row) => row.opponent_pr },
    ...standingColumns(meetings),
  ];
  const trend = trendChart(
    standing,
    matches.filter((match) => match.analyser),
  );
  return [
    section(
      `PR ${fixed(standing.pr)} over ${counted(standing.decisions, "decision")}`,
      table(standingColumns(tables.standings), [standing]),
      standingTerms(tables.standings),
    ),
    html(
      "div",
      { class: "pair" },
      section("Trend", trend, periods.length > 1 && table(periodColumns, periods)),
      section(
        "Leaks",
        tables.advice.filter(isOwn).map((advice) => adviceView(advice, matches)),
        Object.entries(LEAK_TITLES).map(([by, title]) => leaksTable(title, leaks(by))),
        quiet("The share is of all that the player's mistakes gave up."),
      ),
    ),
    section("Against each opponent", sortableTable(router, "opponents", meetingColumns, meetings, 10)),
  ];
}

/** @param {Router} router @param {MatchReport} report @param {string} player @returns {View} */
export function playerView(router, report, player) {
  const { tables } = report;
  const matches = report.matches.filter((match) => match.names.includes(player));
  const standings = tables?.standings.filter((row) => row.player === player) ?? [];
  const errors = errorsPassing(matches, { player });
  const home = html("nav", {}, html("a", { href: OVERVIEW_LINK }, `‹ ${report.title}`));
  const element = html(
    "div",
    {},
    html("header", {}, home, html("h1", {}, named(player)), quiet(counted(matches.length, "match"))),
    player === report.player && notices(report),
    tables && standings.map((standing) => ratedSections(router, tables, standing, matches)),
    standings.length > 0 &&
      section(
        "Every error",
        errors.length > 0 && studyLinks(errors.length, { player }),
        errorsTable(router, "errors", errors),
        explained("An error"),
      ),
    section("Matches", matchesTable(router, "matches", matches)),
    colophon(report),
  );
  return { title: player, element };
}
