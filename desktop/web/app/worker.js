// A thinker. Its first message is the compiled app, and each later one a question.

import { initSync, Mind } from "./connect4.js";
import { seed } from "./page.js";

let mind;

onmessage = ({ data }) => {
  if (mind) {
    mind.think(data, (report) => postMessage(report));
    postMessage('"Done"');
  } else {
    // The memory is kept in reach so that the benchmark can measure it.
    globalThis.memory = initSync({ module: data }).memory;
    mind = new Mind(seed());
  }
};
