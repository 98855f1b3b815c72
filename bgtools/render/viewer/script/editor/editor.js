/** The editor, as a page or a notebook widget. It draws what Python sends, and reports keys and clicks. */

import { fill, html, keyed, named } from "../dom.js";
import { askForComment, askForDetails, awaitAnalysis } from "./dialogs.js";
import { buttonRow, keyButtons, sentence } from "./parts.js";
import { SetterPanels } from "./setter.js";
import { Table } from "./table.js";
import { TranscriberPanels } from "./transcriber.js";
import { Video } from "./video.js";

/** Slow answers are asked for after this many milliseconds without a key. */
const PAUSE = 150;
const NAMED_KEYS = /^(Enter|Escape|Backspace|Delete|Home|End|Arrow.+|Page.+)$/;
/** @type {Record<string, string>} */
const SHORTCUTS = { z: "Undo", Z: "Redo", y: "Redo" };
const STEPS = /^(ArrowLeft|ArrowRight|Page.+|Home)$/;

/** @param {EditorView} view */
function heading(view) {
  if (view.mode === "position")
    return [
      "Set up a position ",
      !view.has_match && html("span", { class: "quiet" }, "To transcribe a match: bgtools edit NAME.mat"),
    ];
  const { names, length } = view.details;
  const score = view.games[view.games.length - 1].final.map((points) => Math.min(points, length || points));
  const stakes = html("span", { class: "quiet" }, length ? `match to ${length}` : "money play");
  return [named(names[0]), ` ${score.join("–")} `, named(names[1]), " ", stakes];
}

class Editor {
  /** @type {EditorView | undefined} */
  view;
  #timer = 0;
  #place = "";
  #seeks = false;
  /** @type {ReturnType<typeof awaitAnalysis> | null} */
  #showAnalysis = null;
  /** What the last form said, in case it is refused. @type {Details | null} */
  #submitted = null;
  #video = new Video();

