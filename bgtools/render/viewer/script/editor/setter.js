/** Beside the board while a position is set up: its conditions, the best actions, and a closer study. */

import { checkerMark } from "../board.js";
import { copyText, menu } from "../controls.js";
import { html, keepingFocus, keyed, quiet } from "../dom.js";
import { capital, depthText, fixed, percent, signed } from "../format.js";
import { buttonRow, dicePad, field, keyButtons, sentence } from "./parts.js";

/** @param {string[]} heads @param {HTMLElement[]} rows */
function figures(heads, rows) {
  const head = heads.map((text, column) => html("th", { class: !column && "text" }, text));
  return html("table", { class: "options" }, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
}

/** @param {Child[]} values */
function cells(...values) {
  return values.map((value, column) => html("td", { class: !column && "text" }, value));
}

/** @param {SetterView} view @param {Send} send */
function conditionsForm({ given, names }, send) {
  /** @param {string} label @param {number} value @param {(value: number) => object} changes */
  const number = (label, value, changes) => {
    const onchange = () => send("set", changes(Number(input.value)));
    const input = html("input", { type: "number", min: 0, value, onchange, "data-control": label });
    return field(label, input);
  };
  /** @param {string} label @param {"side" | "cube" | "owner"} name @param {[number | null, string][]} options */
  const choice = (label, name, options) => {
    const values = options.map(([value, text]) => /** @type {[string, string]} */ ([String(value), text]));
    const select = menu(label, values, (value) => send("set", { [name]: JSON.parse(value) }));
    select.value = String(given[name]);
    return field(label, select);
  };
  const tick = (/** @type {"crawford" | "jacoby" | "beavers"} */ name) => {
    const onchange = () => send("set", { [name]: !given[name] });
    return field(capital(name), html("input", { type: "checkbox", checked: given[name], onchange }));
  };
  const players = [...names.entries()];
  const cubes = [...new Set([1, 2, 4, 8, 16, 32, 64, given.cube])];
  return html(
    "div",
    { class: "conditions" },
    choice("On turn", "side", players),
    choice(
      "Cube",
      "cube",
      cubes.map((value) => [value, String(value)]),
    ),
    choice("Cube owner", "owner", [[null, "None"], ...players]),
    number("Length", given.length, (length) => ({ length })),
    names.map((name, side) => number(`${name} has`, given.score[side], (n) => ({ score: given.score.with(side, n) }))),
    given.length
      ? tick("crawford")
      : [html("span", { class: "tick-box quiet" }, "Money play"), tick("jacoby"), tick("beavers")],
  );
}

/** @param {SetterView} view @param {Send} send */
function hintTable({ problem, hints, chosen }, send) {
  const [advice] = hints.answers;
  if (problem) return html("p", { class: "misfit" }, sentence(problem));
  if (!advice) return quiet(hints.error ? sentence(hints.error) : "Thinking…");
  const rows = advice.rows.map((row, number) =>
    html(
      "tr",
      { class: number === chosen && "shown", onclick: () => send("choose", number) },
      cells(capital(row.action), signed(row.equity), row.loss ? fixed(row.loss, 3) : "", percent(row.win)),
      html("td", { class: "quiet" }, row.exact ? "exact" : depthText(row.plies)),
    ),
  );
  const table = figures(["", "Equity", "Loss", "Wins", ""], rows);
  return [html("h2", {}, `Best: ${advice.best}`), table, advice.caveat && quiet(advice.caveat)];
}

/** Each action has a letter and a colour. @param {{away: number, best: Record<string, string | null>}[]} rows */
function scoreMap(rows) {
  const actions = [...new Set(rows.flatMap((row) => Object.values(row.best)))].filter(Boolean);
  const letter = (/** @type {string | null} */ action) => {
    const number = actions.indexOf(action);
    return html(
      "span",
      { class: `letter tone${number % 5}`, title: action },
      action ? String.fromCharCode(65 + number) : "–",
    );
  };
  const lines = rows.map((row) => html("tr", {}, cells(`${row.away}-away`, ...Object.values(row.best).map(letter))));
  return [
    quiet(
      "Down: the points that the player on turn needs. Across: the opponent's. With the cube at 1, a lone 1-away is Crawford.",
    ),
    figures(["", ...Object.keys(rows[0].best)], lines),
    actions.map((action) => html("p", {}, letter(action), " ", action)),
  ];
}

/** @param {{action: string, equity: number, margin: Figure, chance_best: Figure, trials: number}[]} rows */
function rolloutTable(rows) {
  const lines = rows.map(({ action, equity, margin, chance_best }) =>
    html("tr", {}, cells(capital(action), signed(equity), fixed(margin, 3), percent(chance_best, 0))),
  );
  return [
    figures(["", "Equity", "± 95%", "Is best"], lines),
    quiet(
      rows[0].trials
        ? `${rows[0].trials} games each${rows[0].margin === null ? ": too few for margins of error" : ""}`
        : "Solved exactly",
    ),
  ];
}

/** @param {string} text a headline, and then a reason on each line */
function reasons(text) {
  const [headline, ...rest] = text.split("\n- ");
  return [
    html("p", {}, headline),
    html(
      "ul",
      {},
      rest.map((reason) => html("li", {}, reason)),
    ),
  ];
}

/** @param {SetterView} view @param {ReturnType<typeof keyButtons>} key */
function study({ topic, study: { answers, error, is_busy, progress } }, key) {
  if (!topic) return null;
  const [first] = answers;
  return [
    html("h2", {}, { explanation: "Why", scores: "At other scores", rollout: "Rollout" }[topic]),
    is_busy && buttonRow(html("progress", { value: progress || null }), key("Escape", "Stop")),
    first && (topic === "scores" ? scoreMap(answers) : topic === "rollout" ? rolloutTable(first) : reasons(first)),
    is_busy && !first && topic === "rollout" && quiet("Playing the first games…"),
    error && html("p", { class: "misfit" }, sentence(error)),
  ];
}

/** Offers the board as a PNG file. @param {string} drawing in SVG */
async function download(drawing) {
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing)}` });
  await image.decode();
  const canvas = html("canvas", { width: 1200, height: Math.round((1200 * image.height) / image.width) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  html("a", { href: canvas.toDataURL(), download: "position.png" }).click();
}

export class SetterPanels {
  #brush = html("div");
  #form = html("div");
  #hints = html("div", { class: "hints", "aria-live": "polite" });
  #study = html("div", { class: "study" });
  #copies = html("div");
  #draw = new Map([this.#brush, this.#form, this.#hints, this.#study, this.#copies].map((e) => [e, keyed(e)]));

  /** @param {Send} send @param {(key: string) => void} press @param {import("./table.js").Table} table */
  constructor(send, press, table) {
    this.send = send;
    this.table = table;
    this.key = keyButtons(press);
    const { key } = this;
    const paste = html("input", { placeholder: "Paste an ID, a point list or a diagram", "aria-label": "Position" });
    paste.onchange = () => paste.value && send("paste", paste.value.trim());
    const turn = buttonRow(key("0", "No dice"), key("d", "Doubled"), key("o", "Turn"));
    this.entry = [html("h2", {}, "The position"), dicePad(press), turn, this.#form, buttonRow(paste), this.#copies];
    const questions = buttonRow(key("Enter", "Play", "main"), key("w", "Why"), key("s", "Scores"), key("r", "Rollout"));
    this.side = [this.#hints, questions, this.#study];
    this.tools = [
      this.#brush,
      quiet(
        "Click a point as high as its stack should be; the right button gives the other colour. Drag to move. Click a tray to bear off the rest.",
      ),
    ];
  }

  /** @param {SetterView} view */
  show(view) {
    const { send, key, table } = this;
    /** @param {HTMLDivElement} part @param {unknown[]} inputs @param {() => Child} build */
    const draw = (part, inputs, build) => this.#draw.get(part)?.(JSON.stringify(inputs), build);
    draw(this.#brush, [table.brush, view.has_match], () => {
      const colours = ["Dark", "Light"].map((label, side) => {
        const onclick = () => ((table.brush = side), this.show(view));
        return html("button", { onclick, "aria-pressed": String(side === table.brush) }, checkerMark(side), label);
      });
      return buttonRow(
        colours,
        key("Delete", "Empty"),
        key("n", "Opening"),
        view.has_match && key("e", "Back to the match"),
      );
    });
    keepingFocus(this.#form, () => draw(this.#form, [view.given, view.names], () => conditionsForm(view, send)));
    draw(this.#hints, [view.problem, view.hints, view.chosen], () => hintTable(view, send));
    draw(this.#study, [view.topic, view.study], () => study(view, key));
    draw(this.#copies, [view.xgid], () => {
      const { xgid = "", gnu_id = "", svg = "" } = view;
      const status = html("p", { class: "quiet status" }, html("code", {}, xgid));
      const button = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
        html("button", { onclick }, label);
      const buttons = [
        button("Copy XGID", () => void copyText(xgid, status)),
        button("Copy GNU ID", () => void copyText(gnu_id, status)),
        button("Save picture", () => void download(svg)),
      ];
      return xgid ? [buttonRow(buttons), status] : null;
    });
  }
}
