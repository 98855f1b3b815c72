/** The viewer's board, with checkers that can be clicked and dragged. */

import { boardFigure } from "../board.js";
import { html, keyed, svg } from "../dom.js";
import { BAR, BAR_WIDTH, FIELD, MIDDLE, OFF, POINT, RADIUS, TRAY, WIDTH } from "../geometry.js";
import { STACK, countsOf, isAtBottom, mirrored } from "../geometry.js";

/** @typedef {import("../geometry.js").Spot} Spot */

const LEAST_DRAG = 8;

export class Table {
  /** @type {import("../geometry.js").Facing} */
  facing = {};
  /** Whose checkers a click puts on an empty point. */
  brush = 0;
  element = html("div", { class: "live-board" });
  #draw = keyed(this.element);
  /** @type {Diagram | undefined} */
  #diagram;
  #isSettingUp = false;
  /** @type {Spot | null} */
  #pressed = null;
  #held = svg("circle", { r: RADIUS });

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.element.addEventListener("contextmenu", (event) => event.preventDefault());
    this.element.addEventListener("pointerdown", (event) => {
      if (!(event.target instanceof SVGElement)) return;
      this.#pressed = this.#spot(event);
      this.element.setPointerCapture(event.pointerId);
    });
    this.element.addEventListener("pointermove", (event) => this.#carry(this.#spot(event)));
    this.element.addEventListener("pointerup", (event) => this.#release(this.#spot(event), event.button === 2));
    this.element.addEventListener("pointercancel", () => this.#letGo());
  }

  /**
   * @param {Diagram} diagram @param {string[]} names
   * @param {{paths: Paths, tone: string, isOver: boolean, isSettingUp: boolean}} options
   */
  show(diagram, names, options) {
    [this.#diagram, this.#isSettingUp] = [diagram, options.isSettingUp];
    this.#draw(JSON.stringify([diagram, names, options, this.facing]), () => {
      const figure = boardFigure(diagram, names, { ...options, ...this.facing });
      figure.querySelectorAll(".seat .quiet").forEach((caption, row) => {
        caption.append(` · ${countsOf(diagram, this.facing.flip ? row : 1 - row)[OFF]} off`);
      });
      return figure;
    });
  }

  /** @param {PointerEvent} event @returns {Spot} */
  #spot(event) {
    const toBoard = this.element.querySelector("svg")?.getScreenCTM()?.inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  }

  /** The point at a spot, in `side`'s numbering. Either tray counts as off. @param {Spot} spot @param {number} side */
  #point({ x, y }, side) {
    const fromMiddle = mirrored(x, this.facing) - WIDTH / 2;
    if (Math.abs(fromMiddle) < BAR_WIDTH / 2) return BAR;
    if (Math.abs(fromMiddle) >= WIDTH / 2 - TRAY) return OFF;
    const column = 6 + Math.floor((fromMiddle - (Math.sign(fromMiddle) * BAR_WIDTH) / 2) / POINT);
    const seen = y < MIDDLE ? 13 + column : 12 - column;
    return isAtBottom(side, this.facing) ? seen : BAR - seen;
  }

  /** @param {Spot} spot @param {number} side */
  #count(spot, side) {
    return this.#diagram ? countsOf(this.#diagram, side)[this.#point(spot, side)] : 0;
  }

  /** Whose checkers stand at a spot. Each player has a half of the bar and of the tray. @param {Spot} spot */
  #owner(spot) {
    const point = this.#point(spot, 0);
    if (point !== OFF && point !== BAR) return [0, 1].find((side) => this.#count(spot, side));
    return isAtBottom(0, this.facing) === (spot.y > MIDDLE === (point === OFF)) ? 0 : 1;
  }

  /** @param {Spot} spot */
  #carry(spot) {
    const from = this.#pressed;
    const side = from ? this.#owner(from) : undefined;
    if (!from || side === undefined || !this.#count(from, side)) return;
    if (!this.#held.isConnected && Math.hypot(spot.x - from.x, spot.y - from.y) < LEAST_DRAG) return;
    this.#held.setAttribute("class", `checker held side${side}`);
    this.#held.setAttribute("transform", `translate(${spot.x} ${spot.y})`);
    this.element.querySelector("svg")?.append(this.#held);
  }

  #letGo() {
    this.#pressed = null;
    this.#held.remove();
  }

  /** @param {Spot} spot @param {boolean} isRightButton */
  #release(spot, isRightButton) {
    const from = this.#pressed;
    this.#letGo();
    if (!from || !this.#diagram) return;
    const [owner, { side, dice }] = [this.#owner(from), this.#diagram];
    if (this.#point(from, 0) !== this.#point(spot, 0)) {
      if (owner !== undefined) this.send("drag", owner, this.#point(from, owner), this.#point(spot, owner));
    } else if (this.#isSettingUp) this.#stack(spot, isRightButton);
    else if (dice && Math.abs(spot.y - MIDDLE) < RADIUS) this.send("key", "Enter");
    else this.send("click", this.#point(spot, side), isRightButton);
  }

  /** Fills a point up to the click. A click on the top checker takes it away. @param {Spot} spot @param {boolean} isRightButton @returns {void} */
  #stack(spot, isRightButton) {
    const across = { x: spot.x, y: 2 * MIDDLE - spot.y };
    const [isFull, isFullAcross] = [spot, across].map((end) => this.#count(end, this.brush) >= STACK);
    const isBetweenStacks = Math.abs(spot.y - MIDDLE) < FIELD / 2 - 2 * RADIUS * STACK;
    if (isBetweenStacks && isFullAcross && !isFull && !isRightButton) return this.#stack(across, false);
    const [isBar, fromMiddle] = [this.#point(spot, 0) === BAR, Math.abs(spot.y - MIDDLE)];
    const side = (isBar || !isRightButton ? this.#owner(spot) : 1 - this.brush) ?? this.brush;
    const level = Math.max(1, Math.ceil((isBar ? fromMiddle - 2 * RADIUS : FIELD / 2 - fromMiddle) / (2 * RADIUS)));
    const count = this.#count(spot, side);
    const wanted = level === Math.min(count, STACK) ? count - 1 : Math.max(level, level > STACK ? count + 1 : 0);
    const point = this.#point(spot, side);
    this.send("put", point === OFF ? (this.#owner(spot) ?? side) : side, point, point === OFF ? 1 : wanted);
  }
}
