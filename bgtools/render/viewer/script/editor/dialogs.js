/** The forms that open over the editor. */

import { Viewer } from "../app.js";
import { html } from "../dom.js";
import { buttonRow, field, sentence } from "./parts.js";

/** @param {HTMLElement} root @param {string} kind @param {Child[]} children */
export function openDialog(root, kind, ...children) {
  const dialog = html("dialog", { class: kind }, children);
  const leave = () => {
    dialog.remove();
    root.focus({ preventScroll: true });
  };
  // "close" comes a moment late for a fast typist, whose next key would go to the form.
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    leave();
  });
  dialog.addEventListener("close", leave);
  root.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {HTMLElement} root @param {string} heading @param {() => void} onsubmit @param {Child[]} children */
function openForm(root, heading, onsubmit, ...children) {
  const cancel = html("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = buttonRow(html("button", { class: "main" }, "Done"), cancel);
  const form = html("form", { onsubmit }, html("h2", {}, heading), children, buttons);
  const dialog = openDialog(root, "card", form);
  form.querySelector("input")?.select();
  return form;
}

/** @param {HTMLElement} root @param {Details} details @param {boolean} isNew @param {(details: Details) => void} submit */
export function askForDetails(root, details, isNew, submit, problem = "") {
  const [left, right] = details.names.map((value) => html("input", { value, required: true }));
  const length = html("input", { type: "number", min: 0, max: 32767, value: details.length, required: true });
  const [event, date] = [html("input", { value: details.event }), html("input", { value: details.date })];
  const ticks = [details.crawford, details.jacoby, details.beavers, details.variant === "nackgammon"];
  const [crawford, jacoby, beavers, nack] = ticks.map((checked) => html("input", { type: "checkbox", checked }));
  const fitToLength = () => {
    crawford.disabled = !Number(length.value);
    jacoby.disabled = beavers.disabled = !crawford.disabled;
  };
  length.oninput = fitToLength;
  fitToLength();
  date.placeholder = "2025-03-31";
  const entered = () => ({
    names: [left.value, right.value],
    length: Number(length.value),
    variant: nack.checked ? "nackgammon" : "backgammon",
    crawford: crawford.checked,
    jacoby: jacoby.checked,
    beavers: beavers.checked,
    event: event.value,
    date: date.value,
  });
  openForm(
    root,
    isNew ? "A new match" : "The match",
    () => submit(entered()),
    problem ? html("p", { class: "misfit" }, sentence(problem)) : null,
    field("Bottom player (dark)", left),
    field("Top player (light)", right),
    field("Length (0 for money play)", length),
    field("Event", event),
    field("Date", date),
    buttonRow(
      field("Crawford", crawford),
      field("Jacoby", jacoby),
      field("Beavers", beavers),
      field("Nackgammon", nack),
    ),
  );
}

/** @param {HTMLElement} root @param {string} comment @param {Send} send */
export function askForComment(root, comment, send) {
  const text = html("textarea", { rows: 4, maxlength: 5000 }, comment);
  const label = field("Enter saves it; Shift+Enter starts a new line", text);
  const form = openForm(root, "Comment", () => send("comment", text.value), label);
  text.setSelectionRange(comment.length, comment.length);
  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
}

/** Opens at once, and gives the function that shows the analysis when it comes. @param {HTMLElement} root @param {() => void} onclose */
export function awaitAnalysis(root, onclose) {
  const frame = html(
    "div",
    { class: "bg-viewer", tabindex: -1 },
    html("p", {}, "Analysing the match… ", html("progress")),
  );
  const close = html("button", { class: "close", onclick: () => dialog.close() }, "Back to the editor");
  const dialog = openDialog(root, "analysis", close, frame);
  dialog.addEventListener("close", onclose);
  return (/** @type {Errand<MatchReport>} */ { answers: [report], error }) => {
    if (error) return void frame.replaceChildren(sentence(error));
    const viewer = new Viewer(frame, report, { write() {}, link: null });
    dialog.addEventListener("keydown", (event) => viewer.onKey(event));
    void viewer.show().then(() => frame.focus({ preventScroll: true }));
  };
}
