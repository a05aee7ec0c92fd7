// Acts out the steps that the server tells of a move: lifting, sowing, capturing and sweeping.

import { delay } from "./shapes.js";

// A long chain of relays speeds up to fit, until its stones can no longer be told apart.
const BEAT = 170, QUICKEST_BEAT = 20, WHOLE_MOVE = 7000;
const BEATS_TO_LIFT = 1.5, BEATS_TO_GATHER = 2.5;

const above = ([x, y]) => [x, y - 26];

async function sowOnce(board, { source, stones, targets }, beat, signal) {
  const { hand } = board;
  const { heap, element } = board.hollowAt(source);
  element.classList.add("last");
  hand.carryTo(above(heap.centre), 0);
  for (const stone of heap.take(stones)) hand.add(stone, beat);
  await delay(BEATS_TO_LIFT * beat, signal);
  for (const target of targets) {
    if (signal.aborted) return;
    const next = board.hollowAt(target).heap;
    next.add(hand.take(1)[0], beat);
    hand.carryTo(above(next.centre), beat);
    await delay(beat, signal);
  }
  if (!signal.aborted) element.classList.remove("last");
}

async function gather(board, { kind, source, stones, targets }, beat, signal) {
  const { heap, element } = board.hollowAt(source);
  element.classList.toggle("captured", kind === "capture");
  await delay(beat, signal);
  if (signal.aborted) return;
  for (const stone of heap.take(stones)) board.hollowAt(targets[0]).heap.add(stone, BEATS_TO_GATHER * beat);
  await delay(kind === "capture" ? BEATS_TO_GATHER * beat : beat, signal);
}

export async function sow(board, steps, pace, signal) {
  const beats = steps.reduce((sum, step) => sum + step.targets.length + BEATS_TO_LIFT, 0);
  const beat = pace * Math.max(QUICKEST_BEAT, Math.min(BEAT, WHOLE_MOVE / beats));
  for (const step of steps) {
    if (signal.aborted) return;
    await (step.kind === "sow" ? sowOnce : gather)(board, step, beat, signal);
  }
}
