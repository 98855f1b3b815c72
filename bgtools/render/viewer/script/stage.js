/** The board, the score sheet and the analysis of one step, with their controls. */

import { boardFigure } from "./board.js";
import { control, copyText, menu, onSwipe } from "./controls.js";
import { courseChart } from "./course.js";
import { headline, stepDetail } from "./detail.js";
import { fill, html, keyed } from "./dom.js";
import { gameTitle, markOnSheet, scoreSheet } from "./sheet.js";
import { explained } from "./terms.js";

/** @typedef {import("./cursor.js").Cursor} Cursor */

const ASTRAY = "This link names a match or a move that is not in this report, so another is shown.";

const LONG_SESSION = 20;

const KEYS = "Keys: ← → move, Shift+← → error, [ ] game, 1–6 candidate, F flip, M mirror, X copy XGID.";

/** @param {Cursor} cursor */
function stageBoard({ stop: { step }, shown, match, router }) {
  if (!step.diagram) return html("p", { class: "no-board" }, "The position is not known here.");
  const option = step.options?.[shown];
  const tone = option && !option.played ? "other" : "played";
  return boardFigure(step.diagram, match.names, {
    paths: option ? option.paths : step.paths,
    tone: shown === 0 ? "best" : tone,
    isOver: step.kind === "end",
    flip: Boolean(router.address.flip),
    mirror: Boolean(router.address.mirror),
  });
}

/** @param {Cursor} cursor */
function stepButtons(cursor) {
  const hasErrors = cursor.stops.some(({ step }) => step.grade);
  /** @type {[label: string, meaning: string, target: () => number][]} */
  const ways = [
    ["‹ Back", "Previous move", () => cursor.index - 1],
    ["Next ›", "Next move", () => cursor.index + 1],
  ];
  if (hasErrors) {
    ways.unshift(["« Error", "Previous error", () => cursor.nearestError(-1)]);
    ways.push(["Error »", "Next error", () => cursor.nearestError(1)]);
  }
  const buttons = ways.map(([label, meaning, target]) => control(label, meaning, () => cursor.jump(target())));
  const { router, match } = cursor;
  /** @type {[string, string][]} */
  const players = match.names.map((name) => [name, name]);
  const who = menu("Whose errors", [["", "Both players"], ...players], (name) => router.change({ who: name }));
  const size = menu(
    "Which errors",
    [
      ["", "All errors"],
      ["blunder", "Blunders only"],
    ],
    (grade) => router.change({ size: grade }),
  );
  return {
    buttons: html("div", { class: "buttons steps" }, buttons),
    filters: hasErrors && html("div", { class: "buttons" }, html("span", { class: "quiet" }, "Stop at"), who, size),
    update() {
      [who.value, size.value] = [router.address.who ?? "", router.address.size ?? ""];
      for (const [at, [, , target]] of ways.entries())
        buttons[at].setAttribute("aria-disabled", String(!cursor.stops[target()]));
    },
  };
}

/** @param {Cursor} cursor */
function toolButtons(cursor) {
  const { link } = cursor.router;
  const status = html("p", { class: "quiet status", role: "status" });
  const copyXgid = () => cursor.stop.step.diagram && void copyText(cursor.stop.step.diagram.xgid, status);
  const flip = control("Flip", "Flip the board", () => cursor.toggle("flip"));
  const mirror = control("Mirror", "Mirror the board", () => cursor.toggle("mirror"));
  const xgid = control("Copy XGID", "Copy XGID", copyXgid);
  const copyLink = link && control("Copy link", "Copy link", () => void copyText(link(), status));
  return {
    element: [html("div", { class: "buttons" }, flip, mirror, xgid, copyLink), status],
    copyXgid,
    update() {
      flip.setAttribute("aria-pressed", String(Boolean(cursor.router.address.flip)));
      mirror.setAttribute("aria-pressed", String(Boolean(cursor.router.address.mirror)));
      xgid.setAttribute("aria-disabled", String(!cursor.stop.step.diagram));
      fill(status);
    },
  };
}

