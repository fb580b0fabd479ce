// The files that the first move does not wait for: the opening book, and the evaluator's weights.

/** @typedef {"book" | "evaluator"} Name */

const PATIENCE_MS = 300_000;

/** @type {Map<Name, Promise<Uint8Array | undefined>>} */
const downloads = new Map();

/**
 * @param {Name} name
 * @returns {Promise<Uint8Array>}
 */
async function read(name) {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById(name));
  // With its hash, a damaged copy is an error, and so the service worker never keeps one.
  const response = await fetch(link.href, {
    integrity: link.integrity,
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

// On a first visit the weights may come before there is a service worker to keep them, so they are asked for again.
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (downloads.has("evaluator")) read("evaluator").catch(() => {});
});

/**
 * The file's bytes, unless they cannot be had, as when the page is offline. The next call then tries again.
 * @param {Name} name
 */
export function download(name) {
  const forget = () => void downloads.delete(name);
  if (!downloads.has(name)) downloads.set(name, read(name).catch(forget));
  return downloads.get(name);
}
