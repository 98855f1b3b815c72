/** The order of an event's rounds. */

import { compared } from "./table.js";

/** How many players are left in a knock-out round of this name, or undefined. @param {string} round */
function playersLeft(round) {
  const [, last, fraction] = round.match(/(?:last|of|top)\s*(\d+)|\b1\/(\d+)/i) ?? [];
  if (last || fraction) return last ? Number(last) : 2 * Number(fraction);
  /** @type {[RegExp, number][]} */
  const names = [
    [/eighth|achtel|huiti/i, 16],
    [/quart|viertel|\bqf/i, 8],
    [/semi|halb|demi|\bsf/i, 4],
    [/(third|3rd).place|bronze/i, 3],
    [/^(grand )?final[es]?$/i, 1],
    [/final/i, 2], // such as the consolation's, which goes before the final
  ];
  return names.find(([pattern]) => pattern.test(round))?.[1];
}

/** Numbered rounds come first, then named ones by date, then the knock-out rounds. @param {Match} match */
function sortKeys({ round, date }) {
  if (!round) return [3];
  const [left, number] = [playersLeft(round), round.match(/^(?:round\s*)?(\d.*)/i)?.[1]];
  if (left) return [2, -left, date, round];
  return number ? [0, number] : [1, date, round];
}

/** @param {Match} a @param {Match} b */
export function byRound(a, b) {
  const others = sortKeys(b);
  return (
    sortKeys(a)
      .map((key, index) => compared(key, others[index]))
      .find(Boolean) ?? 0
  );
}
