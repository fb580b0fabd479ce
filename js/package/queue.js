// The calls that wait for the worker, which takes one at a time.
//
// A busy worker hears nothing. So one that stays busy with an aborted call is ended, and the next call starts another.

import { Connect4Error } from "./error.js";
import { spawn } from "./platform.js";

/** Most calls end within this many milliseconds, which costs less than a new worker that must load its files. */
const GRACE = 200;

/**
 * @typedef {object} Call
 * @property {unknown} message
 * @property {AbortSignal | undefined} signal
 * @property {(value: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */

export class Queue {
  /** The first is under way, and may have been aborted. @type {Call[]} */
  #calls = [];
  /** @type {import("./platform.js").Thread | undefined} */
  #thread;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #graceTimer;
  #isClosed = false;

  /**
   * @param {unknown} message
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  ask(message, signal) {
    signal?.throwIfAborted();
    if (this.#isClosed) throw new Connect4Error("closed", "this engine has been closed");
    // A signal gets one listener, however many calls share it.
    signal?.addEventListener("abort", this.#dropAborted);
    return new Promise((resolve, reject) => {
      if (this.#calls.push({ message, signal, resolve, reject }) === 1) this.#startNext();
    });
  }

  close() {
    this.#isClosed = true;
    this.#endThread();
    while (this.#calls.length > 0) this.#takeFirst()?.reject(new Connect4Error("closed", "this engine has been closed"));
  }

  #dropAborted = () => {
    for (const { signal, reject } of this.#calls) if (signal?.aborted) reject(signal.reason);
    this.#calls = this.#calls.filter((call, place) => place === 0 || !call.signal?.aborted);
    if (this.#calls[0]?.signal?.aborted) this.#graceTimer ??= setTimeout(() => this.#fail("failed", "it was aborted"), GRACE);
  };

  #takeFirst() {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = undefined;
    const call = this.#calls.shift();
    const signal = call?.signal;
    if (signal && this.#calls.every((other) => other.signal !== signal)) signal.removeEventListener("abort", this.#dropAborted);
    return call;
  }

  #startNext() {
    const [call] = this.#calls;
    try {
      if (call) (this.#thread ??= this.#spawn()).post(call.message);
    } catch (error) {
      return this.#fail("failed", String(error));
    }
    this.#thread?.setBusy(Boolean(call));
  }

  #spawn() {
    // A worker that has been ended may still have an answer on its way.
    const thread = spawn(
      (reply) => thread === this.#thread && this.#hear(reply),
      (code, cause) => thread === this.#thread && this.#fail(code, cause),
    );
    return thread;
  }

  /** @param {{ value?: unknown, error?: [import("./index.d.ts").ErrorCode, string] }} reply */
  #hear({ value, error }) {
    if (error?.[0] === "failed") return this.#fail(...error);
    const call = this.#takeFirst();
    if (error) call?.reject(new Connect4Error(...error));
    else call?.resolve(value);
    this.#startNext();
  }

  /**
   * Gives up the worker, and the call that it has.
   * @param {import("./index.d.ts").ErrorCode} code
   * @param {string} cause
   */
  #fail(code, cause) {
    this.#endThread();
    this.#takeFirst()?.reject(new Connect4Error(code, cause));
    this.#startNext();
  }

  #endThread() {
    this.#thread?.end();
    this.#thread = undefined;
  }
}
