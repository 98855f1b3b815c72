// The data that Python sends: see shapes.py, moves.py, overview.py, report.py and ../cards/page.py.
// Pairs are the left player's and the right player's.

type Figure = number | null | undefined;
type Paths = number[][];
type Child = Node | string | number | null | undefined | false | Child[];
type Address = Record<string, string>;

interface Diagram {
  checkers: string[];
  pips: number[];
  score: number[];
  stakes: string;
  side: number;
  xgid: string;
  dice?: number[];
  cube?: number;
  owner?: number;
  offered?: boolean;
}

interface Priced {
  action: string;
  equity: number;
  paths?: Paths;
  plies?: number;
  chances?: number[];
  played?: boolean;
  rough?: boolean;
}

interface CubeFigures {
  options: Priced[];
  answers: Record<string, number>;
  advice: string;
}

interface Why {
  mistake: string | null;
  reasons: string[];
  after_best: number[];
  after_played: number[];
  plies: number | null;
  exact: boolean;
}

interface Step {
  kind: "roll" | "cube" | "end";
  key: string;
  action: string;
  side?: number;
  roll?: number;
  diagram?: Diagram;
  dice?: string;
  paths?: Paths;
  words?: string;
  line?: number;
  comment?: string;
  written?: string;
  faulty?: boolean;
  mended?: boolean;
  stood?: boolean;
  supplied?: boolean;
  inferred?: boolean;
  check_line?: number;
  best?: string;
  loss?: number;
  grade?: "error" | "blunder";
  luck?: number;
  joker?: number;
  worth?: number;
  exact?: boolean;
  likely_slip?: boolean;
  remarks?: string[];
  options?: Priced[];
  cube?: CubeFigures;
  why?: Why;
  question?: string;
}

interface Game {
  number: number;
  score: number[];
  steps: Step[];
  crawford?: boolean;
}

/** A step in its match. */
interface Stop {
  game: Game;
  step: Step;
}

interface Finding {
  game: number;
  move: string | null;
  is_fault: boolean;
  code: string;
  message: string;
  side: number | null;
  line: number;
  source: string | null;
  cell: string;
  column: number;
  diagram: Diagram | null;
  instruction: string | null;
  stood: boolean;
  suggestion_line: number;
  suggestion_source: string | null;
  suggestion_move: string | null;
  is_sure: boolean;
  rivals: string[];
}

interface Moves {
  games: Game[];
  findings: Finding[];
}

interface ListedError {
  game: number;
  move: string;
  roll: number;
  side: number;
  action: string;
  best: string;
  loss: number;
  grade: "error" | "blunder";
  likely_slip: boolean;
  mistake: string | null;
  plan: string | null;
  type: "checker" | "cube";
  away: string | null;
  crawford: boolean;
}

interface MadeError {
  match: Match;
  error: ListedError;
}

interface Match {
  id: string;
  /** What earlier editions of the report called it. */
  former_ids: string[];
  file: string;
  names: string[];
  score: number[];
  length: number;
  winner: string | null;
  date: string | null;
  event: string | null;
  round: string | null;
  site: string | null;
  games: number;
  faults: number;
  /** How many of the faults are illegal plays that stood at the table. */
  stood: number | null;
  guesses: number | null;
  analyser: string | null;
  players: Record<string, Figure>[];
  errors: ListedError[];
  /** Packed. In a folder's index they hold only the errors. */
  moves?: string[];
  page?: string;
  missing?: string;
}

interface Rating {
  player: string;
  decisions: number;
  pr: Figure;
  matches: number;
  pr_low: Figure;
  pr_high: Figure;
}

interface Standing extends Rating {
  analyser: string;
  ranked: boolean;
  opponent?: string;
  wins: Figure;
  finished: Figure;
  adjusted_wins: Figure;
  points: Figure;
  adjusted_points: Figure;
  errors: Figure;
  blunders: Figure;
}

interface Loss {
  player: string;
  by: string;
  filters: Address;
  errors: number;
  share: number;
  pr_points: number;
}

interface Coaching {
  summary: string;
  habits: { text: string; filters: Address; leak: boolean }[];
}

interface Profile {
  player: string;
  verdict: string[];
  /** `when` is in seconds since 1970. */
  dots: { match: string; when: number; pr: number }[];
  band: { when: number; pr: number; low: number; high: number }[];
  advice: Coaching;
  cube: Coaching;
}

interface PlayerTables {
  standings: Standing[];
  meetings: (Standing & { opponent: string; opponent_pr: Figure })[];
  periods: (Rating & { period: string; since?: string; until?: string })[];
  losses: Loss[];
  profiles: Profile[];
}

interface DiceTest {
  question: string;
  trials: number;
  seen: string;
  expected: string;
  p: string | null;
  alarm: boolean;
}

interface MatchReport {
  version: string;
  title: string;
  heading: string | null;
  matches: Match[];
  is_collection?: boolean;
  /** The matches' ids in the order played, and the rounds' names in theirs. */
  order?: string[];
  rounds?: string[];
  home?: string;
  player?: string | null;
  remarks?: string[];
  /** How many files could not be read. */
  unreadable?: number;
  duplicates?: number;
  dice?: { verdict: string; tests: DiceTest[] };
  tables?: PlayerTables | null;
}

interface Card {
  diagram: Diagram;
  question: string;
  options: Priced[];
  rival: string;
  /** The reasons against each of these actions; `rival` is the one to speak of unless another is asked about. */
  whys: Record<string, Why | undefined>;
  origin: string;
  href?: string;
  names?: string[];
  loss?: number;
  comment?: string;
}

/** Where the reader is, and the means to go elsewhere. */
interface Router {
  address: Address;
  /** Alters some fields of the address; an empty value removes its field. Only links add to the history. */
  change(fields: Address): void;
  /** A link to here that works for others, if the viewer is in a page of its own. */
  link: (() => string) | null;
}

interface View {
  element: HTMLElement;
  title: string;
  /** Shows the present address without being built anew. */
  update?(): void | Promise<void>;
  /** Scrolls to what the address names. */
  reveal?(): void;
  /** Gives true if the key was used. */
  onKey?(event: KeyboardEvent): boolean;
  beforePrint?(): void;
}
