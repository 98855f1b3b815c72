/** Beside the board while a match is transcribed: what to enter next, the score sheet, and the audit's findings. */

import { checkerMark } from "../board.js";
import { menu } from "../controls.js";
import { html, keyed, named, quiet } from "../dom.js";
import { counted } from "../format.js";
import { markOnSheet, scoreSheet } from "../sheet.js";
import { buttonRow, dicePad, keyButtons, reveal, sentence } from "./parts.js";
import { clock } from "./video.js";

/** A heading, and a line of help. @param {TranscriberView} view @returns {[Child, string]} */
function prompt({ mode, at, stage, details, diagram, sheet, games, choices, is_on_roll, is_on_result }) {
  const [player, step] = [[checkerMark(at.side), named(details.names[at.side])], sheet.steps[at.place]];
  if (mode === "resign") return ["Who resigns, and what?", "Choose with ↑ ↓, then press Enter."];
  if (mode === "table") {
    const verdicts = ["Drag the checkers to where they really stand.", "No single earlier play explains this board."];
    return ["The board on the table", verdicts[choices.length] ?? "This would explain it. Enter accepts the change."];
  }
  if (is_on_roll) {
    const next = at.is_adding ? "The next dice confirm it." : "Enter confirms it. Two digits change the dice.";
    return [[player, ` plays ${step.dice}`], `Choose with ↑ ↓, move the checkers, or type the play. ${next}`];
  }
  if (!at.in_gap) {
    const isLast = is_on_result && at.game + 1 === games.length;
    return [
      [player, ` ${step.action.toLowerCase()}`],
      isLast ? "The match is complete. Press a for its analysis." : "",
    ];
  }
  if (stage === "answer") return [[player, " is doubled"], "Take or pass?"];
  if (stage === "opening") {
    const [bottom, top] = details.names;
    return [`Game ${sheet.number}: the opening roll`, `Type ${bottom}'s die, then ${top}'s. The higher one starts.`];
  }
  const isPassedOver = stage === "shut out" && diagram.checkers[1 - at.side].at(-1) !== "0";
  const shutOut = `${details.names[1 - at.side]} is shut out, and need not roll. Press o if they did.`;
  return [[player, " to roll"], isPassedOver ? shutOut : "Type the two dice."];
}

/** @param {TranscriberView} view @param {ReturnType<typeof keyButtons>} key */
function nextActions({ mode, stage, details, is_on_roll, typed, misfit, choices, is_on_result }, key) {
  if (mode !== "match") return [choices.length > 0 && key("Enter", "Accept", "main"), key("Escape", "Go back")];
  if (is_on_result) return [key("a", "Analyse", "main"), stage !== "over" && key("r", "Change the resignation")];
  const beaver = details.beavers && key("b", "Beaver");
  if (stage === "answer" && !is_on_roll) return [key("t", "Take"), key("p", "Pass"), beaver];
  return [
    is_on_roll && [key("Enter", "Confirm", "main"), key(" ", "Type a play")],
    is_on_roll && (misfit || (typed && !choices.length)) ? key("!", "Illegal, but it stood") : null,
    stage === "beavered" && [key("p", "Pass"), key("b", "Raccoon")],
    key("d", "Double"),
    key("r", "Resign"),
    key("?", "Unseen"),
  ];
}

/** @param {TranscriberView} view @param {Send} send */
function choiceList({ choices, chosen, recorded, mode }, send) {
  const row = (/** @type {string} */ label, /** @type {number} */ number) =>
    html(
      "li",
      { role: "option", "aria-selected": String(number === chosen), onclick: () => send("choose", number) },
      label,
      mode === "match" && number === recorded && html("span", { class: "quiet" }, "recorded"),
    );
  return html("ol", { role: "listbox", "aria-label": "Choices" }, choices.map(row));
}

/** @param {TranscriberView} view */
function sheetOf({ sheet, details, at }) {
  /** @type {Step} */
  const gap = { kind: "cube", key: "gap", action: "▸ next", side: at.side };
  const steps = at.in_gap ? sheet.steps.toSpliced(at.place, 0, gap) : sheet.steps;
  const match = /** @type {Match} */ ({ id: "", names: details.names });
  const table = scoreSheet(match, { ...sheet, steps }, []);
  // Later misfits mostly follow from the first, so they keep only their sign.
  for (const cell of [...table.querySelectorAll("a.fault")].slice(1)) cell.classList.remove("fault");
  return table;
}

