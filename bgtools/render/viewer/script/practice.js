/** Asks cards one after another: pick a play or a cube action, and see the answer with its reasons. */

import { boardFigure } from "./board.js";
import { control, copyText } from "./controls.js";
import { fill, html, keepingFocus, quiet, section } from "./dom.js";
import { BLUNDER, ERROR } from "./filters.js";
import { capital, counted, lossText } from "./format.js";
import { optionsTable } from "./options.js";
import { Progress } from "./progress.js";
import { compared } from "./table.js";
import { whyView } from "./why.js";

const SEATS = ["You", "Opponent"];

/** @param {Card} card @param {Priced} option */
function lossOf(card, option) {
  return option.played && card.loss ? card.loss : card.options[0].equity - option.equity;
}

export class Practice {
  element = html("div", { tabindex: -1 });
  /** The option on the board, or -1. */
  shown = -1;
  /** @type {Priced | null} */
  answer = null;
  isAskingToErase = false;

  /** @param {Card[]} cards */
  constructor(cards, earlierAttempts = {}) {
    this.progress = new Progress(cards, earlierAttempts);
    this.card = this.progress.next;
    this.draw();
  }

  /** The options to pick from, in an order that tells nothing of their worth. A rough one must be plainly wrong. */
  get choices() {
    const { card } = this;
    const fair = card?.options.filter((option) => !option.rough || option.played || lossOf(card, option) >= BLUNDER);
    return fair?.toSorted((a, b) => compared(a.action, b.action, -1)) ?? [];
  }

  /** @param {Priced | undefined} option */
  pick(option) {
    if (this.card && option) this.shown = this.card.options.indexOf(option);
    this.isAskingToErase = false;
    this.draw();
  }

  advance() {
    [this.card, this.shown, this.answer] = [this.progress.next, -1, null];
  }

  /** Answers with the option on the board or, once that is done, goes on. */
  proceed() {
    this.isAskingToErase = false;
    if (this.answer) {
      this.advance();
      if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
    } else if (this.card && this.shown >= 0) {
      this.progress.record(this.card, lossOf(this.card, this.card.options[this.shown]) < ERROR);
      [this.answer, this.shown] = [this.card.options[this.shown], 0];
    }
    this.draw();
  }

  restart() {
    this.progress.reset();
    this.advance();
    this.askToErase(false);
  }

  /** @param {boolean} isAsking */
  askToErase(isAsking) {
    this.isAskingToErase = isAsking;
    this.draw();
  }

  /** Takes in what another tab has answered or erased. */
  catchUp() {
    this.progress.load();
    if (!this.answer && (!this.card || this.progress.of(this.card)?.isKnown)) this.advance();
    this.draw();
  }

  restartButton() {
    const state = { "data-control": "restart", "aria-expanded": String(this.isAskingToErase) };
    const onclick = () => this.askToErase(!this.isAskingToErase);
    return html("button", { ...state, onclick }, "Start again");
  }

  /** @param {number} asked */
  eraseQuestion(asked) {
    const keep = control("Keep", "Keep", () => this.askToErase(false));
    const erase = control("Erase", "Erase", () => this.restart());
    const question = `Erase your answers to ${counted(asked, "position")}?`;
    return html("div", { class: "notice", role: "alert" }, question, html("div", { class: "buttons" }, keep, erase));
  }

  /** @param {string} label */
  proceedButton(label) {
    const attributes = { class: "main", "data-control": "proceed", "aria-disabled": String(this.shown < 0) };
    return html("div", { class: "buttons" }, html("button", { ...attributes, onclick: () => this.proceed() }, label));
  }

  /** @param {Card} card */
  question(card) {
    const choice = (/** @type {Priced} */ option, /** @type {number} */ index) => {
      const state = { "aria-pressed": String(option === card.options[this.shown]), "data-control": `choice-${index}` };
      return html("button", { ...state, onclick: () => this.pick(option) }, html("kbd", {}, index + 1), option.action);
    };
    return [
      this.progress.of(card) && quiet("You missed this one before."),
      html("div", { class: "choices" }, this.choices.map(choice)),
      this.proceedButton("Answer"),
      html("p", { class: "quiet keys" }, "Keys: a number shows a choice, and Enter answers."),
    ];
  }

  /** @param {Card} card @param {Priced} answer */
  solution(card, answer) {
    const [best] = card.options;
    const [loss, status] = [lossOf(card, answer), html("p", { class: "quiet status", role: "status" })];
    const loses = `${capital(answer.action)} loses ${lossText(loss)}. Best is ${best.action}.`;
    const verdict = answer === best ? `✓ Right: ${best.action}.` : `${loss < ERROR ? "✓ Close enough." : "✕"} ${loses}`;
    const asked = [card.options[this.shown].action, answer.action].find((action) => card.whys[action]) ?? card.rival;
    const wasPlayed = card.options.some(({ action, played }) => played && action === asked);
    const role = asked === answer.action ? "your answer" : wasPlayed && "the choice in the game";
    const title = `Why ${role ? `${role}, ${asked},` : asked} is worse`;
    return [
      html("p", { class: loss < ERROR ? "verdict right" : "verdict", role: "status" }, verdict),
      this.proceedButton("Next"),
      optionsTable(card.options, this.shown, (index) => this.pick(card.options[index]), card.loss),
      card.comment && html("blockquote", {}, card.comment),
      card.whys[asked] && whyView(card.whys[asked], best.action, asked, "you", title),
      quiet(
        card.href ? html("a", { href: card.href }, card.origin) : card.origin,
        " The choice in that game is marked as played.",
      ),
      control("Copy XGID", "Copy XGID", () => void copyText(card.diagram.xgid, status)),
      status,
    ];
  }

  /** The player who decides sits at the bottom. @param {Card} card */
  cardView(card) {
    const { diagram, options, names = SEATS } = card;
    const tone = this.answer && this.shown === 0 ? "best" : "other";
    const flip = diagram.side !== Number(Boolean(diagram.offered));
    const board = boardFigure(diagram, names, { paths: options[this.shown]?.paths, tone, flip });
    return html(
      "div",
      { class: "pair" },
      html("div", {}, html("div", { class: "card" }, board, quiet(diagram.stakes))),
      section(card.question, this.answer ? this.solution(card, this.answer) : this.question(card)),
    );
  }

  draw() {
    const { score, misses, cards, isKept } = this.progress;
    const facts = `${score.right} of ${score.asked} right at the first try · ${misses.length} to meet again · ${counted(cards.length, "position")}`;
    keepingFocus(this.element, () =>
      fill(
        this.element,
        html("header", { class: "tally" }, quiet(facts), score.asked > 0 && this.restartButton()),
        score.asked > 0 && this.isAskingToErase && this.eraseQuestion(score.asked),
        !isKept && html("p", { class: "notice" }, "This browser will not keep the score after the page is closed."),
        this.card
          ? this.cardView(this.card)
          : section("Done", html("p", {}, "You have answered every position rightly.")),
      ),
    );
  }

  /** Gives true if the key was used. @param {KeyboardEvent} event */
  onKey({ key, repeat, target }) {
    if (/^[1-9]$/.test(key)) {
      this.pick((this.answer ? this.card?.options : this.choices)?.[Number(key) - 1]);
      this.element.focus({ preventScroll: true });
      return true;
    }
    if (key !== "Enter") return false;
    if (repeat) return true; // held down, it would skip the explanation
    if (target instanceof Element && target.matches('a, summary, button:not([aria-pressed="true"])')) return false;
    this.proceed();
    return true;
  }
}
