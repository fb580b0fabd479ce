// The Web Workers: one for quick questions and one for long ones, each with a queue.
//
// With no shared memory, which would need special headers, a busy worker hears nothing. So a question
// that is cancelled gets a moment to finish, and then its worker is replaced.

import { download } from "./downloads.js";

const GRACE_MS = 120;
const SILENT_WAIT_MS = 1500;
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
  lane.files = new Set();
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
  const ready = lane.queue.findIndex((job) => !job.isWaiting);
  if (lane.running || ready < 0) return;
  if (!lane.worker) spawn(lane);
  [lane.running] = lane.queue.splice(ready, 1);
  const { file } = lane.running;
  if (file?.bytes && !lane.files.has(file.name)) {
    lane.files.add(file.name);
    lane.worker.postMessage(file);
  }
  lane.worker.postMessage(lane.running.question);
}

// The wait comes before the question's clock starts, so it costs no strength.
async function waitForFile(lane, job, name) {
  const tell = (report) => lane.queue.includes(job) && job.onReport(report);
  const timer = setTimeout(tell, SILENT_WAIT_MS, '"Fetching"');
  job.file = { name, bytes: await download(name) };
  clearTimeout(timer);
  if (!job.file.bytes) tell('"NotFetched"');
  job.isWaiting = false;
  next(lane);
}

/** Queues a question, and returns a number to cancel it by. Questions and reports are JSON. */
export function ask(laneNumber, question, neededFile, onReport) {
  const lane = lanes[laneNumber];
  const job = { number: ++jobs, question, onReport, isWaiting: Boolean(neededFile) };
  lane.queue.push(job);
  if (neededFile) waitForFile(lane, job, neededFile);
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
