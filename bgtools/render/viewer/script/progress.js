/** How a page's cards stand. The browser keeps it by position, so it outlasts a reload and a new edition of the page. */

const STORAGE_KEY = `bgtools quiz ${location.pathname}`;
const STORAGE_VERSION = 2;
/** So many other cards come before a miss is asked again. */
const MISS_GAP = 3;

/** @typedef {{tries: number, isKnown: boolean, since: number}} Attempts `since` counts the answers given after its last */

/** @param {string} key */
function storedUnder(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Earlier releases kept one score for all quizzes, in two forms. Their pages still write it, so it is only read. */
export function sharedAttempts() {
  return { ...storedUnder("bgtools quiz 1"), ...storedUnder("bgtools quiz").attempts };
}

export class Progress {
  /** @type {Record<string, Attempts | null | undefined>} null once erased, which hides an earlier attempt */
  attempts = {};
  isKept = true;

  /** @param {Card[]} cards @param {Record<string, Attempts | null>} earlier attempts to start from */
  constructor(cards, earlier) {
    this.earlier = earlier;
    this.cards = cards;
    this.load();
    this.save(); // shows at once whether the browser keeps anything
  }

  /** Every tab of the page shares the store, so it is read again before each change. */
  load() {
    const { version, attempts } = storedUnder(STORAGE_KEY);
    if (version > STORAGE_VERSION) this.isKept = false;
    if (this.isKept) this.attempts = { ...this.earlier, ...attempts };
  }

  save() {
    if (!this.isKept) return;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, attempts: this.attempts }));
    } catch {
      this.isKept = false;
    }
  }

  /** @param {Card} card */
  of(card) {
    return this.attempts[card.diagram.xgid];
  }

  get misses() {
    return this.cards.filter((card) => this.of(card)?.isKnown === false);
  }

  get score() {
    const tried = this.cards.flatMap((card) => this.of(card) ?? []);
    return { asked: tried.length, right: tried.filter(({ tries, isKnown }) => isKnown && tries === 1).length };
  }

  /** A miss that is due, or else a new card, or else the oldest miss. */
  get next() {
    const since = (/** @type {Card} */ card) => this.of(card)?.since ?? 0;
    const oldest = this.misses.toSorted((a, b) => since(b) - since(a)).at(0);
    if (oldest && since(oldest) >= MISS_GAP) return oldest;
    return this.cards.find((card) => !this.of(card)) ?? oldest;
  }

  /** @param {Card} card @param {boolean} isRight */
  record(card, isRight) {
    this.load();
    if (this.of(card)?.isKnown) return; // another tab was first
    for (const other of this.cards.flatMap((each) => this.of(each) ?? [])) other.since += 1;
    this.attempts[card.diagram.xgid] = { tries: (this.of(card)?.tries ?? 0) + 1, isKnown: isRight, since: 0 };
    this.save();
  }

  reset() {
    this.load();
    for (const card of this.cards) this.attempts[card.diagram.xgid] = null;
    this.save();
  }
}
