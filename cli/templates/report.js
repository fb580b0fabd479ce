// Draws the boards of a report's page, and replays its games.

/**
 * @typedef {object} Data
 * @property {number} rows
 * @property {string[]} columns The discs at the start, each column's from the bottom.
 * @property {string} mover
 * @property {number[]} moves
 * @property {number | null} played
 * @property {number[]} better
 */

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** @param {number} column */
function letter(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/**
 * The board after so many of the moves.
 * @param {Data} data
 * @param {number} count
 */
function draw({ rows, columns, mover, moves, played, better }, count) {
  const discs = columns.map((column) => [...column]);
  const sides = mover === "X" ? "XO" : "OX";
  moves.slice(0, count).forEach((column, at) => discs[column].push(sides[at % 2]));
  const board = element("div", "board");
  board.style.gridTemplateColumns = `repeat(${columns.length + 1}, auto)`;
  board.role = "img";
  board.ariaLabel = discs.map((own, column) => `Column ${letter(column)}: ${own.join(" ") || "empty"}`).join(". ");
  for (let row = rows - 1; row >= 0; row--) {
    board.append(element("span", "label", String(row + 1)));
    discs.forEach((own, column) => {
      const isLast = column === moves[count - 1] && row === own.length - 1;
      const isNext = row === own.length;
      if (row < own.length) board.append(element("span", isLast ? `${own[row]} last` : own[row], own[row]));
      else if (isNext && column === played) board.append(element("span", "played", "?"));
      else if (isNext && better.includes(column)) board.append(element("span", "better", "✓"));
      else board.append(element("span", "empty"));
    });
  }
  // The coach goes by the letters, and a bot by the numbers.
  const labels = columns.map((_, column) => element("span", "label column", `${letter(column)}\n${column + 1}`));
  board.append(element("span", "label"), ...labels);
  return board;
}

/** @param {HTMLElement} holder */
function show(holder) {
  /** @type {Data} */
  const data = JSON.parse(holder.dataset.board ?? "");
  const last = data.moves.length;
  let count = last;
  let board = draw(data, count);
  holder.replaceChildren(board);
  if (last === 0) return;
  const place = element("output", "", `Disc ${count} of ${last}`);
  const steps = element("div", "steps");
  for (const [label, by] of Object.entries({ First: -last, Previous: -1, Next: 1, Last: last })) {
    const button = element("button", "", label);
    button.onclick = () => {
      count = Math.min(Math.max(count + by, 0), last);
      const before = board;
      board = draw(data, count);
      before.replaceWith(board);
      place.textContent = `Disc ${count} of ${last}`;
    };
    steps.append(button);
  }
  steps.append(place);
  holder.append(steps);
}

// A page may have thousands of games, so each is drawn when it is opened.
for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-board]"))) {
  const fold = holder.closest("details");
  if (fold && !fold.open) fold.addEventListener("toggle", () => show(holder), { once: true });
  else show(holder);
}
