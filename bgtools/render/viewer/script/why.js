/** Why an action is wrong: the reasons, and the temperature map. */

import { html, quiet } from "./dom.js";
import { depthText, signed } from "./format.js";

const FACES = [1, 2, 3, 4, 5, 6];
const LEAST_RANGE = 0.1;

/** The place of a roll among the 21, as Python orders them. @param {number} high @param {number} low */
function rollIndex(high, low) {
  return (high * (high - 1)) / 2 + low - 1;
}

/** Each cell holds its number, so the colour only repeats it. @param {string} title @param {number[]} values @param {number} middle @param {number} range */
function temperatureMap(title, values, middle, range) {
  const cell = (/** @type {number} */ high, /** @type {number} */ low) => {
    if (low > high) return html("td");
    const value = values[rollIndex(high, low)];
    const heat = Math.round((100 * Math.abs(value - middle)) / range);
    const style = `background:color-mix(in srgb,var(--${value < middle ? "worse" : "better"}) ${heat}%,var(--card))`;
    return html("td", { style, title: `${high}${low}` }, signed(value, 2).replace(/^(\D?)0\./, "$1."));
  };
  return html(
    "table",
    { class: "heat" },
    html("caption", {}, title),
    FACES.map((high) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, high),
        FACES.map((low) => cell(high, low)),
      ),
    ),
    html(
      "tr",
      {},
      html("td"),
      FACES.map((low) => html("th", { scope: "col" }, low)),
    ),
  );
}

/** @param {Why} why @param {string} best @param {string} other @param {string} name whose equities they are */
function temperatureMaps(why, best, other, name) {
  const all = [...why.after_best, ...why.after_played];
  const middle = all.reduce((sum, value) => sum + value) / all.length;
  const range = Math.max(LEAST_RANGE, ...all.map((value) => Math.abs(value - middle)));
  const depth = why.exact ? "exact" : depthText(why.plies);
  return [
    html("h4", {}, "Temperature map"),
    html(
      "div",
      { class: "maps" },
      temperatureMap(`Best: ${best}`, why.after_best, middle, range),
      temperatureMap(`Against: ${other}`, why.after_played, middle, range),
    ),
    quiet(`Equity for ${name} after each next roll (${depth}). Higher, and bluer, is better.`),
  ];
}

/** @param {Why} why @param {string} best @param {string} other @param {string} name */
export function whyView(why, best, other, name, title = "Why") {
  return html(
    "div",
    { class: "why" },
    html("h4", {}, why.mistake ? `${title}: ${why.mistake}` : title),
    html(
      "ul",
      {},
      why.reasons.map((reason) => html("li", {}, reason)),
    ),
    why.after_best.length > 0 && temperatureMaps(why, best, other, name),
  );
}
