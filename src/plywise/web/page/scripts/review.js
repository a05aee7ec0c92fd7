// Has the main line graded, and keeps the grades for as long as they fit the game.

import { recalled, remember } from "./address.js";
import { limits } from "./catalogue.js";
import { byId } from "./dom.js";
import { game, historyOf, onGame } from "./game.js";
import { lineFrom } from "./move-tree.js";
import { Search } from "./search.js";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const SECONDS_A_POSITION = 0.1;
const SEARCHES_A_MOVE = 3;

/** `moves` are the API's Verdicts on the last of the `plies` of `line`. The first `skipped` get none. */
export let review = null;

const listeners = [];
let search = null;

export const onReview = (listener) => listeners.push(listener);

export const isReviewed = () => Boolean(review);

export const verdictOn = (node) =>
  node.isMain ? review?.moves[node.ply - review.moves[0]?.ply] : undefined;

const nameOf = (node) => `${Object.values(historyOf(node))} `;
const mainEnd = () => lineFrom(game.nodes[0]).at(-1);

function adopt(next) {
  review = next;
  byId("review").hidden = Boolean(search);
  byId("stop-review").hidden = !search;
  for (const listener of listeners) listener();
}

function stop(kept) {
  search?.abandon();
  search = null;
  remember({ review: kept });
  adopt(kept);
}

async function start() {
  const end = mainEnd();
  const { swap2_stones } = game;
  if (end.ply <= swap2_stones || search) return;
  const subject = { line: nameOf(end), plies: end.ply, skipped: swap2_stones, moves: [] };
  const time = Math.min(SECONDS_A_POSITION, limits.seconds / SEARCHES_A_MOVE / (end.ply + 1));
  const note = (event) => adopt({ ...subject, ...event });
  const own = (search = new Search("review", { ...historyOf(end), time, swap2_stones }, note));
  adopt(subject);
  let last = null;
  try {
    last = await own.result;
  } finally {
    if (search === own) stop(last && { ...subject, ...last });
  }
}

onGame((cause) => {
  const known = cause === "open" ? (recalled().review ?? null) : review;
  const fitting = known && nameOf(mainEnd()).startsWith(known.line) ? known : null;
  if (fitting !== review) stop(fitting);
  byId("review").ariaDisabled = mainEnd().ply <= game.swap2_stones;
});
byId("review").addEventListener("click", start);
byId("stop-review").addEventListener("click", () => stop(review));
