/** The front page of a collection. */

import { html, quiet, section } from "./dom.js";
import { errorsTable, studyLinks } from "./errors.js";
import { VALUE_OF, errorsPassing } from "./filters.js";
import { counted, roundText } from "./format.js";
import { inOrderPlayed, matchesTable, playerAnchor, standingColumns, standingTerms } from "./lists.js";
import { compared, sortableTable, table } from "./table.js";
import { colophon, explained, notices } from "./terms.js";

const ERRORS_SHOWN = 20;

/** @param {MatchReport} report */
function collectionHeader({ title, matches, duplicates }) {
  const dates = matches.flatMap((match) => match.date ?? []).toSorted();
  const facts = [
    counted(matches.length, "match"),
    counted(
      matches.reduce((sum, match) => sum + match.games, 0),
      "game",
    ),
    [...new Set([dates[0], dates.at(-1)])].join(" to "),
    duplicates && `${counted(duplicates, "duplicate")} left out`,
  ];
  return html("header", {}, html("h1", {}, title), quiet(facts.filter(Boolean).join(" · ")));
}

/** @param {Router} router @param {MatchReport} report */
function standingsSection(router, { tables, matches }) {
  if (!tables?.standings.length) {
    const names = [...new Set(matches.flatMap((match) => match.names))].toSorted(compared);
    return section(
      "Players",
      html(
        "p",
        {},
        names.map((name, index) => [index > 0 && " · ", playerAnchor(name)]),
      ),
    );
  }
  const { standings } = tables;
  const ranked = standings.filter((row) => row.ranked);
  const rank = (/** @type {Standing} */ row) => ranked.indexOf(row) + 1 || html("span", { class: "unranked" }, "–");
  /** @type {import("./table.js").Column<Standing>[]} */
  const columns = [
    ...(ranked.length ? [{ title: "#", cell: rank }] : []),
    { title: "Player", kind: "text", cell: (row) => playerAnchor(row.player), key: (row) => row.player },
    ...standingColumns(standings),
  ];
  return section(
    "Standings",
    sortableTable(router, "standings", columns, standings, 30),
    ranked.length < standings.length &&
      quiet(
        `${ranked.length ? "Players without a rank have played too little for one" : "Nobody has played enough to be ranked"}: it takes two matches, five games and 100 decisions.`,
      ),
    standingTerms(tables.standings),
  );
}

/** Rounds mean something only within one event. @param {Router} router @param {MatchReport} report */
function matchesSection(router, report) {
  const { heading, rounds: named = [] } = report;
  const matches = inOrderPlayed(report);
  const isOneEvent = heading || new Set(matches.map((match) => match.event)).size === 1;
  const rounds = matches.every((match) => match.round) ? named : [...named, null];
  const canGroup = rounds.length > 1;
  const isGrouped = canGroup && (router.address.by ?? (isOneEvent ? "round" : "list")) === "round";
  const onclick = () => router.change({ by: isGrouped ? "list" : "round" });
  const ofRound = (/** @type {string | null} */ round) => [
    html("h3", {}, round ? roundText(round) : "Other matches"),
    matchesTable(
      router,
      "matches",
      matches.filter((match) => match.round === round),
      false,
    ),
  ];
  return section(
    "Matches",
    canGroup &&
      html("p", {}, html("button", { onclick, "aria-pressed": String(isGrouped), "data-control": "by" }, "By round")),
    isGrouped ? html("div", { class: "rounds" }, rounds.map(ofRound)) : matchesTable(router, "matches", matches),
    matches.some((match) => match.analyser) &&
      quiet("PR is given for both players, in the order of their names. Lower is better."),
  );
}

/** Each player has an equal share of the rows. @param {Router} router @param {MatchReport} report */
function errorsSection(router, { matches }) {
  const errors = errorsPassing(matches, {});
  if (!errors.length) return null;
  const byPlayer = [...Map.groupBy(errors, VALUE_OF.player).values()];
  const share = Math.max(1, Math.floor(ERRORS_SHOWN / byPlayer.length));
  const worst = byPlayer.flatMap((own) => own.slice(0, share)).toSorted((a, b) => b.error.loss - a.error.loss);
  return section(
    "Each player's costliest errors",
    studyLinks(errors.length, {}),
    errorsTable(router, "worst", worst, ERRORS_SHOWN),
    explained("An error"),
  );
}

/** @param {MatchReport} report */
function auditVerdict({ matches, unreadable = 0 }) {
  const doubtful = matches.filter((match) => match.faults > (match.stood ?? 0) || match.guesses).length;
  if (doubtful)
    return `Faults or guessed corrections are in the record of ${counted(doubtful, "match")}. Each match shows its own first.`;
  const stood = matches.reduce((sum, match) => sum + (match.stood ?? 0), 0);
  const none = stood ? `Apart from ${counted(stood, "illegal play")} that stood, no fault` : "No fault";
  if (unreadable) return `${none} was found in what could be read, but not every file could be.`;
  return `${none} was found in any play, cube action or score.`;
}

/** @param {NonNullable<MatchReport["dice"]>} dice */
function diceSection({ verdict, tests }) {
  /** @type {import("./table.js").Column<DiceTest>[]} */
  const columns = [
    {
      title: "Question",
      kind: "text",
      cell: (test) => (test.alarm ? html("b", {}, `Alarm: ${test.question}`) : test.question),
    },
    { title: "Trials", kind: "wide", cell: (test) => test.trials.toLocaleString("en") },
    { title: "Seen", cell: (test) => test.seen },
    { title: "Expected", cell: (test) => test.expected },
    { title: "p", cell: (test) => test.p },
  ];
  const meaning = quiet("p is how often fair dice would stray this far, allowing for the number of tests.");
  const details = html("details", {}, html("summary", {}, "The tests"), table(columns, tests), meaning);
  return section("Were the dice fair?", html("p", { class: "lines" }, verdict), tests.length > 0 && details);
}

/** @param {Router} router @param {MatchReport} report @returns {View} */
export function collectionView(router, report) {
  const element = html(
    "div",
    {},
    collectionHeader(report),
    notices(report),
    standingsSection(router, report),
    matchesSection(router, report),
    errorsSection(router, report),
    report.dice && diceSection(report.dice),
    section("The records", html("p", {}, auditVerdict(report))),
    colophon(report),
  );
  return { title: report.title, element };
}
