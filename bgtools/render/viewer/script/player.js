/** One player's page: the verdict, the trend, what to work on, and where the losses were. */

import { OVERVIEW_LINK } from "./address.js";
import { badge, html, named, quiet, section } from "./dom.js";
import { errorCount, errorsTable, studyLinks } from "./errors.js";
import { errorsLink, errorsPassing } from "./filters.js";
import { capital, counted, filterText, fixed, percent } from "./format.js";
import { inOrderPlayed, likelyRange, matchesTable, playerAnchor, standingColumns, standingTerms } from "./lists.js";
import { sortableTable, table } from "./table.js";
import { colophon, explained, notices } from "./terms.js";
import { trendChart } from "./trend.js";

const LOSSES_SHOWN = 6;
const LOSS_TITLES = { mistake: "Mistake", plan: "Game plan", score: "Score", type: "Decision" };

/** Each row leads to its errors. @param {Router} router @param {string} by @param {string} title @param {Loss[]} losses */
function lossTable(router, by, title, losses) {
  const link = (/** @type {Loss} */ { player, filters }) => {
    const words = Object.entries(filters).map(([name, value]) => filterText(name, value));
    return html("a", { href: errorsLink({ player, ...filters }) }, capital(words.join(", ")));
  };
  const bar = (/** @type {number} */ share) => html("span", { class: "bar wide", style: `width:${6 * share}em` });
  /** @type {import("./table.js").Column<Loss>[]} */
  const columns = [
    { title, kind: "text", cell: link },
    { title: "Errors", cell: (loss) => loss.errors },
    { title: "Adds to PR", cell: (loss) => fixed(loss.pr_points) },
    { title: "Share", cell: (loss) => [bar(loss.share), percent(loss.share, 0)] },
  ];
  return losses.length > 0 && html("div", {}, sortableTable(router, by, columns, losses, LOSSES_SHOWN));
}

/** @param {Coaching} coaching @param {string} player @param {Match[]} matches */
function coachingView({ summary, habits }, player, matches) {
  const habit = (/** @type {Coaching["habits"][number]} */ { text, filters, leak }) => {
    const own = { player, ...filters };
    return html(
      "li",
      {},
      leak && [badge("blunder", "leak"), " "],
      `${text} `,
      studyLinks(errorsPassing(matches, own).length, own),
    );
  };
  return [html("p", {}, `${summary}.`), html("ul", { class: "habits" }, habits.map(habit))];
}

/** @param {PlayerTables["periods"]} periods @param {Match[]} matches */
function periodsTable(periods, matches) {
  const errors = (/** @type {PlayerTables["periods"][number]} */ { player, since, until }) =>
    since && until && errorCount(errorsPassing(matches, { player, since, until }).length, { player, since, until });
  /** @type {import("./table.js").Column<(typeof periods)[number]>[]} */
  const columns = [
    { title: "Period", kind: "text", cell: (row) => row.period },
    { title: "Matches", kind: "wide", cell: (row) => row.matches },
    { title: "PR", cell: (row) => fixed(row.pr) },
    { title: "Likely range", cell: likelyRange },
    { title: "Errors", cell: errors },
  ];
  return periods.length > 1 && html("details", {}, html("summary", {}, "By period"), table(columns, periods));
}

/** @param {Router} router @param {PlayerTables} tables @param {Profile} profile @param {Match[]} matches */
function ratedSections(router, tables, profile, matches) {
  const { player, verdict } = profile;
  const isOwn = (/** @type {{player: string}} */ row) => row.player === player;
  const [standings, meetings, losses] = [
    tables.standings.filter(isOwn),
    tables.meetings.filter(isOwn),
    tables.losses.filter(isOwn),
  ];
  const errors = errorsPassing(matches, { player });
  /** @type {import("./table.js").Column<(typeof meetings)[number]>[]} */
  const meetingColumns = [
    { title: "Opponent", kind: "text", cell: (row) => playerAnchor(row.opponent), key: (row) => row.opponent },
    { title: "Their PR", kind: "wide", cell: (row) => fixed(row.opponent_pr), key: (row) => row.opponent_pr },
    ...standingColumns(meetings),
  ];
  const lossTables = Object.entries(LOSS_TITLES).map(([by, title]) =>
    lossTable(
      router,
      by,
      title,
      losses.filter((loss) => loss.by === by),
    ),
  );
  return [
    section(
      `PR ${fixed(standings[0].pr)} over ${counted(standings[0].decisions, "decision")}`,
      verdict.map((sentence, index) => html("p", { class: !index && "lead" }, sentence)),
      table(standingColumns(standings), standings),
      standingTerms(standings),
    ),
    html(
      "div",
      { class: "pair" },
      section("Trend", trendChart(profile, matches), periodsTable(tables.periods.filter(isOwn), matches)),
      section("What to work on", coachingView(profile.advice, player, matches)),
    ),
    losses.length > 0 &&
      section(
        "Where the losses were",
        html("div", { class: "losses" }, lossTables),
        quiet("Each row leads to its errors. The share is of all that the player's decisions gave up."),
      ),
    section("Doubles, takes and passes", coachingView(profile.cube, player, matches)),
    section("Against each opponent", sortableTable(router, "opponents", meetingColumns, meetings, 10)),
    section(
      "Every error",
      errors.length > 0 && studyLinks(errors.length, { player }),
      errorsTable(router, "errors", errors),
      explained("An error"),
    ),
  ];
}

/** @param {Router} router @param {MatchReport} report @param {string} player @returns {View} */
export function playerView(router, report, player) {
  const { tables } = report;
  const matches = inOrderPlayed(report).filter((match) => match.names.includes(player));
  const profile = tables?.profiles.find((each) => each.player === player);
  const home = html("nav", {}, html("a", { href: OVERVIEW_LINK }, `‹ ${report.title}`));
  const element = html(
    "div",
    {},
    html("header", {}, home, html("h1", {}, named(player)), quiet(counted(matches.length, "match"))),
    player === report.player && notices(report),
    tables && profile && ratedSections(router, tables, profile, matches),
    section("Matches", matchesTable(router, "matches", matches)),
    colophon(report),
  );
  return { title: player, element };
}
