// What the pages read of the API. docs/api.md describes all of it.

type Side = "white" | "black";

interface Me {
  role: "owner" | "member" | "guest" | "visitor";
  name: string | null;
  accounts: boolean;
  signed_out: boolean;
  open_registration: boolean;
  guest_game_seconds: number;
  model_games: number;
  board: string;
}

interface Trouble {
  message: string;
  hint?: string | null;
}

interface Player {
  name: string | null;
  rating: number | null;
  level: number | null;
}

interface Summary {
  id: string;
  origin: "imported" | "played" | "model";
  date: string | null;
  white: Player;
  black: Player;
  color: Side | null;
  outcome: "win" | "draw" | "loss" | "unfinished" | null;
  result: string;
  result_text: string;
  finished: boolean;
  plies: number;
  final_fen: string;
  last_move: string | null;
  opening: string | null;
  speed: string | null;
  event: string | null;
  link: string | null;
  source: string | null;
  licence: string | null;
  finding_ply?: number;
}

interface Step {
  uci: string;
  san: string;
  fen: string;
  clock?: number;
  comment?: string;
}

/** Some moves, and the position that they start from. */
interface Line {
  initial_fen: string;
  moves: Step[];
}

interface Offer {
  by: Side;
  kind: "draw" | "undo";
}

interface Live {
  revision: number;
  turn: Side;
  yours: Side[];
  open: Side | null;
  legal: string[];
  claim: string | null;
  offer: Offer | null;
  declined: Offer | null;
  trouble: Trouble | null;
  fed: boolean;
  blind: boolean;
}

interface GameState extends Line {
  comment: string | null;
  game: Summary;
  findings: { id: string; title: string; ply: number }[];
  live: Live | null;
}

interface Best {
  uci: string;
  san: string;
  line: string;
  depth: number;
}

type ErrorClass = "flag" | "inaccuracy" | "mistake" | "blunder";

interface Review {
  positions: ({ text: string; wp: number; best: Best | null } | null)[];
  errors: ({ class: ErrorClass; loss_wp: number; best: Best } | null)[];
  lacking: number;
  running: boolean;
  trouble: Trouble | null;
}

interface Arrow {
  from: string;
  to: string;
  kind: "habitual" | "recommended" | "threat";
}

interface Tally {
  chances: number;
  wrong: number;
}

interface Finding {
  id: string;
  title: string;
  fen: string;
  color: Side;
  family: string;
  system: string;
  moves_to_here: string;
  last_move: [string, string] | null;
  line_moves: Step[];
  refutation_moves: Step[];
  line_verdict: string;
  refutation_verdict: string;
  eval_best_text: string;
  eval_habitual_text: string;
  wp_loss: number;
  games: number;
  members: { ply: number; played: string; summary: Summary | null }[];
  trend: {
    status: string;
    status_text: string;
    older: Tally;
    recent: Tally;
    chances: { game: string; date: string | null; wrong: boolean }[];
  };
  arrows: Arrow[];
  key_squares: string[];
  idea: string;
  pattern: string;
  lesson: string;
  rule: string;
  drill: { fen: string; question: string; answer_text: string } | null;
}

interface Findings {
  cover: { title: string; scope: string; notice: string | null } | null;
  scout: boolean;
  findings: Finding[];
  has_pdf: boolean;
  build: { stage: string; share: number; left: string | null; leaders: string[] } | null;
  trouble: Trouble | null;
}

interface Reason {
  text: string;
  children: Reason[];
}

/** What a view is given. `signal` aborts when the user leaves it. */
interface Visit {
  me: Me;
  query: URLSearchParams;
  signal: AbortSignal;
}

interface Question {
  fen: string;
  moves?: string;
  ask: string[];
  rating?: number | null;
  yours: boolean;
  deep?: boolean;
}

interface Candidate {
  san: string;
  shown: boolean;
  score_text: string;
  as_good: boolean;
  sigma: number;
  out: string | null;
  terms: Record<string, { value: number; facts: { points: number; text: string }[] }>;
  line_text: string;
  text: string;
}

interface Explanation {
  turn: Side;
  candidates: Candidate[];
  weights: Record<string, number>;
  shifts: { term: string; by: number; because: string }[];
  opening: { text: string } | null;
  summary: string[];
}

interface Training {
  next: string;
  figures: string[][];
  progress: { plan: Record<string, string>; log: { date: string; text: string }[] };
  lessons: { id: string; title: string; up_to: number; done: boolean }[];
  references: { id: string; markdown: string }[];
  themes: string[];
  has_findings: boolean;
}

interface Sat {
  id: string;
  screen: {
    title: string;
    board: {
      fen: string;
      view: Side;
      last: string | null;
      check: boolean;
      legal: string[];
      arrows: Arrow[];
      keys: string[];
      opening: string | null;
      moves: string;
    } | null;
    paragraphs: string[];
    problem: string | null;
    choices: { word: string; label: string }[];
    is_over: boolean;
  };
}

interface Blind {
  id: string;
  seen: string;
  white: string | null;
  black: string | null;
  bot: {
    kind: string;
    state: string | null;
    link: { model: string; endpoint: string; failover: string | null } | null;
    trouble: Trouble | null;
  } | null;
  view: {
    fen: string;
    side: Side | null;
    turn: Side;
    last: string | null;
    check: boolean;
    candidates: string[];
    heard: { text: string; by?: Side; capture?: string | null; refusal?: string }[];
  };
  opened: {
    history: Line & { game: Summary };
    thoughts: { ply: number; text: string | null; belief: string | null }[];
  } | null;
}
