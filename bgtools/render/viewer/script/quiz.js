/** The quiz page: pick a play or a cube action, and see the answer with its reasons. */

import { boardFigure } from "./board.js";
import { control, copyText, isOurKey } from "./controls.js";
import { fill, html, keepingFocus, quiet, section } from "./dom.js";
import { embedded } from "./embedded.js";
import { capital, counted, fixed } from "./format.js";
import { optionsTable } from "./options.js";
import { Progress } from "./progress.js";
import { compared } from "./table.js";
import { whyView } from "./why.js";

const SEATS = ["You", "Opponent"];

class Quiz {
  /** The option on the board, or -1. */
  shown = -1;
  /** @type {Priced | null} */
  answer = null;
  isAskingToErase = false;

  /** @param {HTMLElement} root @param {{title: string, cards: Card[]}} data */
  constructor(root, { title, cards }) {
    this.root = root;
    this.title = title;
    this.progress = new Progress(cards);
    this.card = this.progress.next;
  }

  /** In an order that tells nothing of their worth. */
  get choices() {
    return this.card?.options.toSorted((a, b) => compared(a.action, b.action, -1)) ?? [];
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
      scrollTo(0, 0);
    } else if (this.card && this.shown >= 0) {
      this.progress.record(this.card, this.shown === 0);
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
    return html("button", { class: "restart", ...state, onclick }, "Start again");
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
    const loses = `✕ ${capital(answer.action)} loses ${fixed(best.equity - answer.equity, 3)}. Best is ${best.action}.`;
    const status = html("p", { class: "quiet status", role: "status" });
    return [
      html(
        "p",
        { class: answer === best ? "verdict right" : "verdict", role: "status" },
        answer === best ? `✓ Right: ${best.action}.` : loses,
      ),
      this.proceedButton("Next"),
      optionsTable(card.options, this.shown, (index) => this.pick(card.options[index])),
      whyView(card.why, best.action, card.rival, "you"),
      quiet(`${card.exact ? "Solved exactly. " : ""}From ${card.origin}. The choice in that game is marked as played.`),
      control("Copy XGID", "Copy XGID", () => void copyText(card.diagram.xgid, status)),
      status,
    ];
  }

  /** @param {Card} card */
  cardView(card) {
    const tone = this.answer && this.shown === 0 ? "best" : "other";
    const board = boardFigure(card.diagram, SEATS, { paths: card.options[this.shown]?.paths, tone });
    return html(
      "div",
      { class: "pair" },
      html("div", {}, html("div", { class: "card" }, board, quiet(card.diagram.stakes))),
      section(card.question, this.answer ? this.solution(card, this.answer) : this.question(card)),
    );
  }

  draw() {
    const { score, misses, cards, isKept } = this.progress;
    const facts = `${score.right} of ${score.asked} right at the first try · ${misses.length} to meet again · ${counted(cards.length, "position")}`;
    keepingFocus(this.root, () =>
      fill(
        this.root,
        html("header", {}, score.asked > 0 && this.restartButton(), html("h1", {}, this.title), quiet(facts)),
        score.asked > 0 && this.isAskingToErase && this.eraseQuestion(score.asked),
        !isKept && html("p", { class: "notice" }, "This browser will not keep the score after the page is closed."),
        this.card
          ? this.cardView(this.card)
          : section("Done", html("p", {}, "You have answered every position rightly.")),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!isOurKey(event)) return;
    if (/^[1-9]$/.test(event.key)) {
      this.pick((this.answer ? this.card?.options : this.choices)?.[Number(event.key) - 1]);
      this.root.focus({ preventScroll: true });
    } else if (event.key === "Enter" && !(event.target instanceof HTMLButtonElement)) this.proceed();
  }
}

const { root, data } = embedded();
const quiz = new Quiz(root, data);
addEventListener("keydown", (event) => quiz.onKey(event));
addEventListener("storage", () => quiz.catchUp());
quiz.draw();
