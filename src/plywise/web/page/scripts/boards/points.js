// A Gomoku board: stones on the crossings of lines.

import { svg } from "../dom.js";
import { shortScore, toneOf } from "../words.js";
import { Grid, nameOf } from "./grid.js";
import { label, placed } from "./shapes.js";

const PAINTS = ["black", "white"];

export class Points extends Grid {
  #moves = new Set();

  constructor(board, options) {
    super(board, options, 16 + 2.6 * board.view.owners.length);
    const size = this.rows;
    const length = 100 * (size - 1);
    const lines = board.view.owners.map(
      (_, line) => `M50 ${50 + 100 * line}h${length}M${50 + 100 * line} 50v${length}`,
    );
    const corners = size < 9 ? [] : [size < 13 ? 2 : 3].flatMap((near) => [near, size - 1 - near]);
    const stars = corners.flatMap((column) => corners.map((row) => nameOf(column, row)));
    if (size % 2) stars.push(nameOf(size >> 1, size >> 1));
    this.ground.append(
      svg("path", { class: "lines", d: lines.join("") }),
      ...stars.map((name) => placed(this.centreOf(name), { class: "star" }, svg("circle", { r: 9 }))),
    );
    for (const { element } of this.cells.values()) element.setAttribute("rx", 50);
  }

  press(name) {
    if (this.#moves.has(name)) this.options.onMove(name);
  }

  show(board, last, moves) {
    const { winning, forbidden } = board.view;
    this.board = board;
    this.#moves = new Set(moves);
    this.element.dataset.turn = board.turn;
    const stone = ([name, side]) =>
      placed(
        this.centreOf(name),
        { class: `stone ${PAINTS[side]}` },
        svg("circle", { class: "shadow", cx: 3, cy: 5, r: 46 }),
        svg("circle", { class: "body", r: 46 }),
        winning.includes(name) && svg("circle", { class: "winning", r: 46 }),
        name === last?.move && svg("circle", { class: "last", r: 15 }),
      );
    const cross = (name) =>
      placed(this.centreOf(name), { class: "forbidden" }, svg("path", { d: "M-20-20 20 20M20-20-20 20" }));
    this.pieces.replaceChildren(
      ...this.describe(board, this.#moves).map(stone),
      ...forbidden.map(cross),
      this.#strokeThrough(winning),
    );
  }

  // Two lines may cross, so join only neighbours that have a third stone in line with them.
  #strokeThrough(names) {
    const centres = names.map((name) => this.centreOf(name));
    const has = (x, y) => centres.some((centre) => centre[0] === x && centre[1] === y);
    const strokes = centres.flatMap(([x, y]) =>
      [[100, 0], [0, 100], [100, 100], [100, -100]]
        .filter(([across, down]) => has(x - across, y - down) && has(x + across, y + down))
        .map(([across, down]) => `M${x - across} ${y - down}L${x + across} ${y + down}`),
    );
    return svg("path", { class: "winning-line", d: strokes.join("") });
  }

  async animate() {}

  mark(lines) {
    const badge = (line) => {
      const text = shortScore(line.score, this.board);
      const value = label([0, 0], "", text);
      value.setAttribute("font-size", Math.min(42, 140 / text.length));
      const attributes = { class: `value ${toneOf(line, lines[0])}` };
      return placed(this.centreOf(line.move), attributes, svg("circle", { r: 47 }), value);
    };
    this.marks.replaceChildren(...lines.map(badge));
  }
}
