/** Lists of errors, and the links that lead to them. */

import { matchLink } from "./address.js";
import { html, named } from "./dom.js";
import { errorsLink } from "./filters.js";
import { counted, fixed } from "./format.js";
import { sortableTable } from "./table.js";

/** A count of errors that leads to them. @param {Figure} count @param {Address} filters */
export function errorCount(count, filters) {
  return count ? html("a", { href: errorsLink(filters) }, count) : fixed(count, 0);
}

/** @param {number} count @param {Address} filters */
export function studyLinks(count, filters) {
  return html(
    "p",
    { class: "links" },
    html("a", { href: errorsLink(filters) }, `Step through ${counted(count, "error")}`),
    html("a", { href: errorsLink({ ...filters, practise: "1" }) }, "Practise"),
  );
}

/**
 * The player, the opponent and the match are named only where the errors differ in them.
 * @param {MadeError[]} errors @param {(made: MadeError) => string} link
 * @returns {import("./table.js").Column<MadeError>[]}
 */
export function errorColumns(errors, link) {
  const player = (/** @type {MadeError} */ { match, error }) => match.names[error.side];
  const opponent = (/** @type {MadeError} */ { match, error }) => match.names[1 - error.side];
  const isOneMatch = errors.every(({ match }) => match === errors[0].match);
  const isOnePlayer = new Set(errors.map(player)).size === 1;
  const [whom, nameOf] = isOnePlayer ? ["Against", opponent] : ["Player", player];
  const isNamed = !isOnePlayer || !isOneMatch;
  const where = (/** @type {MadeError} */ { match, error }) =>
    `${isOneMatch ? "" : `${match.date ?? match.file}, `}game\u00a0${error.game}, roll\u00a0${error.roll}`;
  const sign = (/** @type {ListedError} */ { grade }) =>
    html("b", { class: `sign ${grade}` }, grade === "blunder" ? "??" : "?");
  const played = (/** @type {MadeError} */ made) => [
    html("a", { href: link(made) }, made.error.action),
    html("div", { class: "narrow quiet" }, isNamed && [isOnePlayer && "v ", named(nameOf(made)), ", "], where(made)),
  ];
  const mistake = (/** @type {MadeError} */ { error }) =>
    error.likely_slip ? "likely a slip of the pen" : error.mistake;
  return [
    { title: "Loses", cell: ({ error }) => [sign(error), " ", fixed(error.loss, 3)], key: ({ error }) => error.loss },
    ...(isNamed
      ? [{ title: whom, kind: "text wide", cell: (/** @type {MadeError} */ made) => named(nameOf(made)), key: nameOf }]
      : []),
    { title: "Played", kind: "text", cell: played },
    { title: "Best", kind: "text wide", cell: ({ error }) => error.best },
    { title: "Mistake", kind: "text", cell: mistake, key: mistake },
    {
      title: "Where",
      kind: "text wide",
      cell: where,
      key: ({ match, error }) => `${match.date} ${match.id} ${error.game} ${error.roll}`,
    },
  ];
}

/** Each row leads to its move in the match. @param {Router} router @param {string} name @param {MadeError[]} errors */
export function errorsTable(router, name, errors, most = 20) {
  if (!errors.length) return html("p", {}, "No error was found.");
  const columns = errorColumns(errors, ({ match, error }) => matchLink(match, error));
  return sortableTable(router, name, columns, errors, most);
}