/** @param {TranscriberView} view @param {Send} send */
function faultList({ audit, details }, send) {
  if (audit.is_busy) return quiet("Auditing…");
  const [found = []] = audit.answers;
  const faults = found.filter((fault) => !fault.stood);
  const stood = found.length - faults.length;
  const first = faults.find((fault) => fault.correction);
  /** @param {string} label @param {number} game @param {number} place */
  const link = (label, game, place) => html("button", { class: "link", onclick: () => send("go", game, place) }, label);
  const entry = (/** @type {Fault} */ fault) =>
    html(
      "div",
      { class: "fault-entry" },
      link(`Game ${fault.game + 1}${fault.roll ? `, roll ${fault.roll}` : ""}`, fault.game, fault.place),
      fault.side !== null && [", ", named(details.names[fault.side])],
      `: ${fault.message}.`,
      fault.correction && [
        quiet(
          link(fault.is_sure ? "The fix" : "A guess, to check", fault.game, fault.corrected_place),
          `: ${fault.correction}.`,
        ),
        html(
          "button",
          { onclick: () => send("correct", fault.number) },
          "Correct it",
          fault === first && html("kbd", {}, "f"),
        ),
      ],
    );
  if (audit.error) return quiet(sentence(audit.error));
  return faults.length
    ? faults.map(entry)
    : quiet(`✓ The audit finds no fault${stood ? `, beyond ${counted(stood, "illegal play")} that stood` : ""}.`);
}

export class TranscriberPanels {
  #prompt = html("div", { class: "prompt", "aria-live": "polite" });
  #controls = html("div");
  #choices = html("div", { class: "choice-list" });
  #games = html("div");
  #sheet = html("div", { class: "sheet-frame" });
  #faults = html("div", { class: "fault-list" });
  #draw = new Map(
    [this.#prompt, this.#controls, this.#choices, this.#games, this.#sheet, this.#faults].map((e) => [e, keyed(e)]),
  );

  /** @param {Send} send @param {(key: string) => void} press */
  constructor(send, press) {
    this.send = send;
    this.key = keyButtons(press);
    const { key } = this;
    this.entry = [this.#prompt, dicePad(press), this.#controls, this.#choices];
    this.side = [this.#games, this.#sheet, this.#faults];
    this.tools = buttonRow(
      [key("ArrowLeft", "Back"), key("ArrowRight", "Forward"), key("End", "Latest"), key("i", "Insert")],
      [key("Backspace", "Delete"), key("c", "Comment"), key("o", "Other player"), key("x", "Swap columns")],
      [key("w", "The board looks different"), key("v", "Video"), key("a", "Analyse")],
      [key("e", "Study this position"), key("m", "Names and length")],
    );
  }

  /** @param {TranscriberView} view */
  show(view) {
    const { send } = this;
    const { at, mode, stage, details, sheet, games, choices, typed, misfit, comment, time, audit } = view;
    /** @param {HTMLDivElement} part @param {unknown[]} inputs @param {() => Child} build */
    const draw = (part, inputs, build) => this.#draw.get(part)?.(JSON.stringify(inputs), build);
    draw(this.#prompt, [mode, at, stage, details, sheet, typed, misfit, comment, time, choices.length], () => {
      const [heading, help] = prompt(view);
      return [
        html("h2", {}, heading, time !== null && html("span", { class: "quiet" }, clock(time))),
        typed === null
          ? quiet(help)
          : [html("p", { class: "typed" }, typed.replace(/\b25\b/g, "bar")), quiet("Enter confirms. ⌫ takes back.")],
        misfit && html("p", { class: "misfit" }, sentence(misfit)),
        comment && !at.in_gap ? html("blockquote", {}, comment) : null,
      ];
    });
    const needs = [mode, stage, view.is_on_roll, view.is_on_result, details.beavers, !misfit, !typed, !choices.length];
    draw(this.#controls, needs, () => buttonRow(nextActions(view, this.key)));
    draw(this.#choices, [choices, view.chosen, view.recorded], () => choiceList(view, send));
    reveal(this.#choices, this.#choices.querySelector("[aria-selected=true]"));
    draw(this.#games, [games, at.game], () => {
      const titles = games.map(({ score, crawford, misfits }, game) => {
        const title = `Game ${game + 1}, at ${score.join("–")}${crawford ? ", Crawford" : ""}`;
        return /** @type {[string, string]} */ ([String(game), title + (misfits.length ? " ✕" : "")]);
      });
      const picker = menu("Game", titles, (game) => send("go", Number(game), 0));
      picker.value = String(at.game);
      return picker;
    });
    draw(this.#sheet, [sheet, at, details], () => sheetOf(view));
    this.#sheet.onclick = (event) => {
      event.preventDefault();
      const move = event.target instanceof Element ? event.target.closest("a")?.dataset.move : undefined;
      if (move !== "gap") send("go", at.game, move ? Number(move) : sheet.steps.length);
    };
    markOnSheet(this.#sheet, at.in_gap ? "gap" : String(at.place));
    this.#faults.inert = audit.is_busy;
    // Faults stay in view, greyed, while the audit runs again; a clean verdict does not.
    if (!audit.is_busy || !this.#faults.querySelector(".fault-entry"))
      draw(this.#faults, [audit, details], () => faultList(view, send));
  }
}
