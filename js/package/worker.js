// The engine's own thread. Each message is a call, and is answered with its value or its error.

import { Engine, initSync } from "./engine.js";

const node = /** @type {{ process?: { getBuiltinModule?: (name: string) => any } }} */ (globalThis).process;
const port = node?.getBuiltinModule?.("node:worker_threads").parentPort ?? globalThis;

/** Each is written out in full, so that a bundler finds it. @type {Record<string, URL>} */
const FILES = {
  engine: new URL("./engine_bg.wasm", import.meta.url),
  book: new URL("./standard.book", import.meta.url),
  evaluator: new URL("./built-in.evaluator", import.meta.url),
};

/** @type {Engine | undefined} */
let engine;
const supplied = new Set();

/**
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function read(name) {
  const url = FILES[name];
  try {
    if (node?.getBuiltinModule) return await node.getBuiltinModule("node:fs/promises").readFile(url);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw ["download", `cannot load ${url}: ${/** @type {Error} */ (error).message}`];
  }
}

/** @param {{ settings: [number, number, number, number], request: string }} call */
async function answer({ settings, request }) {
  if (!engine) {
    const module = await read("engine");
    // Some servers answer any unknown address with their first page.
    if (!WebAssembly.validate(module)) throw ["download", `${FILES.engine} is not the engine`];
    initSync({ module });
    engine = new Engine(...settings);
  }
  const needed = engine.needs(request);
  if (needed && !supplied.has(needed)) {
    engine.supply(needed, await read(needed));
    supplied.add(needed);
  }
  return JSON.parse(engine.answer(request));
}

port.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  try {
    port.postMessage({ value: await answer(data) });
  } catch (error) {
    // A refusal is its code and its message. Anything else is a fault of the engine's own.
    port.postMessage({ error: Array.isArray(error) ? error : ["failed", String(error)] });
  }
};
