// The page's address, and its entries in the browser's history.
//
// There is an entry for each screen that the app can go back to, so that Back goes back one screen. Each has its
// depth, and the visit as it last was there.

/** @typedef {{ visit: string | null, depth: number }} Entry */

/** The key of the visit that this tab last had. */
const TAB = "connect4/tab";
const RETRY_MS = 500;

let latest = { visit: /** @type {string | null} */ (null), query: "" };
/** The depth of the present entry, and that of the app. */
let entryDepth = 0;
let appDepth = 0;
/** Whether the page itself has asked to go back, and is not there yet. */
let isRewinding = false;
let backs = 0;
let retry = 0;

/** An entry of browser storage 2 is its visit alone. @returns {Entry} */
function entry() {
  const { state } = history;
  return typeof state === "string" ? { visit: state, depth: 0 } : { visit: null, depth: 0, ...state };
}

export function address() {
  return location.search;
}

/**
 * The visit of this page, if it has had one. A new page forgets that of the page before, so that a
 * reload does not take it for its own.
 * @returns {string | null}
 */
export function ownVisit() {
  if (entry().visit) return entry().visit;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    // Chromium drops an entry's state if the entry changes while it is being reloaded.
    if (navigation?.type === "reload") return sessionStorage.getItem(TAB);
    sessionStorage.removeItem(TAB);
  } catch {
    // A browser that refuses its storage has nothing in it.
  }
  return null;
}

/** Brings the history into step with the app. */
function update() {
  clearTimeout(retry);
  if (isRewinding || backs > 0 || !latest.visit) return;
  const { visit, query } = latest;
  const url = location.pathname + query;
  const isDone = () => entry().visit === visit && location.search === query && entryDepth === appDepth;
  if (appDepth < entryDepth) {
    isRewinding = true;
    history.go(appDepth - entryDepth);
    return;
  }
  try {
    for (; entryDepth < appDepth; entryDepth++) history.pushState({ visit, depth: entryDepth + 1 }, "", url);
    if (!isDone()) history.replaceState({ visit, depth: entryDepth }, "", url);
  } catch {
    // Browsers limit how often the history may change, and only some say so.
  }
  if (!isDone()) retry = setTimeout(update, RETRY_MS);
}

/**
 * Gives the page its visit and its address.
 * @param {string} visit
 * @param {string} query
 */
export function remember(visit, query) {
  latest = { visit, query };
  try {
    sessionStorage.setItem(TAB, visit);
  } catch {
    // The entry has it too.
  }
  update();
}

/** @param {number} depth How many times the app can go back. */
export function setDepth(depth) {
  if (depth === appDepth) return;
  appDepth = depth;
  update();
}

/**
 * Starts listening. `then` is called whenever there is something for `takeBacks`.
 * @param {() => void} then
 */
export function onBack(then) {
  entryDepth = entry().depth;
  addEventListener("popstate", () => {
    const { depth } = entry();
    if (!isRewinding) backs += Math.max(entryDepth - depth, 0);
    entryDepth = depth;
    isRewinding = false;
    then();
    update();
  });
}

/** How many screens the player has gone back since the last call. */
export function takeBacks() {
  const taken = backs;
  backs = 0;
  return taken;
}
