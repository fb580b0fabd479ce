// The calls that wait for the worker, which takes one at a time.
//
// A busy worker hears nothing. So a call that is aborted while it runs ends the worker, and the next starts another.

import { Connect4Error } from "./error.js";
import { spawn } from "./platform.js";

/**
 * @typedef {object} Call
 * @property {unknown} message
 * @property {(value: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

export class Queue {
  /** The first is under way. @type {Call[]} */
  #calls = [];
  /** @type {import("./platform.js").Thread | undefined} */
  #thread;
  #isClosed = false;

  /**
   * @param {unknown} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  ask(message, signal) {
    signal?.throwIfAborted();
    if (this.#isClosed) throw new Connect4Error("closed", "this engine has been closed");
    let abort = () => {};
    const answer = new Promise((resolve, reject) => {
      const call = { message, resolve, reject };
      abort = () => this.#drop(call, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#calls.push(call) === 1) this.#startNext();
    });
    return answer.finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    this.#isClosed = true;
    this.#endThread();
    for (const call of this.#calls.splice(0)) call.reject(new Connect4Error("closed", "this engine has been closed"));
  }

  #startNext() {
    const [call] = this.#calls;
    try {
      if (call) (this.#thread ??= this.#spawn()).post(call.message);
    } catch (error) {
      return this.#fail(String(error));
    }
    this.#thread?.setBusy(Boolean(call));
  }

  #spawn() {
    // A worker that has been ended may still have an answer on its way.
    const thread = spawn(
      (reply) => thread === this.#thread && this.#hear(reply),
      (cause) => thread === this.#thread && this.#fail(cause),
    );
    return thread;
  }

  /** @param {{ value?: unknown, error?: [import("./index.d.ts").ErrorCode, string] }} reply */
  #hear({ value, error }) {
    if (error?.[0] === "failed") return this.#fail(error[1]);
    const call = this.#calls.shift();
    if (error) call?.reject(new Connect4Error(...error));
    else call?.resolve(value);
    this.#startNext();
  }

  /** @param {string} cause */
  #fail(cause) {
    this.#endThread();
    if (this.#calls.length > 0) this.#drop(this.#calls[0], new Connect4Error("failed", `the engine failed: ${cause}`));
  }

  /**
   * @param {Call} call
   * @param {unknown} reason
   */
  #drop(call, reason) {
    const place = this.#calls.indexOf(call);
    if (place < 0) return;
    this.#calls.splice(place, 1);
    call.reject(reason);
    if (place > 0) return;
    this.#endThread();
    this.#startNext();
  }

  #endThread() {
    this.#thread?.end();
    this.#thread = undefined;
  }
}
