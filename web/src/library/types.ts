// The requests that wasm/src/lib.rs answers, and as much of their results as the page reads.

export interface Api {
  search(request: { query: string }): string[];
  preview(request: { rules: Rules }): Preview;
  source(request: { rules: Rules }): string;
  /** The rules in English, as Markdown. */
  english(request: { rules: Rules }): string;
  /** The rules as a page to print. */
  sheet(request: { rules: Rules }): string;
  perft(request: { rules: Rules; depth: number }): number;
  read_file(request: { bytes: string }): { text: string; is_saved_game: boolean };

  /** These two give a saved game. */
  begin(request: { rules: Rules; seating: Seating }): string;
  branch(request: { record: string; moves: number }): string;
  act(request: { record: string; action: Action }): Scene;
  look(request: { record: string; moves: number; next?: string }): Past;

  learn(request: Studied): string;
  think(request: { game: Studied; seed: number }): string;
  hint(request: Studied): Hint;
  review(request: Studied): Review;
  puzzles(request: { record: string; turns: number; count: number; seed: number }): PuzzleSet;
  judge_puzzle(request: { record: string; turns: number }): { wins: boolean; best: Move | null };
  balance(request: { rules: Rules; level: number; sweep: string }): Report;
  solve(request: { rules: Rules; file: string }): Report;

  starter(request: { game?: string }): string;
  check(request: { text: string }): Checked;
  complete(request: { text: string; at: TextPosition }): Completion[];
  hover(request: { text: string; at: TextPosition }): { range: TextRange; markdown: string } | null;
  format(request: { text: string }): string;
}

export type Reply = { result: unknown } | { error: string } | { progress: Progress };

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface Rules {
  from: { shipped: string } | { source: string } | { record: string };
  variants?: string[];
  options?: Record<string, string>;
}

/** A saved game, with what has been learned of its rules. */
interface Studied {
  record: string;
  learned?: string;
}

export interface GameInfo {
  title: string;
  origin: string | null;
  players: [string, string];
  pieces: { name: string; owner: string | null }[];
  phases: string[];
  variants: { name: string; help: string }[];
  options: { name: string; help: string; value: number | boolean }[];
}

export interface DrawnPoint {
  name: string;
  x: number;
  y: number;
  tint: string | null;
}

export interface Drawing {
  width: number;
  height: number;
  piece_radius: number;
  point_radius: number;
  points: DrawnPoint[];
  lines: { path: string }[];
  cells: { x: number; y: number; size: number; fill: string }[];
  labels: { text: string; x: number; y: number; size: number }[];
  zones: { name: string; colour: string }[];
  pieces: { name: string; symbol: string; fill: string; ink: string }[];
}

/** The pieces on each occupied point. */
export type Piles = Record<string, string[]>;

export interface Position {
  text: string;
  turn: string;
  phase: string;
  mid_turn: boolean;
  board: Piles;
  pieces: { piece: string; on_board: number; reserve: number; captured: number }[];
  counters: Record<string, number>;
  marks: Record<string, string[]>;
}

export interface Preview {
  info: GameInfo;
  drawing: Drawing;
  position: Position;
}

export interface Move {
  move: string;
  action: string;
  from: string | null;
  to: string | null;
  captures: { point: string }[];
}

export interface Frame {
  position: Position;
  last_turn: Move[];
  /** The last turn and the result, as sentences. */
  said: string | null;
  result: string | null;
}

export interface Past {
  frame: Frame;
  next: Move | null;
}

export interface Picking {
  task: string;
  selected: string | null;
  movable: string[];
  targets: string[];
  endings: Move[];
  /** The moves between which the player must choose. */
  choices: { move: string; text: string }[];
}

export interface ListedTurn {
  round: number;
  first: number;
  moves: string[];
}

export type Seat = "person" | "computer";
export type Seats = [Seat, Seat];

export interface Seating {
  seats: Seats;
  level: number;
}

export type Action =
  | "open"
  | "put_down"
  | "undo"
  | "redo"
  | "restart"
  | "resign"
  | "draw"
  | "pause"
  | "unpause"
  | { enter: string }
  | { computer: string }
  | { pick: { point: string; from?: string } }
  | { seat: Seating };

export interface Scene {
  /** The saved game. */
  record: string;
  title: string;
  info: GameInfo;
  drawing: Drawing;
  frame: Frame;
  picking: Picking | null;
  turns: ListedTurn[];
  move_count: number;
  can_redo: boolean;
  seats: Seats;
  /** Null when the computer plays by the clock. */
  level: number | null;
  computer_is_due: boolean;
  computer_learns: boolean;
  learning_key: string;
}

export interface Hint {
  move: Move;
  text: string;
}

export interface Review {
  exact: boolean;
  moves: { move: string; best: string; verdict: string; player: string }[];
  /** The first player's prospects, from 0 to 1, at the start and after each move. */
  standing: number[];
  turning_point: number | null;
}

export interface PuzzleSet {
  turns: number;
  /** Each puzzle as a saved game. */
  records: string[];
  /** All of them as a page to print. */
  page: string;
}

export interface Report {
  verdict: string;
  bars: { label: string; shares: [name: string, count: number][] }[];
  text: string;
}

export interface TextPosition {
  line: number;
  character: number;
}

export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

export interface Fix {
  title: string;
  location: { range: TextRange };
  text: string;
}

export interface Finding {
  range: TextRange;
  is_error: boolean;
  message: string;
  help: string | null;
  fix: Fix | null;
}

export interface Token {
  range: TextRange;
  kind: string;
}

export interface Completion {
  label: string;
  detail: string;
  documentation: string | null;
  range: TextRange;
  text: string;
}

export interface Checked {
  findings: Finding[];
  tokens: Token[];
  game: { title: string; variants: string[] } | null;
}
