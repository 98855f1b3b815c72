/** Draws a position. */

import { arrows } from "./arrows.js";
import { html, named, svg } from "./dom.js";
import { counted } from "./format.js";
import { BAR, BAR_WIDTH, FIELD, HEIGHT, MIDDLE, OFF, POINT, RADIUS, RIM, TRAY, WIDTH } from "./geometry.js";
import { countsOf, drawnCount, isAtBottom, mirrored, spotOf } from "./geometry.js";

/** @typedef {import("./geometry.js").Facing} Facing */

/** The spots of each face, on a grid of three by three. */
const SPOTS = ["", "4", "26", "246", "0268", "02468", "023568"];
const POINT_HEIGHT = 150;

/** @param {string} kind @param {number} x the middle @param {number} y @param {number} width @param {number} height */
function box(kind, x, y, width, height, rounding = 0) {
  return svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx: rounding });
}

/** @param {string} kind @param {number} x @param {number} y @param {number} number */
function numeral(kind, x, y, number) {
  return svg("text", { class: kind, x, y, dy: ".35em" }, number);
}

/** Points carry the numbers of the player who decides. @param {number} side @param {Facing} facing */
function furniture(side, facing) {
  const half = BAR_WIDTH / 2 + 3 * POINT;
  const points = Array.from({ length: 24 }, (_, index) => {
    const { x, y } = spotOf(side, index + 1, 0, facing);
    const [foot, inwards] = y < MIDDLE ? [RIM, 1] : [HEIGHT - RIM, -1];
    const outline = `M${x - POINT / 2} ${foot}h${POINT}L${x} ${foot + inwards * POINT_HEIGHT}z`;
    return [
      svg("path", { class: (index + side) % 2 ? "point even" : "point", d: outline }),
      numeral("number", x, foot - (inwards * RIM) / 2, index + 1),
    ];
  });
  return [
    box("frame", WIDTH / 2, MIDDLE, WIDTH, HEIGHT, 8),
    [-half, half].map((offset) => box("felt", WIDTH / 2 + offset, MIDDLE, 6 * POINT, FIELD)),
    [TRAY / 2, WIDTH - TRAY / 2].map((x) => box("well", x, MIDDLE, TRAY - 10, FIELD, 3)),
    points,
  ];
}

/** @param {Diagram} diagram @param {number} side @param {Facing} facing */
function checkers(diagram, side, facing) {
  return countsOf(diagram, side).map((count, point) => {
    const length = point === OFF ? count : drawnCount(point, count);
    const spots = Array.from({ length }, (_, level) => spotOf(side, point, level, facing));
    if (point === OFF) return spots.map(({ x, y }) => box(`side${side}`, x, y, TRAY - 14, 9, 2));
    const top = spots[length - 1];
    return [
      spots.map(({ x, y }) => svg("circle", { class: `checker side${side}`, cx: x, cy: y, r: RADIUS - 0.5 })),
      count > length && numeral(`count on${side}`, top.x, top.y, count),
    ];
  });
}

/** The middle of the half in which `side` throws. @param {number} side @param {Facing} facing */
function throwingX(side, facing) {
  return mirrored(WIDTH / 2 + (isAtBottom(side, facing) ? 1 : -1) * (BAR_WIDTH / 2 + 3 * POINT), facing);
}

/** @param {Diagram} diagram @param {Facing} facing */
function doublingCube({ cube, owner, offered, side }, facing) {
  if (!cube) return null;
  const ownersY = owner === undefined ? MIDDLE : MIDDLE + (isAtBottom(owner, facing) ? 1 : -1) * (FIELD / 2 - 18);
  const [x, y] = offered ? [throwingX(1 - side, facing), MIDDLE] : [mirrored(TRAY / 2, facing), ownersY];
  const value = offered ? 2 * cube : cube;
  return [box("cube", x, y, 32, 32, 5), numeral(value < 100 ? "stake" : "stake long", x, y, value)];
}

/** @param {Diagram} diagram @param {Facing} facing */
function thrownDice({ dice = [], side }, facing) {
  return dice.map((face, index) => {
    const x = throwingX(side, facing) + (index ? 19 : -19);
    const spots = Array.from(SPOTS[face] ?? "", Number).map((spot) => {
      const [cx, cy] = [x + 8 * ((spot % 3) - 1), MIDDLE + 8 * (Math.floor(spot / 3) - 1)];
      return svg("circle", { class: `on${side}`, cx, cy, r: 3 });
    });
    return [box(`side${side}`, x, MIDDLE, 30, 30, 6), spots];
  });
}

/** @param {Diagram} diagram @param {string[]} names */
function boardInWords(diagram, names) {
  const sides = names.map((name, side) => {
    const stacks = countsOf(diagram, side).flatMap((count, point) => {
      const place = { [OFF]: "off", [BAR]: "on the bar" }[point] ?? `on ${point}`;
      return count ? [`${count} ${place}`] : [];
    });
    return `${name}: ${stacks.toReversed().join(", ")}.`;
  });
  return sides.join(" ");
}

/** @param {number} side */
export function checkerMark(side) {
  return html("span", { class: `mark side${side}` });
}

/** @param {Diagram} diagram */
function doing({ offered, dice }) {
  if (offered) return "doubles";
  return dice ? `to play ${dice.join("")}` : "on roll";
}

/**
 * `tone` is "played", "best" or "other". With `isOver`, nobody is on turn.
 * @param {Diagram} diagram @param {string[]} names
 * @param {Facing & {paths?: Paths, tone?: string, isOver?: boolean}} options
 */
export function boardFigure(diagram, names, { paths = [], tone = "played", isOver = false, ...facing } = {}) {
  const caption = (/** @type {number} */ side) =>
    html(
      "div",
      { class: "seat" },
      checkerMark(side),
      html("b", {}, named(names[side])),
      side === diagram.side && !isOver && html("span", { class: "turn" }, doing(diagram)),
      html("span", { class: "quiet" }, `score ${diagram.score[side]} · ${counted(diagram.pips[side], "pip")}`),
    );
  const picture = svg(
    "svg",
    {
      class: `board ${tone}`,
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": boardInWords(diagram, names),
    },
    furniture(diagram.offered ? 1 - diagram.side : diagram.side, facing),
    [0, 1].map((side) => checkers(diagram, side, facing)),
    arrows(diagram, paths, facing),
    doublingCube(diagram, facing),
    thrownDice(diagram, facing),
  );
  const bottom = facing.flip ? 1 : 0;
  return html("figure", {}, caption(1 - bottom), picture, caption(bottom));
}
