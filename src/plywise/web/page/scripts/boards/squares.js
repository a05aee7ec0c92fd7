// A board of pawns. A move is two presses, or one where only a single move ends on that square.

import { svg } from "../dom.js";
import { shortScore, toneOf } from "../words.js";
import { Grid } from "./grid.js";
import { delay, label, placed, translate } from "./shapes.js";

const PAINTS = ["white", "black"];
const SLIDE_MILLISECONDS = 180;
const PAWN =
  "M-8-11a15 15 0 1 1 16 0h7a4 4 0 0 1 0 8h-7c0 13 5 20 14 26q5 3 5 9v4h-54v-4q0-6 5-9c9-6 14-13 14-26h-7a4 4 0 0 1 0-8z";

const squaresOf = (move) => move.match(/[a-z]\d+/g);
const square = (kind) => svg("rect", { class: kind, x: -50, y: -50, width: 100, height: 100 });

export class Squares extends Grid {
  #chosen = null;
  #pawns = new Map();

  constructor(board, options) {
    const { owners } = board.view;
    super(board, options, 6 + 3.5 * Math.max(owners.length, owners[0].length));
    for (const { column, row, centre } of this.cells.values()) {
      this.ground.append(placed(centre, {}, square((column + row) % 2 ? "light" : "dark")));
    }
  }

  press(name) {
    const arrivals = this.moves.filter((move) => squaresOf(move)[1] === name);
    const move = this.#chosen ? arrivals.find((each) => each === this.#chosen + name) : !arrivals[1] && arrivals[0];
    const canLeave = this.moves.some((each) => squaresOf(each)[0] === name);
    this.#chosen = canLeave && name !== this.#chosen ? name : null;
    this.#draw();
    if (move) this.options.onMove(move);
  }

  show(board, last, moves) {
    Object.assign(this, { board, last, moves });
    this.#chosen = null;
    this.#draw();
  }

  #draw() {
    const steps = this.moves.map(squaresOf);
    const on = (name, shape) => placed(this.centreOf(name), {}, shape);
    const pawn = ([name, side]) => [name, on(name, svg("path", { class: `pawn ${PAINTS[side]}`, d: PAWN }))];
    const target = ([, to]) => on(to, svg("circle", { class: "target", r: this.#pawns.has(to) ? 46 : 13 }));
    this.#pawns = new Map(this.describe(this.board, new Set(steps.flat())).map(pawn));
    this.pieces.replaceChildren(
      ...(this.last ? squaresOf(this.last.move) : []).map((name) => on(name, square("last"))),
      this.#chosen ? on(this.#chosen, square("chosen")) : "",
      ...steps.filter(([from]) => from === this.#chosen).map(target),
      ...this.#pawns.values(),
    );
  }

  async animate({ move }, pace, signal) {
    const [from, to] = squaresOf(move);
    const duration = SLIDE_MILLISECONDS * pace;
    const transform = [from, to].map((name) => translate(this.centreOf(name)));
    this.moves = [];
    this.pieces.append(this.#pawns.get(from));
    this.#pawns.get(from).animate({ transform }, { duration, easing: "ease-out", fill: "forwards" });
    await delay(duration, signal);
  }

  mark(lines) {
    const arrows = lines.map((line) => {
      const [[x, y], [toX, toY]] = squaresOf(line.move).map((name) => this.centreOf(name));
      const length = Math.hypot(toX - x, toY - y);
      const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
      const tone = toneOf(line, lines[0]);
      const d = `M22-4H${length - 30}v-8l20 12-20 12v-8H22z`;
      const share = toX === x ? 0.45 : 0.3;
      return [
        placed([x, y], { class: `arrow ${tone}` }, svg("path", { d, transform: `rotate(${angle})` })),
        placed(
          [x + (toX - x) * share, y + (toY - y) * share],
          { class: `value ${tone}` },
          svg("rect", { x: -21, y: -9, width: 42, height: 18, rx: 9 }),
          label([0, 0], "", shortScore(line.score, this.board)),
        ),
      ];
    });
    this.marks.replaceChildren(...arrows.map(([arrow]) => arrow), ...arrows.map(([, value]) => value));
  }
}
