// Starting the worker, in a browser or in Node.

/** Node's modules are reached without an import, which a bundler would try to follow. */
const node = /** @type {{ process?: { getBuiltinModule?: (name: string) => any } }} */ (globalThis).process;
const threads = node?.getBuiltinModule?.("node:worker_threads");

/** A bundler looks for the name in a browser's call alone. */
const WORKER = "./worker.js";

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(isBusy: boolean) => void} setBusy Only a busy thread keeps a Node program running.
 * @property {() => void} end
 */

/**
 * Starts `worker.js`.
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onFailure
 * @returns {Thread}
 */
export function spawn(onMessage, onFailure) {
  if (threads) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const thread = new threads.Worker(new URL(WORKER, import.meta.url), { execArgv: [] });
    thread.on("message", onMessage).on("error", (/** @type {Error} */ error) => onFailure(error.message));
    return {
      post: (message) => thread.postMessage(message),
      setBusy: (isBusy) => (isBusy ? thread.ref() : thread.unref()),
      end: () => thread.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (error) => onFailure(error.message ?? "worker.js could not be loaded");
  return { post: (message) => worker.postMessage(message), setBusy: () => {}, end: () => worker.terminate() };
}
