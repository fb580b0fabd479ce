// What the app asks of the page: storage, files and the clipboard.

/**
 * Runs `work` on the site's storage. A failure is thrown as words for the player.
 * @template T
 * @param {(storage: Storage) => T} work
 */
function stored(work) {
  try {
    return work(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw isFull ? "the browser's storage is full" : "the browser refuses its storage";
  }
}

/** @param {string} key */
export function read(key) {
  return stored((storage) => storage.getItem(key));
}

/**
 * With no value, removes the key.
 * @param {string} key
 * @param {string} [value]
 */
export function write(key, value) {
  stored((storage) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, value)));
  if (key.startsWith("connect4/progress/")) askToKeepStorage();
}

let hasAskedToKeep = false;

/** Some browsers put this to the player, so it waits until there is progress to lose. */
function askToKeepStorage() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

/**
 * The site's keys that start with `prefix`, without it.
 * @param {string} prefix
 */
export function keys(prefix) {
  const all = stored(Object.keys);
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/**
 * Calls `then` whenever another tab has stored or removed a game.
 * @param {() => void} then
 */
export function onGameStored(then) {
  addEventListener("storage", (event) => event.key?.startsWith("connect4/game/") && then());
}

/**
 * Shows the app's state in the title and a live region.
 * @param {string} title
 * @param {string} status
 */
export function publish(title, status) {
  const region = document.querySelector("#status");
  if (document.title !== title) document.title = title;
  if (region && region.textContent !== status) region.textContent = status;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Calls `then` with the name and the first bytes of the file that the player picks.
 * @param {number} mostBytes
 * @param {(name: string, bytes: Uint8Array) => void} then
 */
export function pickFile(mostBytes, then) {
  const input = document.createElement("input");
  input.type = "file";
  // Not every browser reports the choice in an input that is outside the document.
  input.hidden = true;
  document.querySelector("input[type=file]")?.remove();
  document.body.append(input);
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) then(file.name, new Uint8Array(await file.slice(0, mostBytes).arrayBuffer()));
  };
  input.click();
}

/**
 * Calls `then` with the clipboard's text, or with nothing if the browser refuses.
 * @param {(text?: string) => void} then
 */
export async function readClipboard(then) {
  then(await navigator.clipboard?.readText().catch(() => undefined));
}

/**
 * Calls `then` with whether the browser let `text` be copied.
 * @param {string} text
 * @param {(isCopied: boolean) => void} then
 */
export async function writeClipboard(text, then) {
  then((await navigator.clipboard?.writeText(text).then(() => true, () => false)) ?? false);
}

/** @type {(picture: Blob) => void} */
let keepPromise = () => {};

/**
 * The same for the picture that `deliverPicture` is about to be given.
 * @param {(isCopied: boolean) => void} then
 */
export async function promisePicture(then) {
  /** @type {Promise<Blob>} */
  const picture = new Promise((resolve) => (keepPromise = resolve));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
  const isCopied = write().then(() => true, () => false);
  // Word of a refusal must not be in the picture, or be cleared away for it.
  await picture;
  then(await isCopied);
}

/** @param {Uint8Array<ArrayBuffer>} png */
export function deliverPicture(png) {
  keepPromise(new Blob([png], { type: "image/png" }));
}

/** Each note is its start and length in seconds, and its pitch in hertz. */
const DROP = [[0, 0.09, 220]];
const WIN = [...DROP, [0.15, 0.25, 523], [0.27, 0.25, 659], [0.39, 0.5, 784]];
const LOUDNESS = 0.08;
/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} isWin */
export function play(isWin) {
  // A browser allows no sound before the first touch or key.
  if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  for (const [delay, length, frequency] of isWin ? WIN : DROP) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const fade = new GainNode(audio);
    fade.gain.setValueAtTime(LOUDNESS, start);
    fade.gain.exponentialRampToValueAtTime(LOUDNESS / 100, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function seed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function prefersLessMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
