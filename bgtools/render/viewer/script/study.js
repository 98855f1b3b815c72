/** The errors that the address chooses, from every match: to step through, or to practise. */

import { OVERVIEW_LINK, addressText, matchLink, playerLink } from "./address.js";
import { boardFigure } from "./board.js";
import { control, menu, onSwipe } from "./controls.js";
import { headline, stepDetail } from "./detail.js";
import { fill, html, keepingFocus, keyed, named, quiet, section } from "./dom.js";
import { errorColumns } from "./errors.js";
import { BLUNDER, VALUE_OF, errorsLink, errorsPassing, filtersIn, placeOf } from "./filters.js";
import { capital, counted, filterText } from "./format.js";
import { Practice } from "./practice.js";
import { compared, sortableTable, sortedRows } from "./table.js";
import { colophon, explained } from "./terms.js";
import { errorStops } from "./unpacking.js";

/** @type {Record<string, string>} */
const MENUS = {
  player: "Player",
  opponent: "Opponent",
  mistake: "Mistake",
  plan: "Game plan",
  type: "Decision",
  away: "Score",
  min_loss: "Size",
};
const SIZES = [0.04, BLUNDER, 0.16];

/** @param {MadeError} made */
async function stopOf({ match, error }) {
  return (await errorStops(match)).find(({ game, step }) => game.number === error.game && step.key === error.move);
}

/** @param {Match} match */
function matchText({ names, date, file }) {
  return `${names.join(" v ")}, ${date ?? file}`;
}

/** Each choice says how many errors it would leave. @param {Router} router @param {Match[]} matches @param {Address} filters */
function filterMenus(router, matches, filters) {
  return Object.keys({ ...MENUS, ...filters }).map((name) => {
    const others = errorsPassing(matches, { ...filters, [name]: "" });
    const groups = Map.groupBy(others, (made) => VALUE_OF[name]?.(made) ?? "");
    for (const size of name === "min_loss" ? SIZES : [])
      groups.set(
        String(size),
        others.filter(({ error }) => error.loss >= size),
      );
    const title = MENUS[name] ?? capital(name.replace("_", " "));
    const values = [...new Set([...groups.keys(), filters[name]])].filter(Boolean).toSorted(compared);
    /** @type {[string, string][]} */
    const choices = values.map((value) => {
      const match = name === "match" && matches.find(({ id }) => id === value);
      const count = groups.get(value)?.length ?? errorsPassing(matches, filters).length;
      return [value, `${match ? matchText(match) : filterText(name, value)} (${count})`];
    });
    const element = menu(title, [["", "Any"], ...choices], (value) =>
      router.change({ view: "errors", [name]: value, at: "" }),
    );
    element.value = filters[name] ?? "";
    element.dataset.control = name;
    return html("label", {}, html("span", { class: "quiet" }, title), element);
  });
}

/** @param {MatchReport} report @param {Address} filters @param {MadeError[]} errors */
function studyHeading(report, { player, match: id, ...filters }, errors) {
  const match = report.is_collection ? report.matches.find((each) => each.id === id) : report.matches[0];
  const [href, label] = match
    ? [matchLink(match), matchText(match)]
    : player
      ? [playerLink(player), player]
      : [OVERVIEW_LINK, report.title];
  const words = Object.entries(filters).map(([name, value]) =>
    name === "opponent" ? ["against ", named(value)] : filterText(name, value),
  );
  const matches = new Set(errors.map((made) => made.match)).size;
  return [
    html("nav", {}, html("a", { href }, `‹ ${label}`)),
    html(
      "h1",
      {},
      player ? named(player) : "Errors",
      words.length ? words.map((word, at) => [at ? ", " : ": ", word]) : player && ": every error",
    ),
    quiet(`${counted(errors.length, "error")} in ${counted(matches, "match")}`),
  ];
}

/** Of a cube error that is repeated within a game, only the first listed is asked. @param {MadeError[]} errors */
async function cardsOf(errors) {
  const [cards, asked] = [/** @type {Card[]} */ ([]), new Set()];
  const stops = await Promise.all(errors.map(stopOf));
  for (const [index, { match, error }] of errors.entries()) {
    const step = stops[index]?.step;
    const options = step?.kind === "cube" ? step.cube?.options : step?.options;
    if (!step?.diagram || !step.question || !options?.some(({ played }) => played) || error.likely_slip) continue;
    const { diagram, question, why, loss, comment } = step;
    const marks = [
      diagram.xgid,
      error.type === "cube" && [match.id, error.game, error.side, error.best, diagram.cube].join(),
    ].filter(Boolean);
    if (marks.some((mark) => asked.has(mark))) continue;
    for (const mark of marks) asked.add(mark);
    const rival = options.find(({ played }) => played)?.action ?? "";
    const origin = `From ${matchText(match)}, game ${error.game}, roll ${error.roll}.`;
    const place = { names: match.names, origin, href: matchLink(match, error) };
    cards.push({ diagram, question, options, loss, comment, rival, whys: why ? { [rival]: why } : {}, ...place });
  }
  return cards;
}

/** @typedef {{element: HTMLElement, update?: () => Promise<void>, onKey: (event: KeyboardEvent) => boolean}} Part */

