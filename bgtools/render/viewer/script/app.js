/** Shows whichever view the address names. A page and a notebook differ only in where they keep the address. */

import { addressText, followed, isViewField, parsedAddress } from "./address.js";
import { collectionView } from "./collection.js";
import { isOurKey } from "./controls.js";
import { fill, html, keepingFocus } from "./dom.js";
import { asksForErrors, isFilter } from "./filters.js";
import { matchView } from "./match.js";
import { playerView } from "./player.js";
import { studyView } from "./study.js";
import { unpackedMoves } from "./unpacking.js";

/**
 * @typedef {object} Host
 * @property {(address: string, replace: boolean) => void} write
 * @property {(() => string) | null} link
 * @property {(view: View) => void} [arrived] called when another view has taken the place of the last
 */

const STUDY = Symbol("the view of chosen errors");

/** @implements {Router} */
export class Viewer {
  /** @type {Address} */
  address = {};
  /** @type {View | null} */
  view = null;
  /** What `view` is of: a match, a player, the report or STUDY. @type {unknown} */
  subject = null;

  /** @param {HTMLElement} root @param {MatchReport} report @param {Host} host */
  constructor(root, report, host) {
    this.root = root;
    this.report = report;
    this.host = host;
    this.link = host.link;
    root.addEventListener("click", (event) => this.onClick(event));
  }

  /** @param {Address} fields */
  change(fields) {
    void this.go({ ...this.address, ...fields }, true);
  }

  /** @param {Address} address */
  go(address, replace = false) {
    const text = addressText(address);
    if (text !== addressText(this.address)) this.host.write(text, replace);
    return this.show(text);
  }

  async show(text = "") {
    const address = parsedAddress(text);
    const { report } = this;
    const renamed = report.matches.find((match) => match.former_ids.includes(address.match));
    if (renamed) address.match = renamed.id;
    this.address = address;
    if (asksForErrors(address))
      return this.subject === STUDY ? this.update() : this.present(STUDY, studyView(this, report));
    const match = report.is_collection ? report.matches.find(({ id }) => id === address.match) : report.matches[0];
    if (match?.page) return location.replace(`${match.page}#${addressText(address)}`);
    if (match && match === this.subject) return this.update();
    const moves = match?.moves ? await unpackedMoves(match.moves) : null;
    if (address !== this.address) return; // the reader has moved on
    const player = address.player ?? (address.view || address.match ? null : report.player);
    const isKnown = player && report.matches.some(({ names }) => names.includes(player));
    if (match) await this.present(match, matchView(this, report, match, moves));
    else if (isKnown) await this.present(player, playerView(this, report, player));
    else await this.present(report, collectionView(this, report));
    if (!match && !isKnown && (address.match || player))
      this.notify("This link names a match or a player that is not in this report.");
  }

  /** @param {string} note */
  notify(note) {
    this.root.prepend(html("p", { class: "notice" }, note));
  }

  update() {
    return keepingFocus(this.root, () => this.view?.update?.());
  }

  /** @param {unknown} subject @param {View} view */
  async present(subject, view) {
    const isNew = subject !== this.subject;
    [this.subject, this.view] = [subject, view];
    keepingFocus(this.root, () => fill(this.root, view.element));
    await view.update?.();
    const unknown = Object.keys(this.address).filter((name) => !isViewField(name) && !isFilter(name));
    if (unknown.length)
      this.notify(
        `This page has no filter by ${unknown.join(" or ")}, and shows what the rest of the address asks for.`,
      );
    if (isNew && view === this.view) this.host.arrived?.(view);
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!href || !href.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    void this.go(followed(this.address, href)).then(() => this.view?.reveal?.());
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!isOurKey(event) || !this.view?.onKey?.(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}
