// Loads the app with a progress bar, or says why it cannot run.

import init, { start } from "./connect4.js";
import { download } from "./downloads.js";
import { ownVisit } from "./history.js";
import { prepare } from "./thinkers.js";

// This also forgets the visit of the page before, which must not wait for the app.
ownVisit();

const canvas = document.querySelector("canvas");
const loading = document.querySelector("#loading");
const bar = loading.querySelector("progress");

function fail(text) {
  bar.remove();
  loading.querySelector("p").textContent = text;
}

// The first to ask for a canvas's context settles its options, and the app then gets the same one. It
// smooths its own edges and draws flat, so multisampling and a depth buffer would only cost battery.
function takeDrawingContext() {
  const options = { antialias: false, depth: false };
  return canvas.getContext("webgl2", options) ?? canvas.getContext("webgl", options);
}

// It is read whole, so the host need not know WebAssembly's media type.
async function downloadApp() {
  const response = await fetch(new URL("connect4_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const count = new TransformStream({
    transform(chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(count)).arrayBuffer();
}

// A new release takes over at once, and Firefox may find one while the app is still loading. The game
// is stored, so reloading loses nothing of it.
if (navigator.serviceWorker?.controller) {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
}

// The book comes first, so that the service worker need not fetch a second copy beside it.
async function keepForOffline() {
  await download("book");
  const registration = await navigator.serviceWorker.register("offline.js");
  await registration.update();
}

// A phone takes the drawing context away when it is short of memory. The game is stored, so the page
// loads anew. If that keeps happening, it waits to be told, and does not reload for ever.
function recoverFromLostContext() {
  const LEAST_SECONDS_BETWEEN = 10;
  const dialog = document.querySelector("#lost");
  dialog.querySelector("button").onclick = () => location.reload();
  dialog.oncancel = (event) => event.preventDefault();
  canvas.addEventListener("webglcontextlost", () => {
    // A modal dialog keeps taps and keys from playing on a board that cannot be seen.
    dialog.showModal();
    const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (wasReloaded && performance.now() < 1000 * LEAST_SECONDS_BETWEEN) return;
    // A frame is drawn only once the page is in view again.
    requestAnimationFrame(() => location.reload());
  });
}

if (!takeDrawingContext()) {
  fail("This page draws with WebGL, which your browser lacks or has switched off. Turn on hardware acceleration, or try another browser.");
} else {
  recoverFromLostContext();
  try {
    const module = await WebAssembly.compile(await downloadApp());
    prepare(module);
    globalThis.memory = (await init({ module_or_path: module })).memory;
    await start(canvas);
    // Tab goes through the mirror, and passes over the canvas and the app's hidden text field.
    for (const element of document.querySelectorAll("canvas, body > input")) element.tabIndex = -1;
    document.querySelector("body > input")?.setAttribute("aria-hidden", "true");
    canvas.focus();
    loading.remove();
  } catch (error) {
    fail(`The app could not start: ${error.message ?? error}`);
  }
  // Without a service worker, the site still works online.
  keepForOffline().catch(() => {});
}