/** The board and the analysis of one error after another. @param {Router} router @param {MadeError[]} errors @returns {Part} */
function stepper(router, errors) {
  const [board, detail] = [html("div", { class: "table-top" }), html("div", { class: "card at-detail" })];
  const counter = html("span", { class: "counter", "aria-live": "polite" });
  const index = () =>
    Math.max(
      0,
      errors.findIndex((made) => placeOf(made) === router.address.at),
    );
  const move = (/** @type {number} */ direction) => {
    const next = errors[index() + direction];
    if (next) router.change({ at: placeOf(next), play: "" });
  };
  const show = (/** @type {number} */ option) => router.change({ play: String(option + 1) });
  const [back, next] = [
    control("‹ Back", "Previous error", () => move(-1)),
    control("Next ›", "Next error", () => move(1)),
  ];
  const buttons = html("div", { class: "buttons steps" }, back, counter, next);
  const keys = html("p", { class: "quiet keys" }, "Keys: ← → error, 1–6 candidate.");
  const element = html(
    "div",
    { class: "pair" },
    html("div", {}, html("div", { class: "card at-board" }, board, buttons, keys)),
    detail,
  );
  onSwipe(board, move);
  return {
    element,
    async update() {
      const at = index();
      const [{ match, error }, stop] = [errors[at], await stopOf(errors[at])];
      if (at !== index() || !stop) return;
      const { diagram, options = [], paths } = stop.step;
      const asked = Number(router.address.play) - 1;
      const shown = options[asked] ? asked : options.findIndex(({ played }) => played);
      const tone = shown === 0 ? "best" : options[shown]?.played ? "played" : "other";
      const facing = { flip: error.side === 1, mirror: Boolean(router.address.mirror) };
      fill(
        board,
        diagram && [
          boardFigure(diagram, match.names, { paths: options[shown]?.paths ?? paths, tone, ...facing }),
          quiet(diagram.stakes),
        ],
      );
      const source = html("a", { href: matchLink(match, error), title: "Open the match here" }, matchText(match));
      keepingFocus(detail, () =>
        fill(detail, source, headline(match, stop), stepDetail(match, stop.step, [], shown, show)),
      );
      fill(counter, `${at + 1} of ${errors.length}`);
      back.setAttribute("aria-disabled", String(at === 0));
      next.setAttribute("aria-disabled", String(at === errors.length - 1));
    },
    onKey({ key }) {
      if (key === "ArrowLeft" || key === "ArrowRight") move(key === "ArrowLeft" ? -1 : 1);
      else if (/^[1-9]$/.test(key)) show(Number(key) - 1);
      else return false;
      return true;
    },
  };
}

/** @param {Router} router @param {MadeError[]} errors @returns {Promise<Part | null>} */
async function mainPart(router, errors) {
  if (!router.address.practise) return errors.length ? stepper(router, errors) : null;
  const cards = await cardsOf(errors);
  return cards.length ? new Practice(cards) : null;
}

/** @param {Match[]} matches @param {Address} filters @param {MadeError[]} passing */
function whyNone(matches, filters, passing) {
  if (passing.length) return "None of these errors makes a card.";
  const absent = Object.entries(filters).find(([name, value]) => !errorsPassing(matches, { [name]: value }).length);
  if (!absent) return "No error passes all these filters.";
  return `No error in this report has ${absent[0]} “${absent[1]}”. The filters' menus list what occurs.`;
}

/** @param {Router} router @param {MatchReport} report @returns {View} */
export function studyView(router, report) {
  const [heading, menus, modes] = [
    html("header"),
    html("div", { class: "filters" }),
    html("div", { class: "buttons" }),
  ];
  const [main, list] = [html("div", { tabindex: -1 }), html("div")];
  const folded = html("details", { open: innerWidth >= 680 }, html("summary", {}, "Filters"), menus);
  const element = html(
    "div",
    {},
    heading,
    html("div", { class: "card choosing" }, folded, modes),
    main,
    list,
    colophon(report),
  );
  const showList = keyed(list);
  let [key, building] = ["", Promise.resolve(/** @type {Part | null} */ (null))];
  /** @type {Part | null} */
  let part = null;
  const mode = (/** @type {string} */ label, /** @type {string} */ practise) => {
    const state = {
      "aria-pressed": String(Boolean(router.address.practise) === Boolean(practise)),
      "data-control": label,
    };
    return html("button", { ...state, onclick: () => router.change({ practise }) }, label);
  };
  return {
    title: `Errors: ${report.title}`,
    element,
    async update() {
      const { address } = router;
      const filters = filtersIn(address);
      const passing = errorsPassing(report.matches, filters);
      const columns = errorColumns(passing, (made) => errorsLink({ ...filters, at: placeOf(made) }));
      const wanted = [addressText(filters), address.practise, address["sort-chosen"]].join();
      if (wanted !== key) {
        [key, building] = [wanted, mainPart(router, sortedRows(router, "chosen", columns, passing))];
        fill(heading, studyHeading(report, filters, passing));
        fill(menus, filterMenus(router, report.matches, filters));
        fill(modes, mode("Step through", ""), mode("Practise", "1"));
      }
      const isListed = passing.length > 0 && !address.practise;
      showList(
        [key, address["all-chosen"]].join(),
        () =>
          isListed &&
          section("These errors", sortableTable(router, "chosen", columns, passing, 20), explained("An error")),
      );
      const built = await building;
      if (wanted !== key) return;
      part = built;
      await part?.update?.();
      if (part?.element === main.firstChild) return;
      fill(main, part?.element ?? html("p", { class: "notice" }, whyNone(report.matches, filters, passing)));
      if (address.practise) main.scrollIntoView({ block: "nearest" });
    },
    reveal() {
      if (router.address.practise || main.getBoundingClientRect().top < 0) main.scrollIntoView({ block: "nearest" });
      main.focus({ preventScroll: true });
    },
    onKey: (event) => Boolean(part?.onKey(event)),
  };
}
