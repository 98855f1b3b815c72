/** Plays a video from the user's disk. The browser reads the file where it lies, and Python never sees it. */

import { html } from "../dom.js";
import { buttonRow, keyButtons } from "./parts.js";

const [JUMP, FRAME] = [3, 1 / 25];
const SPEEDS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4];

/** @param {number} seconds */
export function clock(seconds) {
  return new Date(1000 * seconds).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
}

export class Video {
  player = html("video", { controls: true, tabindex: -1 });
  #status = html("span", { class: "quiet" });
  #picker = html("input", { type: "file", accept: "video/*", hidden: true, onchange: () => this.#load() });
  element = html("section", { class: "card at-video", hidden: true }, this.player, this.#picker);

  constructor() {
    const key = keyButtons((name) => this.onKey(name));
    this.element.append(
      buttonRow(key("j", "−3 s"), key("k", "Play/pause"), key("l", "+3 s"), key("[", "−Frame"), key("]", "+Frame")),
      buttonRow(key("-", "Slower"), key("+", "Faster"), this.#status),
    );
    this.player.onratechange = () => (this.#status.textContent = `${this.player.playbackRate} × speed`);
    this.player.onerror = () => (this.#status.textContent = "This browser cannot play that file. Try MP4 or WebM.");
  }

  #load() {
    const file = this.#picker.files?.[0];
    if (!file) return;
    URL.revokeObjectURL(this.player.src);
    [this.player.src, this.element.hidden, this.#status.textContent] = [URL.createObjectURL(file), false, ""];
  }

  get time() {
    return this.player.readyState ? this.player.currentTime : null;
  }

  /** @param {number} time */
  seek(time) {
    if (this.player.readyState) this.player.currentTime = time;
  }

  /** Gives true if the key is the video's. @param {string} key */
  onKey(key) {
    const { player } = this;
    const [jump, faster] = [{ j: -JUMP, l: JUMP, "[": -FRAME, "]": FRAME }[key], { "-": -1, "+": 1 }[key]];
    if (key === "v") this.#picker.click();
    else if (!player.readyState) return false;
    else if (key === "k") void (player.paused ? player.play() : player.pause());
    else if (faster) player.playbackRate = SPEEDS[SPEEDS.indexOf(player.playbackRate) + faster] ?? player.playbackRate;
    else if (!jump) return false;
    if (jump && Math.abs(jump) === FRAME) player.pause();
    if (jump) player.currentTime += jump;
    return true;
  }
}
