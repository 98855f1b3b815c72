/** The view of one match. */

import { boardFigure } from "./board.js";
import { Cursor } from "./cursor.js";
import { headline, stepDetail } from "./detail.js";
import { fill, html, keyed, section } from "./dom.js";
import { errorsTable, studyLinks } from "./errors.js";
import { errorsPassing } from "./filters.js";
import { auditSection, faultsSection } from "./findings.js";
import { gameTitle, scoreSheet } from "./sheet.js";
import { stage } from "./stage.js";
import { matchFigures, matchHeader } from "./summary.js";
import { colophon, explained, notices } from "./terms.js";

const MOST_GAMES_PRINTED = 30;

/** Paper cannot be stepped through, so it gets the score sheets and the blunders' boards. @param {Cursor} cursor @param {Moves} moves */
function onPaper({ match, stop }, { games, findings }) {
  const printed = games.length > MOST_GAMES_PRINTED ? [stop.game] : games;
  const blunder = (/** @type {Game} */ game, /** @type {Step} */ step) =>
    html(
      "article",
      {},
      html(
        "div",
        {},
        headline(match, { game, step }),
        step.diagram && boardFigure(step.diagram, match.names, { paths: step.paths }),
      ),
      html("div", {}, stepDetail(match, step, [], -1)),
    );
  return printed.map((game) =>
    section(
      gameTitle(match, game),
      scoreSheet(match, game, findings),
      game.steps.filter((step) => step.grade === "blunder").map((step) => blunder(game, step)),
    ),
  );
}

/** @param {Router} router @param {Match} match @param {number} side */
function errorsSection(router, match, side) {
  const filters = { match: match.id, player: match.names[side] };
  const errors = errorsPassing([match], {}).filter(({ error }) => error.side === side);
  return section(
    `Errors by ${filters.player}`,
    errors.length > 0 && studyLinks(errors.length, filters),
    errorsTable(router, `errors-${side + 1}`, errors, 10),
  );
}

/** @param {Router} router @param {MatchReport} report @param {Match} match @param {Moves | null} moves @returns {View} */
export function matchView(router, report, match, moves) {
  const title = match.names.join(" v ");
  const top = [matchHeader(report, match), !report.is_collection && notices(report)];
  if (!moves?.games.length) {
    const why = html("p", { class: "notice" }, `The moves cannot be shown: ${match.missing ?? "there are none"}.`);
    return { title, element: html("div", {}, top, why, matchFigures(match), colophon(report)) };
  }
  const cursor = new Cursor(router, match, moves.games);
  const scene = stage(cursor, moves);
  const [faults, lists, paper] = [html("div"), html("div"), html("div", { class: "print-only paper" })];
  const [showFaults, showLists] = [keyed(faults), keyed(lists)];
  const isPriced = match.players.some((player) => player.decisions);
  return {
    title,
    element: html("div", {}, top, faults, scene.element, matchFigures(match), lists, paper, colophon(report)),
    update() {
      const { address } = router;
      scene.update();
      showFaults(address["all-faults"] ?? "", () => faultsSection(router, match, moves));
      showLists(
        Object.entries(address)
          .filter(([name]) => /^(sort|all)-/.test(name))
          .join(),
        () => [
          isPriced && [
            html(
              "div",
              { class: "pair roomy" },
              [0, 1].map((side) => errorsSection(router, match, side)),
            ),
            explained("An error"),
          ],
          auditSection(router, match, moves.findings),
        ],
      );
    },
    reveal() {
      const { top: above, bottom } = scene.board.getBoundingClientRect();
      if (!router.address.game) return;
      if (above < 0 || bottom > innerHeight) scene.element.scrollIntoView();
      if (!scene.element.contains(document.activeElement)) scene.element.focus({ preventScroll: true });
    },
    onKey: scene.onKey,
    beforePrint: () => void fill(paper, onPaper(cursor, moves)),
  };
}