  /** @param {HTMLElement} root @param {(message: object) => void} post */
  constructor(root, post) {
    this.root = root;
    /** @type {Send} */
    this.send = (request, ...values) => {
      if (request !== "poll") this.#seeks = request === "go" || (request === "key" && STEPS.test(String(values[0])));
      post({ do: request, with: values, time: this.#video.time });
    };
    const press = (/** @type {string} */ name) => this.press(name);
    const key = keyButtons(press);
    this.table = new Table(this.send);
    this.transcriber = new TranscriberPanels(this.send, press);
    this.setter = new SetterPanels(this.send, press, this.table);
    const [title, saving, notice, warning] = [html("h1"), html("span", { class: "quiet" }), html("div"), html("div")];
    const [tools, entry, side] = ["keys", "entry", "side"].map((at) => html("section", { class: `card at-${at}` }));
    this.draw = { title: keyed(title), saving: keyed(saving), notice: keyed(notice), warning: keyed(warning) };
    this.panels = { tools: keyed(tools), entry: keyed(entry), side: keyed(side) };
    const turning = [this.#turner("flip", "Flip"), this.#turner("mirror", "Mirror")];
    const board = html("section", { class: "card at-table" }, this.table.element);
    fill(
      root,
      html("header", {}, title, saving, buttonRow(key("Undo", "Undo"), key("Redo", "Redo"), turning)),
      html("div", { class: "desk" }, this.#video.element, board, entry, side, tools),
      html("div", { role: "alert" }, warning, notice),
    );
    root.classList.add("bg-editor");
    // Enter belongs to the editor, so a control that was used with the mouse does not keep the focus.
    root.addEventListener(
      "click",
      (event) => event.detail && this.#refocus(event, "button, a, video, [type=checkbox]"),
      true,
    );
    root.addEventListener("change", (event) => this.#refocus(event, "select"));
    this.send("poll");
  }

  /** @param {Event} event @param {string} controls */
  #refocus({ target }, controls) {
    if (target instanceof Element && target.closest(controls) && !target.closest("dialog")) {
      this.root.focus({ preventScroll: true });
    }
  }

  /** @param {"flip" | "mirror"} way @param {string} label */
  #turner(way, label) {
    const onclick = () => {
      this.table.facing[way] = !this.table.facing[way];
      if (this.view) this.show(this.view);
    };
    return html("button", { onclick }, label);
  }

  /** @param {string} key */
  press(key) {
    const { view, root, send } = this;
    if (key === "e") return send("switch");
    if (!view || view.mode === "position") return send("key", key);
    if (key === "c") return askForComment(root, view.comment, send);
    if (key === "m") return this.#describe(view.details);
    if (!this.#video.onKey(key)) send("key", key);
  }

  /** @param {Details} details */
  #describe(details, problem = "") {
    const submit = (/** @type {Details} */ entered) => this.send("describe", (this.#submitted = entered));
    askForDetails(this.root, details, Boolean(this.view?.is_new), submit, problem);
  }

  /** @param {Event} event */
  #isForAField({ target }) {
    return target instanceof Element && target.closest("input, select, textarea, dialog[open]") !== null;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (!isShortcut) event.stopPropagation();
    const key = isShortcut ? SHORTCUTS[event.key] : event.key;
    const isForAButton = event.target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    if (!key || isForAButton || this.#isForAField(event) || (event.altKey && key.length > 1)) return;
    if (!isShortcut && key.length > 1 && !NAMED_KEYS.test(key)) return;
    event.preventDefault();
    event.stopPropagation();
    this.press(key);
  }

  /** A text field would put a pasted diagram on one line. @param {ClipboardEvent} event */
  onPaste(event) {
    if (this.view?.mode !== "position" || (event.target instanceof HTMLInputElement && event.target.type === "number"))
      return;
    event.preventDefault();
    this.send("paste", event.clipboardData?.getData("text") ?? "");
    this.root.focus({ preventScroll: true });
  }

  /** @param {EditorView} view */
  #conflict(view) {
    const option = (/** @type {string} */ request, /** @type {string} */ label) =>
      html("button", { onclick: () => this.send(request) }, label);
    const conflict = [
      `Something else has changed ${view.file}, so your last changes are not saved.`,
      buttonRow(
        option("take theirs", "Load the changed file"),
        option("keep mine", "Save mine, and keep a copy of the other"),
      ),
    ];
    return html("div", { class: "notice" }, conflict);
  }

  /** @param {EditorView} view */
  show(view) {
    const [isFirst, panels] = [!this.view, view.mode === "position" ? this.setter : this.transcriber];
    const wasElsewhere = JSON.stringify(view.mode !== "position" && view.at) !== this.#place;
    [this.view, this.#place] = [view, JSON.stringify(view.mode !== "position" && view.at)];
    this.root.dataset.mode = view.mode === "match" && view.is_on_result ? "result" : view.mode;
    for (const name of /** @type {const} */ (["tools", "entry", "side"])) this.panels[name](panels, () => panels[name]);
    this.draw.title(view, () => heading(view));
    this.draw.saving(
      view,
      () => view.file && !view.is_new && `${view.is_saved ? "Saved in" : "Not saved in"} ${view.file}`,
    );
    const errands = view.mode === "position" ? [view.hints, view.study] : [view.audit, view.analysis];
    this.draw.warning(view.is_in_conflict, () => view.is_in_conflict && this.#conflict(view));
    if (view.notice !== undefined) {
      this.draw.notice(view, () => view.notice && html("div", { class: "notice passing" }, sentence(view.notice)));
    }
    if (view.mode === "position") this.#showPosition(view);
    else this.#showMatch(view, wasElsewhere);
    if (isFirst && view.is_new) this.press("m");
    clearTimeout(this.#timer);
    if (errands.some((errand) => errand.is_busy)) this.#timer = setTimeout(() => this.send("poll"), PAUSE);
  }

  /** @param {SetterView} view */
  #showPosition(view) {
    const paths = view.hints.answers[0]?.rows[view.chosen ?? 0]?.paths ?? [];
    this.table.show(view.diagram, view.names, {
      paths,
      tone: view.chosen ? "other" : "best",
      isOver: false,
      isSettingUp: true,
    });
    this.setter.show(view);
  }

  /** @param {TranscriberView} view @param {boolean} hasMoved */
  #showMatch(view, hasMoved) {
    const isOver = view.stage === "over" || (view.stage === "opening" && view.at.in_gap);
    const options = { paths: view.paths, tone: "played", isOver, isSettingUp: view.mode === "table" };
    this.table.show(view.diagram, view.details.names, options);
    this.transcriber.show(view);
    if (this.#seeks && hasMoved && view.time !== null) this.#video.seek(view.time);
    if (view.analysis.is_busy) this.#showAnalysis ??= awaitAnalysis(this.root, () => this.send("key", "Escape"));
    else if (view.analysis.error || view.analysis.answers.length) this.#showAnalysis?.(view.analysis);
    if (!view.analysis.is_busy) this.#showAnalysis = null;
    if (this.#submitted && view.notice) this.#describe(this.#submitted, view.notice);
    if (view.notice !== undefined) this.#submitted = null;
  }

  stopped() {
    const advice = "The editor has stopped. Run bgtools edit again to go on from what is saved.";
    this.draw.warning(null, () => html("div", { class: "notice" }, advice));
    this.root.querySelector(".desk")?.setAttribute("inert", "");
  }
}

/** @param {HTMLElement} root */
function openPage(root) {
  const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  socket.onopen = () => {
    const editor = new Editor(root, (message) => socket.send(JSON.stringify(message)));
    socket.onmessage = (event) => editor.show(JSON.parse(event.data));
    socket.onclose = () => editor.stopped();
    addEventListener("keydown", (event) => editor.onKey(event));
    document.addEventListener("paste", (event) => editor.onPaste(event));
  };
}

/** @param {{model: {send(message: object): void, on(event: string, listener: (view: any) => void): void}, el: HTMLElement}} widget */
function render({ model, el }) {
  const root = html("div", { class: "bg-viewer", tabindex: 0 });
  const editor = new Editor(root, (message) => model.send(message));
  model.on("msg:custom", (view) => editor.show(view));
  root.addEventListener("keydown", (event) => editor.onKey(event));
  root.addEventListener("paste", (event) => editor.onPaste(event));
  el.append(root);
}

const page = document.querySelector(".bg-page > main");
if (page instanceof HTMLElement) {
  page.tabIndex = -1;
  openPage(page);
}

export default { render };
