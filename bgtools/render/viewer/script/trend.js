/** A player's PR against time: a dot for each match, which leads to it, and the line with its band. */

import { matchLink } from "./address.js";
import { html, quiet, svg } from "./dom.js";
import { fixed } from "./format.js";

const MARGIN = 3; // percent of the width, on either side

/** @param {Profile} profile @param {Match[]} matches */
export function trendChart({ dots, band }, matches) {
  if (dots.length < 2) return quiet("A trend needs two dated matches.");
  const [first, last] = [dots[0].when, dots[dots.length - 1].when];
  const highest = 10 * Math.ceil(Math.max(1, ...dots.map(({ pr }) => pr)) / 10);
  const x = (/** @type {number} */ time) => MARGIN + ((100 - 2 * MARGIN) * (time - first)) / (last - first);
  const y = (/** @type {number} */ pr) => 100 - (100 * pr) / highest;
  const along = (/** @type {"pr" | "low" | "high"} */ level) =>
    band.map((point) => `${x(point.when)} ${y(point[level])}`);
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { class: "rule", d: "M0 50H100" }),
    band.length > 0 && [
      svg("path", { class: "area", d: `M${[...along("high"), ...along("low").toReversed()].join("L")}z` }),
      svg("path", { class: "line", d: `M${along("pr").join("L")}` }),
    ],
  );
  const links = dots.map((dot) => {
    const match = matches.find(({ id }) => id === dot.match);
    const label = `${match?.date}, ${match?.names.join(" v ")}: PR ${fixed(dot.pr, 1)}`;
    const style = `left:${x(dot.when)}%;top:${y(dot.pr)}%`;
    // The table of matches has the same links, so the keyboard need not pass through these.
    return (
      match &&
      html("a", { class: "mark", href: matchLink(match), style, title: label, "aria-label": label, tabindex: -1 })
    );
  });
  const ticks = [0, highest / 2, highest].map((pr) => html("span", { class: "tick", style: `top:${y(pr)}%` }, pr));
  const days = [0, 0.5, 1].map((share) => {
    const day = new Date(1000 * (first + share * (last - first))).toISOString().slice(0, 10);
    return html("span", { class: "day", style: `left:${100 * share}%;translate:${-100 * share}%` }, day);
  });
  return [
    html("div", { class: "plot trend" }, picture, ticks, days, links),
    quiet("PR in each match; lower is better.", band.length > 0 && " The line is the trend, in its 95% band."),
  ];
}
