// Heaps of glass stones. A stone keeps its colour as it travels.

import { svg } from "../dom.js";
import { translate } from "./shapes.js";

const COLOURS = 5;
const AREA_OF_A_STONE = 80;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
let made = 0;

function newStone() {
  // Steps of uneven length, so that no two neighbouring pits look alike.
  const colour = Math.floor(made++ * 1.618 + made / 7) % COLOURS;
  const circles = [svg("circle", { class: "shadow", cx: 1, cy: 2, r: 11 })];
  circles.push(...[`glass-${colour}`, "gloss"].map((kind) => svg("circle", { class: kind, r: 10.5 })));
  return svg("g", {}, circles);
}

export class Heap {
  #stones = [];

  /** `reach` is how far stones may lie from `centre`, across and down. */
  constructor(layer, centre, reach, onCount = () => {}) {
    Object.assign(this, { layer, centre, reach, onCount });
  }

  get size() {
    return this.#stones.length;
  }

  /** A sunflower's spiral, in layers, so that a new stone never moves the others. */
  #spot(index) {
    const [[x, y], [across, down]] = [this.centre, this.reach];
    const room = Math.round((across * down) / AREA_OF_A_STONE);
    const distance = Math.sqrt(((index % room) + 0.4) / room) * (index < room ? 1 : 0.85);
    const angle = index * GOLDEN_ANGLE + x + 2 * y;
    return [x + across * distance * Math.cos(angle), y + down * distance * Math.sin(angle)];
  }

  #put(stone, index, duration) {
    const from = duration && getComputedStyle(stone).transform;
    for (const animation of stone.getAnimations()) animation.cancel();
    stone.style.transform = translate(this.#spot(index));
    this.layer.append(stone);
    if (from) stone.animate({ transform: [from, stone.style.transform] }, { duration, easing: "ease-out" });
  }

  add(stone, duration = 0) {
    this.#put(stone, this.#stones.push(stone) - 1, duration);
    this.onCount();
  }

  take(count) {
    const taken = this.#stones.splice(this.size - count);
    this.onCount();
    return taken;
  }

  carryTo(centre, duration) {
    this.centre = centre;
    this.#stones.forEach((stone, index) => this.#put(stone, index, duration));
  }
}

/** Give each heap its count, moving as few stones as that takes. */
export function rearrange(heaps, counts) {
  const spare = heaps.flatMap((heap, index) => heap.take(Math.max(0, heap.size - counts[index])));
  heaps.forEach((heap, index) => {
    while (heap.size < counts[index]) heap.add(spare.pop() ?? newStone());
  });
  for (const stone of spare) stone.remove();
}
