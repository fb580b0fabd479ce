// The package's interface, which `index.d.ts` describes. It checks what it is given, and hands it to the worker.

import { Connect4Error } from "./error.js";
import { Queue } from "./queue.js";

export { Connect4Error };

const REVIEW_SECONDS = 10;

/**
 * The test that an option must pass, and what it asks for in words.
 * @param {number} least
 * @param {number} most
 * @returns {[(value: any) => boolean, string]}
 */
function whole(least, most) {
  return [(value) => Number.isInteger(value) && least <= value && value <= most, `a whole number from ${least} to ${most}`];
}

/** @type {Record<string, [(value: any) => boolean, string]>} */
const OPTIONS = {
  rows: whole(1, 26),
  cols: whole(1, 26),
  connect: whole(1, 26),
  memory: whole(1, 2048),
  level: whole(1, 12),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  column: [(value) => Number.isInteger(value) && value >= 0, "a whole number, counted from 0"],
  timeLimit: [(value) => typeof value === "number" && value > 0, "a number of seconds above 0"],
  signal: [(value) => typeof value?.throwIfAborted === "function", "an AbortSignal"],
};

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? `a ${value.constructor?.name ?? "bare object"}` : String(value);
}

/**
 * An option that was passed over would give the answer to another question.
 * @param {object} options
 * @param {string[]} known
 */
function check(options, known) {
  if (typeof options !== "object" || options === null) {
    throw new Connect4Error("option", `the options must be an object, not ${shown(options)}`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (!known.includes(name)) throw new Connect4Error("option", `there is no option "${name}"; there are ${known.join(", ")}`);
    const [isRight, wanted] = OPTIONS[name];
    if (value !== undefined && !isRight(value)) throw new Connect4Error("option", `${name} must be ${wanted}, not ${shown(value)}`);
  }
}

/**
 * The moves as columns that count from 0.
 * @param {import("./index.d.ts").Moves} moves
 * @param {number} cols
 */
function columnsOf(moves, cols) {
  const isText = typeof moves === "string";
  if (!isText && !Array.isArray(moves)) {
    throw new Connect4Error("position", `the moves must be a string such as "4453" or an array, not ${shown(moves)}`);
  }
  /** @type {readonly (string | number)[]} */
  const given = isText ? (moves.match(cols > 9 || moves.includes(",") ? /[^\s,]+/g : /\S/g) ?? []) : moves;
  const first = isText ? 1 : 0;
  return Array.from(given, (move, at) => {
    const number = isText && /^\d+$/.test(String(move)) ? Number(move) : move;
    if (typeof number === "number" && Number.isInteger(number) && first <= number && number < cols + first) return number - first;
    const range = `in ${isText ? "a string" : "an array"}, the columns are ${first} to ${cols - 1 + first}`;
    throw new Connect4Error("position", `move ${at + 1} is ${shown(move)}, but ${range}`);
  });
}

/** @type {typeof import("./index.d.ts").load} */
export async function load(options = {}) {
  check(options, ["rows", "cols", "connect", "memory", "signal"]);
  const { rows = 6, cols = 7, connect = 4, memory = 32 } = options;
  const queue = new Queue();

  /**
   * @param {string} task
   * @param {import("./index.d.ts").Moves} moves
   * @param {import("./index.d.ts").MoveOptions & import("./index.d.ts").WhyOptions} options
   * @param {string[]} extras The options that this task has besides the usual two.
   */
  async function ask(task, moves, options = {}, extras = []) {
    check(options, [...extras, "timeLimit", "signal"]);
    const { level = 12, seed = Math.floor(Math.random() * 2 ** 53), column, signal } = options;
    const seconds = options.timeLimit ?? (task === "review" ? REVIEW_SECONDS : undefined);
    const request = JSON.stringify({ task, moves: columnsOf(moves, cols), seconds, level, seed, column });
    return queue.ask({ settings: [rows, cols, connect, memory], request }, signal);
  }

  await ask("state", [], { signal: options.signal }).catch((error) => {
    queue.close();
    throw error;
  });
  return {
    solve: (moves, options) => ask("solve", moves, options),
    analyze: (moves, options) => ask("analyze", moves, options),
    move: (moves, options) => ask("move", moves, options, ["level", "seed"]),
    review: (moves, options) => ask("review", moves, options),
    why: (moves, options) => ask("why", moves, options, ["column"]),
    state: (moves, options) => ask("state", moves, options),
    close: () => queue.close(),
  };
}
