// Starting the worker, in a browser or in Node.

/** Node's modules are reached without an import, which a bundler would try to follow. */
const node = /** @type {{ process?: { getBuiltinModule?: (name: string) => any } }} */ (globalThis).process;
const threads = node?.getBuiltinModule?.("node:worker_threads");

/** A bundler follows only the browser's call, which has this written out. */
const HERE = import.meta.url;
const NO_WORKER = "worker.js could not be loaded; a bundler must copy the package's files, or leave the package out";

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(isBusy: boolean) => void} setBusy Only a busy thread keeps a Node program running.
 * @property {() => void} end
 */

/**
 * Starts `worker.js`.
 * @param {(message: any) => void} onMessage
 * @param {(code: "download" | "failed", cause: string) => void} onFailure
 * @returns {Thread}
 */
export function spawn(onMessage, onFailure) {
  if (threads) {
    // The program's own flags, such as --input-type, may not suit a worker.
    const thread = new threads.Worker(new URL("./worker.js", HERE), { execArgv: [] });
    thread.on("message", onMessage).on("error", (/** @type {Error & { code?: string }} */ { code, message }) => {
      if (code?.endsWith("MODULE_NOT_FOUND")) onFailure("download", NO_WORKER);
      else onFailure("failed", message);
    });
    return {
      post: (message) => thread.postMessage(message),
      setBusy: (isBusy) => (isBusy ? thread.ref() : thread.unref()),
      end: () => thread.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => (message ? onFailure("failed", message) : onFailure("download", NO_WORKER));
  return { post: (message) => worker.postMessage(message), setBusy: () => {}, end: () => worker.terminate() };
}
