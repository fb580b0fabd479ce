// What the app asks of the page: storage, the address, files and the clipboard.

/** Runs `work` on the tab's storage or the site's. A failure is thrown as words for the player. */
function stored(forTab, work) {
  try {
    return work(forTab ? sessionStorage : localStorage);
  } catch (error) {
    throw error.name === "QuotaExceededError" ? "the browser's storage is full" : "the browser refuses its storage";
  }
}

export function read(forTab, key) {
  return stored(forTab, (storage) => storage.getItem(key));
}

/** With no value, removes the key. */
export function write(forTab, key, value) {
  stored(forTab, (storage) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, value)));
  if (key.startsWith("connect4/progress/")) askToKeepStorage();
}

let hasAskedToKeep = false;

/** Some browsers put this to the player, so it waits until there is progress to lose. */
function askToKeepStorage() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

/** The site's keys that start with `prefix`, without it. */
export function keys(prefix) {
  const all = stored(false, Object.keys);
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function address() {
  return location.search;
}

/** Shows the app's state in the address, the title and a live region. */
export function publish(query, title, status) {
  try {
    if (location.search !== query) history.replaceState(null, "", location.pathname + query);
  } catch {
    // Browsers limit how often the address may change. A later frame tries again.
  }
  const region = document.querySelector("#status");
  if (document.title !== title) document.title = title;
  if (region.textContent !== status) region.textContent = status;
}

export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Calls `then` with the name and the first bytes of the file that the player picks. */
export function pickFile(mostBytes, then) {
  const input = document.createElement("input");
  input.type = "file";
  // Not every browser reports the choice in an input that is outside the document.
  input.hidden = true;
  document.querySelector("input[type=file]")?.remove();
  document.body.append(input);
  input.onchange = async () => {
    const [file] = input.files;
    if (file) then(file.name, new Uint8Array(await file.slice(0, mostBytes).arrayBuffer()));
  };
  input.click();
}

/** Calls `then` with the clipboard's text, or with nothing if the browser refuses. */
export async function readClipboard(then) {
  then(await navigator.clipboard?.readText().catch(() => undefined));
}

/** Calls `then` with whether the browser let `text` be copied. */
export async function writeClipboard(text, then) {
  then((await navigator.clipboard?.writeText(text).then(() => true, () => false)) ?? false);
}

/** The same for a picture. */
export function writePicture(png, then) {
  const blob = new Blob([png], { type: "image/png" });
  const write = async () => navigator.clipboard.write([new ClipboardItem({ [blob.type]: blob })]);
  write().then(() => then(true), () => then(false));
}

/** Each note is its start and length in seconds, and its pitch in hertz. */
const DROP = [[0, 0.09, 220]];
const WIN = [...DROP, [0.15, 0.25, 523], [0.27, 0.25, 659], [0.39, 0.5, 784]];
const LOUDNESS = 0.08;
let audio;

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
