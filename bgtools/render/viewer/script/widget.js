/** The viewer in a notebook, with its address in the widget's model. */

import { Viewer } from "./app.js";
import { fill, html } from "./dom.js";

/**
 * @typedef {object} Model
 * @property {(name: string) => any} get
 * @property {(name: string, value: string) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */

/** @param {Element} place @param {MatchReport} report @param {string} address @param {(address: string) => void} write */
function mounted(place, report, address, write) {
  const root = html("div", { class: "bg-viewer", tabindex: 0 });
  const viewer = new Viewer(root, report, { write, link: null });
  root.addEventListener("keydown", (event) => {
    viewer.onKey(event);
    // The notebook keeps Ctrl+S and Shift+Enter, but a stray letter must not edit its cells.
    if (!event.ctrlKey && !event.metaKey && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
  });
  place.append(root);
  void viewer.show(address);
  return viewer;
}

/** @param {Model} model @param {string} address */
function store(model, address) {
  model.set("address", address);
  model.save_changes();
}

/**
 * Draws a cell's output. It needs no kernel; while there is one, the channel keeps it and the model in step.
 * @param {Element} place @param {{report: MatchReport, address: string, channel: string}} state
 */
export function showIn(place, { report, address, channel: name }) {
  // Jupyter would restyle the tables and headings as it does a document's.
  place.closest(".jp-RenderedHTMLCommon")?.classList.remove("jp-RenderedHTMLCommon");
  const channel = new BroadcastChannel(name);
  const send = channel.postMessage.bind(channel);
  const viewer = mounted(fill(place), report, address, send);
  channel.addEventListener("message", ({ data }) => data !== null && void viewer.show(data));
  send(null); // asks for the model's address
}

/** @param {{model: Model}} widget */
function initialize({ model }) {
  const channel = new BroadcastChannel(model.get("channel"));
  const send = channel.postMessage.bind(channel);
  /** @type {string | null} */
  let heard = null;
  channel.addEventListener("message", ({ data }) => {
    heard = data;
    if (data === null) send(model.get("address"));
    else store(model, data);
  });
  model.on("change:address", () => {
    if (model.get("address") !== heard) send(model.get("address"));
    heard = null;
  });
  send(model.get("address"));
  return () => channel.close();
}

/** Draws the viewer inside another widget, such as a box. @param {{model: Model, el: HTMLElement}} widget */
function render({ model, el }) {
  const viewer = mounted(el, model.get("report"), model.get("address"), (address) => store(model, address));
  model.on("change:address", () => void viewer.show(model.get("address")));
}

export default { initialize, render };
