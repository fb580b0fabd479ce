// The Web Workers: one for quick questions and one for long ones, each with a queue.
//
// With no shared memory, which would need special headers, a busy worker hears nothing. So a question
// that is cancelled gets a moment to finish, and then its worker is replaced.

const GRACE_MS = 120;
const ENDINGS = ['"Done"', '"Failed"'];

const lanes = [{ queue: [] }, { queue: [] }];
let module;
let jobs = 0;

/** Starts the workers on the compiled app. */
export function prepare(compiled) {
  module = compiled;
  lanes.forEach(spawn);
}

function spawn(lane) {
  lane.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  lane.worker.postMessage(module);
  lane.worker.onmessage = ({ data }) => hear(lane, data);
  lane.worker.onerror = () => hear(lane, '"Failed"');
}

function hear(lane, report) {
  lane.running?.onReport?.(report);
  if (ENDINGS.includes(report)) finish(lane, report === '"Failed"');
}

function finish(lane, mustReplace) {
  clearTimeout(lane.timer);
  if (mustReplace) {
    lane.worker.onmessage = null;
    lane.worker.terminate();
    lane.worker = undefined;
  }
  lane.running = undefined;
  next(lane);
}

function next(lane) {
  if (lane.running || lane.queue.length === 0) return;
  if (!lane.worker) spawn(lane);
  lane.running = lane.queue.shift();
  lane.worker.postMessage(lane.running.question);
}

/** Queues a question, and returns a number to cancel it by. Questions and reports are JSON. */
export function ask(laneNumber, question, onReport) {
  const lane = lanes[laneNumber];
  lane.queue.push({ number: ++jobs, question, onReport });
  next(lane);
  return jobs;
}

/** After this, the job reports nothing more. */
export function cancel(number) {
  for (const lane of lanes) {
    lane.queue = lane.queue.filter((job) => job.number !== number);
    if (lane.running?.number === number) {
      lane.running.onReport = undefined;
      lane.timer = setTimeout(() => finish(lane, true), GRACE_MS);
    }
  }
}