/** A menu of the games between buttons for the first and the last. In a long session, a field for the number too. @param {Cursor} cursor @param {Game[]} games */
function gameChooser(cursor, games) {
  const last = games[games.length - 1].number;
  const go = (/** @type {string | number} */ number) => cursor.jumpToGame(Math.min(last, Number(number)));
  const chooser = menu(
    "Game",
    games.map((game) => [String(game.number), gameTitle(cursor.match, game)]),
    go,
  );
  const field = html("input", { type: "number", min: 1, max: last, onchange: () => go(field.value) });
  const [toFirst, toLast] = [control("«", "First game", () => go(1)), control("»", "Last game", () => go(last))];
  return {
    element: [
      html("div", { class: "games" }, last > 1 ? [toFirst, chooser, toLast] : chooser),
      last > LONG_SESSION && html("label", { class: "games" }, "Go to game", field, `of ${last}`),
    ],
    update() {
      chooser.value = field.value = String(cursor.stop.game.number);
    },
  };
}

/** @param {Cursor} cursor @param {KeyboardEvent} event @param {() => void} copyXgid */
function keyAction(cursor, { key, shiftKey }, copyXgid) {
  const step = (/** @type {number} */ direction) =>
    cursor.jump(shiftKey ? cursor.nearestError(direction) : cursor.index + direction);
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    "[": () => cursor.jumpToGame(cursor.stop.game.number - 1),
    "]": () => cursor.jumpToGame(cursor.stop.game.number + 1),
    f: () => cursor.toggle("flip"),
    m: () => cursor.toggle("mirror"),
    x: copyXgid,
  };
  return /^[1-9]$/.test(key) ? () => cursor.show(Number(key) - 1) : actions[key.toLowerCase()];
}

/** @param {Cursor} cursor @param {Moves} moves */
export function stage(cursor, { games, findings }) {
  const { match, stops } = cursor;
  const [board, sheet] = [html("div", { class: "table-top" }), html("div", { class: "sheet-frame" })];
  const [heading, detail] = [html("div", { "aria-live": "polite" }), html("div")];
  const [steps, tools, showSheet] = [stepButtons(cursor), toolButtons(cursor), keyed(sheet)];
  const chart = courseChart(match, stops, (index) => cursor.jump(index));
  const chooser = gameChooser(cursor, games);
  const legend = [
    match.analyser && explained("An error", "A joker"),
    stops.some(({ step }) => step.inferred) && explained("Inferred"),
  ];
  onSwipe(board, (direction) => cursor.jump(cursor.index + direction));
  return {
    element: html(
      "div",
      { class: "stage", tabindex: -1 },
      html("div", { class: "card at-board" }, board, steps.buttons),
      html("div", { class: "card at-detail" }, heading, detail),
      html(
        "div",
        { class: "card at-tools" },
        chart.element,
        steps.filters,
        tools.element,
        html("p", { class: "quiet keys" }, KEYS),
      ),
      html("div", { class: "card at-sheet" }, chooser.element, sheet, legend),
    ),
    board,
    update() {
      const { stop, index, shown } = cursor;
      const { game, step } = stop;
      const here = findings.filter(
        (found) => found.game === game.number && [found.move, found.suggestion_move].includes(step.key),
      );
      fill(board, stageBoard(cursor));
      fill(heading, cursor.isAstray && html("p", { class: "notice" }, ASTRAY), headline(match, stop));
      fill(
        detail,
        stepDetail(match, step, here, shown, (option) => cursor.show(option)),
      );
      chooser.update();
      showSheet(game, () => scoreSheet(match, game, findings));
      markOnSheet(sheet, step.key);
      chart.point(index);
      steps.update();
      tools.update();
    },
    onKey(/** @type {KeyboardEvent} */ event) {
      const action = keyAction(cursor, event, tools.copyXgid);
      action?.();
      return Boolean(action);
    },
  };
}
