/**
 * A game's moves from the empty board: a string such as "4453", whose columns count from 1, or an array such
 * as [3, 3, 4, 2], whose columns count from 0. Past nine columns, a string has commas between its moves.
 */
export type Moves = string | readonly number[];

/** "x" moves first. */
export type Side = "x" | "o";
export type Grade = "best" | "inaccuracy" | "mistake" | "blunder";

export interface LoadOptions {
  /** 6 unless given. Each measure is from 1 to 26. */
  rows?: number;
  /** 7 unless given */
  cols?: number;
  /** The length of line that wins; 4 unless given */
  connect?: number;
  /** The solver's table, in megabytes; 32 unless given */
  memory?: number;
  signal?: AbortSignal;
}

export interface Options {
  /** Stops the call at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** In seconds, from when its turn comes. A move or a review then gives what it has, and any other call fails. */
  timeLimit?: number;
}

export interface MoveOptions extends Options {
  /** From 1, a small child, to 12, which is perfect wherever it can solve in time. 12 unless given. */
  level?: number;
  /** The same seed gives the same move, unless time cuts the search short. */
  seed?: number;
}

export interface WhyOptions extends Options {
  /** The move to explain, counted from 0. With none, the position is explained. */
  column?: number;
}

export interface State {
  /** The rows from the top, each from the left */
  grid: (Side | null)[][];
  toMove: Side;
  /** The columns that can be played */
  legal: number[];
  isOver: boolean;
  winner: Side | null;
  /** The winner's line, as places in `grid` */
  line: [row: number, column: number][];
}

/** Its words name cells: "a1" is at the bottom left. */
export interface Why {
  /** The reason in at most 50 words */
  short: string;
  /** The reason in full */
  text: string;
  /** Such as "double-threat" */
  idea: string;
  /** A coarser idea, such as "zugzwang". "missed-win" is any line that can be made at once. */
  theme: string;
  /** Who wins by it */
  side: Side | null;
  /** The columns that it looks along */
  moves: number[];
  /** The threats that stand after those */
  cells: string[];
  /** Whether it holds against every defence */
  forced: boolean;
  /** If `follower` can answer every move in the same column: it gets the `upper` cells, and the other side the `lower`. */
  shares: { follower: Side; upper: string[]; lower: string[]; single: string[] } | null;
  /** The mover's own threat, if the move lets it be blocked */
  spoiled: string | null;
}

export interface ReviewedMove {
  /** Its place in the game, from 1 */
  ply: number;
  side: Side;
  column: number;
  grade: Grade | "unknown";
  /** The scores and the lists are empty if it was not solved in time. */
  score: number | null;
  best: number[];
  best_score: number | null;
  /** For a move that was not best, best play to the end */
  line: number[];
  outcome: "win" | "draw" | "loss" | null;
  /** A clause on what was wrong, such as "lets X win at a4" */
  reason: string | null;
  /** For a move that is worth learning from */
  why?: Why;
  /** Estimates, where the grade is unknown */
  chance: number | null;
  estimated_grade: Grade | null;
  estimated_best: number[] | null;
}

export interface Marks {
  /** How many moves were solved, and the share of those that were best, from 0 to 1 */
  moves: number;
  perfect: number | null;
  /** At how many the outcome could be thrown away, and the share of those that kept it */
  critical: number;
  kept: number | null;
}

export interface Review {
  moves: ReviewedMove[];
  /** A sentence on what decided the game */
  summary: string;
  /** The `ply` of that move. Sentences number each side's moves apart. */
  deciding_ply: number | null;
  /** From 0 to 100 */
  accuracy: Record<Side, number | null>;
  marks: Record<Side, Marks | null>;
}

/** It thinks in a worker, about one call at a time. Every column that it gives counts from 0. */
export interface Engine {
  /** The exact score for the side to move: above 0 wins, 0 draws and below 0 loses. */
  solve(moves: Moves, options?: Options): Promise<number>;
  /** Each column's exact score; null for a full one. */
  analyze(moves: Moves, options?: Options): Promise<(number | null)[]>;
  /** A column to play. It thinks for at most 0.9 s. */
  move(moves: Moves, options?: MoveOptions): Promise<number>;
  /** A grade for every move. Its time limit is 10 s unless given. */
  review(moves: Moves, options?: Options): Promise<Review>;
  /** Why a position or a move wins, draws or loses. */
  why(moves: Moves, options?: WhyOptions): Promise<Why>;
  /** The board, and whether the game has ended. */
  state(moves: Moves, options?: Options): Promise<State>;
  /** Frees its memory. Calls that are under way fail. A Node program can end without this. */
  close(): void;
}

export type ErrorCode = "position" | "option" | "game-over" | "time-limit" | "download" | "closed" | "failed";

export class Connect4Error extends Error {
  constructor(code: ErrorCode, message: string);
  readonly code: ErrorCode;
}

export function load(options?: LoadOptions): Promise<Engine>;
