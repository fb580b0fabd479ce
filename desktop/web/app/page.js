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
}

/** The site's keys that start with `prefix`, without it. */
export function keys(prefix) {
  const all = stored(false, Object.keys);
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function address() {
  return location.search;
}

/** Shows the app's state: in the address, the title, a live region, and the board's place on the canvas. */
export function publish(query, title, status, board) {
  try {
    if (location.search !== query) history.replaceState(null, "", location.pathname + query);
  } catch {
    // Browsers limit how often the address may change. A later frame tries again.
  }
  const region = document.querySelector("#status");
  if (document.title !== title) document.title = title;
  if (region.textContent !== status) region.textContent = status;
  document.querySelector("canvas").dataset.board = board.join(" ");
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

export function seed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
