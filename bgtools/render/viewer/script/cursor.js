/** The reader's place in a match, as the address gives it, and the ways to move it. */

export class Cursor {
  /** @param {Router} router @param {Match} match @param {Game[]} games */
  constructor(router, match, games) {
    this.router = router;
    this.match = match;
    /** @type {Stop[]} */
    this.stops = games.flatMap((game) => game.steps.map((step) => ({ game, step })));
  }

  /** An address that names no step falls back on the start of its game, or of the match. */
  get index() {
    const { game: number, move } = this.router.address;
    const isInGame = (/** @type {Stop} */ { game }) => game.number === Number(number || 1);
    const found = this.stops.findIndex((stop) => isInGame(stop) && stop.step.key === move);
    return found < 0 ? Math.max(0, this.stops.findIndex(isInGame)) : found;
  }

  /** True if the address names another match, or a step that this one lacks. */
  get isAstray() {
    const { match, game, move } = this.router.address;
    const { stop } = this;
    const isElsewhere = (game && Number(game) !== stop.game.number) || (move && move !== stop.step.key);
    return Boolean(isElsewhere || (match && match !== this.match.id));
  }

  get stop() {
    return this.stops[this.index];
  }

  /** The candidate on the board: the one asked for, or else the one played. It is -1 if there is none. */
  get shown() {
    const options = this.stop.step.options ?? [];
    const asked = Number(this.router.address.play) - 1;
    return options[asked] ? asked : options.findIndex((option) => option.played);
  }

  /** @param {number} index */
  show(index) {
    if (this.stop.step.options?.[index]) this.router.change({ play: String(index + 1) });
  }

  /** @param {number} index */
  jump(index) {
    const stop = this.stops[index];
    if (stop)
      this.router.change({ match: this.match.id, game: String(stop.game.number), move: stop.step.key, play: "" });
  }

  /** The nearest error that passes the reader's filters, or -1. @param {number} direction */
  nearestError(direction) {
    const { who, size } = this.router.address;
    for (let index = this.index + direction; this.stops[index]; index += direction) {
      const { grade, side } = this.stops[index].step;
      if (grade && (!size || grade === size) && (!who || who === this.match.names[side ?? 0])) return index;
    }
    return -1;
  }

  /** @param {number} number */
  jumpToGame(number) {
    this.jump(this.stops.findIndex(({ game }) => game.number === number));
  }

  /** @param {"flip" | "mirror"} field */
  toggle(field) {
    this.router.change({ [field]: this.router.address[field] ? "" : "1" });
  }
}
