// What bgtools/editor/ sends: see session.py, transcriber.py and setter.py.

/** Asks Python to do something. The answer is a whole new view. */
type Send = (request: string, ...values: unknown[]) => void;

interface Errand<Answer> {
  answers: Answer[];
  error: string | null;
  is_busy: boolean;
  progress: number;
}

interface SessionView {
  diagram: Diagram;
  chosen: number | null;
  /** What went wrong with a request; absent in the answer to a poll. */
  notice?: string;
  has_match: boolean;
  is_new: boolean;
  file: string | null;
  is_saved: boolean;
  is_in_conflict: boolean;
}

interface Details {
  names: string[];
  length: number;
  variant: string;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
  event: string;
  date: string;
}

interface Fault {
  number: number;
  game: number;
  place: number;
  roll: number | null;
  side: number | null;
  stood: boolean;
  message: string;
  correction: string | null;
  corrected_place: number;
  is_sure: boolean;
}

interface TranscriberView extends SessionView {
  mode: "match" | "table" | "resign";
  details: Details;
  games: { score: number[]; final: number[]; crawford: boolean; misfits: number[] }[];
  sheet: Game;
  at: { game: number; place: number; in_gap: boolean; is_adding: boolean; side: number };
  stage: "opening" | "roll" | "answer" | "beavered" | "shut out" | "over";
  is_on_roll: boolean;
  is_on_result: boolean;
  paths: Paths;
  choices: string[];
  recorded: number | null;
  typed: string | null;
  misfit: string | null;
  comment: string;
  time: number | null;
  audit: Errand<Fault[]>;
  analysis: Errand<MatchReport>;
}

interface Conditions {
  side: number;
  dice: number[] | null;
  cube: number;
  owner: number | null;
  offered: boolean;
  score: number[];
  length: number;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
}

interface HintRow {
  action: string;
  equity: number;
  loss: number;
  win: Figure;
  win_gammon: Figure;
  lose_gammon: Figure;
  plies: Figure;
  exact: boolean;
  paths: Paths;
}

interface SetterView extends SessionView {
  mode: "position";
  names: string[];
  given: Conditions;
  problem: string | null;
  hints: Errand<{ best: string; caveat: string | null; rows: HintRow[] }>;
  topic: "" | "explanation" | "scores" | "rollout";
  study: Errand<any>;
  xgid?: string;
  gnu_id?: string;
  svg?: string;
}

type EditorView = TranscriberView | SetterView;
