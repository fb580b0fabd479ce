// Lays an unseen HTML element over each thing that the canvas shows, for keyboards and screen readers.
// Fingers and pointers go through these to the canvas.

const TAGS = { button: "button", slider: "input", heading: "h2", img: "div", paragraph: "p" };
/** A control uses these keys itself. Any other is one of the app's shortcuts. */
const OWN_KEYS = ["Tab", "Enter", " "];
const HORIZONTAL = { ArrowLeft: -1, ArrowRight: 1 };
const VERTICAL = { ArrowUp: -1, ArrowDown: 1 };
/** With Ctrl, the app has these instead of the browser. */
const APP_COMMANDS = ["o", "p", "s", "y", "z"];

/** Workers load this module too, and they have no document to find it in. */
let holder;
let elements = new Map();
let requests = [];
let wake = () => {};
/** What had the focus before the dialog that is open. */
let opener = null;
let hadDialog = false;

function request(what) {
  requests.push(what);
  wake();
}

/** One at a time, since a frame of the app acts on one press. */
export function takeRequests() {
  const taken = requests.splice(0, 1);
  if (requests.length > 0) setTimeout(wake);
  return JSON.stringify(taken);
}

function create({ id, role }) {
  const element = document.createElement(TAGS[role]);
  if (role === "img") element.setAttribute("role", role);
  if (role === "slider") {
    element.type = "range";
    element.oninput = () => request({ slide: [id, element.valueAsNumber] });
  } else if (element.tagName === "BUTTON") {
    element.onclick = () => request({ click: id });
  }
  if (role === "heading") element.tabIndex = -1;
  element.onfocus = () => {
    chooseStops();
    request({ reveal: id });
  };
  return element;
}

function update(element, { role, name, place: [left, top, width, height], is_disabled, is_on, list, kind, range }) {
  element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  if (role === "slider" || role === "img") element.setAttribute("aria-label", name);
  else if (element.textContent !== name) element.textContent = name;
  if (role === "slider" && range) {
    const [min, value, max] = range;
    Object.assign(element, { min, max, step: Number.isInteger(min) ? 1 : min, value });
  }
  element.className = kind ?? "";
  element.dataset.list = list ?? "";
  // A disabled element would lose the focus, and the player their place.
  element.ariaDisabled = is_disabled ? "true" : null;
  element.ariaPressed = is_on === null ? null : String(is_on);
}

function controls() {
  return [...holder.querySelectorAll("button, input")];
}

/** The controls of the list that `element` is in. */
function listOf(element) {
  const { list } = element.dataset ?? {};
  return list ? [...holder.querySelectorAll(`[data-list="${list}"]`)] : [];
}

/** A list is one stop for Tab: at the control with the focus, or else the one that is on, or the last to have had it. */
function chooseStops() {
  const lists = new Map();
  for (const control of controls()) {
    const { list } = control.dataset;
    if (list) lists.set(list, (lists.get(list) ?? new Set()).add(control));
  }
  for (const members of [...lists.values()].map((set) => [...set])) {
    const stop =
      members.find((member) => member === document.activeElement) ??
      members.find((member) => member.ariaPressed === "true") ??
      members.find((member) => member.getAttribute("tabindex") === "0") ??
      members[0];
    for (const member of members) member.tabIndex = member === stop ? 0 : -1;
  }
}

/**
 * What takes the focus from a control that has gone. On the same screen, that is the one in its place. Otherwise
 * it is the headline, which says where the player now is, and where Enter does no harm.
 */
function heirAt({ x, y, width, height }, oldHeadline) {
  const headline = holder.querySelector("h2");
  const isThere = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x + width / 2 && x + width / 2 <= right && top <= y + height / 2 && y + height / 2 <= bottom;
  };
  return (headline?.textContent === oldHeadline && controls().findLast(isThere)) || headline;
}

/** `json` holds whether a sheet is in front, and the parts on show in their order. */
export function mirror(json) {
  const [hasDialog, parts] = JSON.parse(json);
  const focused = hasFocus() ? document.activeElement : null;
  const place = focused?.getBoundingClientRect();
  const headline = holder.querySelector("h2")?.textContent;
  if (hasDialog && !hadDialog) opener = focused?.dataset.key;

  const kept = new Map();
  for (const part of parts) {
    const key = `${part.role} ${part.id}`;
    const element = elements.get(key) ?? create(part);
    element.dataset.key = key;
    update(element, part);
    kept.set(key, element);
  }
  for (const [key, element] of elements) if (!kept.has(key)) element.remove();
  elements = kept;
  [...kept.values()].forEach((element, at) => {
    if (holder.children[at] !== element) holder.insertBefore(element, holder.children[at] ?? null);
  });
  holder.role = hasDialog ? "dialog" : "main";
  holder.ariaModal = hasDialog ? "true" : null;
  holder.ariaLabel = hasDialog ? (holder.querySelector("h2")?.textContent ?? "Menu") : null;

  if (focused && focused !== document.activeElement) {
    const inside = () => holder.querySelector(".main") ?? controls()[0];
    const outside = () => (hadDialog && kept.get(opener)) || heirAt(place, headline);
    const heir = focused.isConnected ? focused : hasDialog ? inside() : outside();
    heir?.focus({ preventScroll: true });
  }
  hadDialog = hasDialog;
  chooseStops();
}

/** The controls that `key` moves the focus around, and its step; or nothing if it does not. */
function ringFor({ key, shiftKey, target }) {
  const stops = controls().filter((control) => control.tabIndex === 0);
  if (hadDialog && key === "Tab") return [stops, shiftKey ? -1 : 1];
  const step = HORIZONTAL[key] ?? VERTICAL[key];
  if (step && listOf(target).length > 1) return [listOf(target), step];
  if (hadDialog && key in VERTICAL && stops.length > 1) return [stops, step];
  const columns = [...holder.querySelectorAll(".column.arrows")];
  if (key in HORIZONTAL && columns.length > 0) return [columns, step];
}

function handleKey(event) {
  if (event.altKey || (event.target.type === "range" && !["Tab", "Escape"].includes(event.key))) return;
  const [ring, step] = ringFor(event) ?? [];
  if (ring) {
    const place = ring.indexOf(event.target);
    ring.at(place < 0 ? ring.length >> 1 : (place + step) % ring.length).focus({ preventScroll: true });
    return event.preventDefault();
  }
  if (OWN_KEYS.includes(event.key)) return;
  const command = event.ctrlKey || event.metaKey;
  if (command && !APP_COMMANDS.includes(event.key.toLowerCase())) return;
  if (command) event.preventDefault();
  request({ key: { name: event.key, command, shift: event.shiftKey } });
}

function hasFocus() {
  return holder.contains(document.activeElement);
}

/** Starts listening. `then` is called whenever there is something for `takeRequests`. */
export function onRequest(then) {
  wake = then;
  holder = document.querySelector("#mirror");
  holder.addEventListener("keydown", handleKey);
  // The canvas would keep Tab for itself.
  addEventListener("keydown", (event) => event.key === "Tab" && !hasFocus() && event.stopPropagation(), { capture: true });
  document.addEventListener("copy", () => hasFocus() && request("copy"));
  document.addEventListener("paste", (event) => hasFocus() && request({ paste: event.clipboardData.getData("text") }));
}
