/** Chooses errors by the fields of the address, which are named as the filters of `search` and `quiz` are. */

import { addressText } from "./address.js";

export const [ERROR, BLUNDER] = [0.02, 0.08];

/** What each filter is compared with. @type {Record<string, (made: MadeError) => string | null>} */
export const VALUE_OF = {
  player: ({ match, error }) => match.names[error.side],
  opponent: ({ match, error }) => match.names[1 - error.side],
  mistake: ({ error }) => error.mistake,
  plan: ({ error }) => error.plan,
  type: ({ error }) => error.type,
  away: ({ error }) => error.away,
  crawford: ({ error }) => String(error.crawford),
  match: ({ match }) => match.id,
};

/** @type {Record<string, (made: MadeError, bound: string) => boolean>} */
const BOUNDS = {
  min_loss: ({ error }, bound) => error.loss >= Number(bound),
  max_loss: ({ error }, bound) => error.loss <= Number(bound),
  since: ({ match }, bound) => match.date !== null && match.date >= bound,
  until: ({ match }, bound) => match.date !== null && match.date.slice(0, bound.length) <= bound,
};

/** @param {string} name */
export function isFilter(name) {
  return Object.hasOwn(VALUE_OF, name) || Object.hasOwn(BOUNDS, name);
}

/** @param {Address} address @returns {Address} */
export function filtersIn(address) {
  const names = [...Object.keys(VALUE_OF), ...Object.keys(BOUNDS)].filter((name) => address[name]);
  return Object.fromEntries(names.map((name) => [name, address[name]]));
}

/** A player or a match alone names that one's own page. @param {Address} address */
export function asksForErrors(address) {
  return (
    address.view === "errors" || Object.keys(filtersIn(address)).some((name) => !["player", "match"].includes(name))
  );
}

/** The errors that pass every filter, the costliest first. @param {Match[]} matches @param {Address} filters */
export function errorsPassing(matches, filters) {
  const passes = (/** @type {MadeError} */ made) =>
    Object.entries(filters).every(
      ([name, value]) => !value || (BOUNDS[name]?.(made, value) ?? VALUE_OF[name](made) === value),
    );
  return matches
    .flatMap((match) => match.errors.map((error) => ({ match, error })))
    .filter(passes)
    .toSorted((a, b) => b.error.loss - a.error.loss);
}

/** @param {Address} fields the filters, and perhaps `at` or `practise` */
export function errorsLink(fields) {
  return `#${addressText({ view: "errors", ...fields })}`;
}

/** An error's value of `at` in the address. @param {MadeError} made */
export function placeOf({ match, error }) {
  return `${match.id}.${error.game}.${error.move}`;
}
