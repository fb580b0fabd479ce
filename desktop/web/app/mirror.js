// Lays an unseen HTML element over each thing that the canvas shows, for keyboards and screen readers.
// Fingers and pointers go through these to the canvas.

const TAGS = { button: "button", checkbox: "button", radio: "button", slider: "input", heading: "h2", img: "div", paragraph: "p" };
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
  if (["checkbox", "radio", "img"].includes(role)) element.setAttribute("role", role);
  if (role === "slider") {
    element.type = "range";
    element.oninput = () => request({ slide: [id, element.valueAsNumber] });
  } else if (element.tagName === "BUTTON") {
    element.onclick = () => request({ click: id });
  }
  if (role === "heading") element.tabIndex = -1;
  element.onfocus = () => request({ reveal: id });
  return element;
}

function update(element, { role, name, place: [left, top, width, height], is_disabled, is_on, is_column, range }) {
  element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  if (role === "slider" || role === "img") element.setAttribute("aria-label", name);
  else if (element.textContent !== name) element.textContent = name;
  if (role === "slider" && range) {
    const [min, value, max] = range;
    Object.assign(element, { min, max, step: Number.isInteger(min) ? 1 : min, value });
  }
  element.classList.toggle("column", is_column);
  // A disabled element would lose the focus, and the player their place.
  element.ariaDisabled = is_disabled ? "true" : null;
  element[role === "button" ? "ariaPressed" : "ariaChecked"] = is_on === null ? null : String(is_on);
}

function controls() {
  return [...holder.querySelectorAll("button, input")];
}

/** `json` holds whether a dialog or a menu is in front, and the parts on show in their order. */
export function mirror(json) {
  const [hasDialog, parts] = JSON.parse(json);
  const focused = hasFocus() ? document.activeElement : null;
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
  [...kept.values()].forEach((element, place) => {
    if (holder.children[place] !== element) holder.insertBefore(element, holder.children[place] ?? null);
  });
  holder.role = hasDialog ? "dialog" : "main";
  holder.ariaModal = hasDialog ? "true" : null;
  holder.ariaLabel = hasDialog ? (holder.querySelector("h2")?.textContent ?? "Menu") : null;

  if (focused && focused !== document.activeElement) {
    // The headline takes over from a control that has gone. It says where the player now is, and
    // Enter does no harm there.
    const outside = (hadDialog && kept.get(opener)) || holder.querySelector("h2");
    const heir = focused.isConnected ? focused : hasDialog ? controls()[0] : outside;
    heir?.focus({ preventScroll: true });
  }
  hadDialog = hasDialog;
}

/** The controls that `key` moves the focus around, and its step; or nothing if it does not. */
function ringFor({ key, shiftKey }) {
  if (hadDialog && key === "Tab") return [controls(), shiftKey ? -1 : 1];
  if (hadDialog && key in VERTICAL && controls().length > 1) return [controls(), VERTICAL[key]];
  const columns = [...holder.querySelectorAll(".column")];
  if (key in HORIZONTAL && columns.length > 0) return [columns, HORIZONTAL[key]];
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
