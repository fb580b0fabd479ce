// A thinker. Its first message is the compiled app, and each later one a question or a file.

import { initSync, WorkerThinker } from "./connect4.js";
import { seed } from "./page.js";

let thinker;

onmessage = ({ data }) => {
  if (data.name === "evaluator") {
    WorkerThinker.supplyEvaluator(data.bytes);
  } else if (data.name === "book") {
    WorkerThinker.supplyBook(data.bytes);
    thinker.free();
    thinker = new WorkerThinker(seed());
  } else if (thinker) {
    thinker.think(data, (report) => postMessage(report));
    postMessage('"Done"');
  } else {
    // The memory is kept in reach so that the benchmark can measure it.
    globalThis.memory = initSync({ module: data }).memory;
    thinker = new WorkerThinker(seed());
  }
};
