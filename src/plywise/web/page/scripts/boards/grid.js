// A board of named cells, which the arrow keys can walk over.

import { svg } from "../dom.js";
import { label, plank, pressable } from "./shapes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const letterOf = (column) => String.fromCharCode(97 + column);
export const nameOf = (column, row) => letterOf(column) + (row + 1);

export class Grid {
  cells = new Map();
  ground = svg("g");
  pieces = svg("g");
  marks = svg("g", { class: "marks" });

  /** A subclass draws on the three layers, and has a `press(name)`. */
  constructor({ view }, options, margin) {
    this.options = options;
    [this.columns, this.rows] = [view.owners[0].length, view.owners.length];
    const box = [-margin, -margin, 100 * this.columns + 2 * margin, 100 * this.rows + 2 * margin];
    view.owners.forEach((owners, row) => owners.forEach((_, column) => this.#addCell(column, row)));
    this.#setTabStop(nameOf(this.columns >> 1, view.kind === "points" ? this.rows >> 1 : 0));
    this.element = svg(
      "svg",
      { viewBox: box.join(" "), class: view.kind, role: "group", "aria-label": "Board" },
      svg("g", { "aria-hidden": true }, plank(...box, box[2] / 70), this.#coordinates(margin)),
      svg("g", { "aria-hidden": true }, this.ground, this.pieces, this.marks),
      [...this.cells.values()].map((cell) => cell.element),
    );
  }

  centreOf(name) {
    return this.cells.get(name).centre;
  }

  /** Name what is on each cell, and return the [name, side] of each piece. */
  describe({ view, sides }, playable) {
    const found = [];
    for (const [name, { column, row, element }] of this.cells) {
      const side = view.owners[row][column];
      const content = sides[side] ?? (view.forbidden.includes(name) ? "forbidden" : "empty");
      element.setAttribute("aria-label", `${name}, ${content}`);
      element.classList.toggle("playable", Boolean(this.options.onCell) || playable.has(name));
      if (side !== null) found.push([name, side]);
    }
    return found;
  }

  #addCell(column, row) {
    const { flipped, onCell } = this.options;
    const name = nameOf(column, row);
    const x = 100 * (flipped ? this.columns - 1 - column : column);
    const y = 100 * (flipped ? row : this.rows - 1 - row);
    const onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [across, up] = ARROWS[event.key].map((step) => (flipped ? -step : step));
      this.#setTabStop(nameOf(column + across, row + up))?.focus();
    };
    const element = svg("rect", { class: "cell", x, y, width: 100, height: 100, onkeydown });
    pressable(element, () => (onCell ? onCell(column, row) : this.press(name)));
    this.cells.set(name, { column, row, element, centre: [x + 50, y + 50] });
  }

  #setTabStop(name) {
    const element = this.cells.get(name)?.element;
    if (!element) return null;
    for (const cell of this.cells.values()) cell.element.tabIndex = -1;
    element.tabIndex = 0;
    return element;
  }

  #coordinates(margin) {
    const [left, bottom] = [-margin / 2, 100 * this.rows + margin / 2];
    const labels = [...this.cells.values()].flatMap(({ column, row, centre: [x, y] }) => [
      row === 0 && label([x, bottom], "coordinate", letterOf(column)),
      column === 0 && label([left, y], "coordinate", row + 1),
    ]);
    return svg("g", { "font-size": margin * 0.6 }, labels);
  }
}
