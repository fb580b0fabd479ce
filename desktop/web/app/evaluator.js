// The evaluator's weights, which are fetched when a question first needs them.

const PATIENCE_MS = 60_000;

/** @type {Promise<Uint8Array | undefined> | undefined} */
let download;

/** @returns {Promise<Uint8Array>} */
async function read() {
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("#evaluator"));
  // With its hash, a damaged copy is an error, and so the service worker never keeps one.
  const response = await fetch(link.href, {
    integrity: link.integrity,
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Has the next question try again. @returns {undefined} */
function forget() {
  download = undefined;
}

// On a first visit the file may come before there is a service worker to keep it, so it is asked for again.
navigator.serviceWorker?.addEventListener("controllerchange", () => download && read().catch(() => {}));

/** The file's bytes, unless they cannot be had, as when the page is offline. */
export function fetchEvaluator() {
  return (download ??= read().catch(forget));
}
