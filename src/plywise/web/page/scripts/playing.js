// Who moves when: a person's moves, and the engine's answers.

import { isAnalysing } from "./analysis.js";
import { byId, onSubmit, pause } from "./dom.js";
import { actor, change, game, historyOf, onGame } from "./game.js";
import { pace } from "./preferences.js";
import { isReviewed } from "./review.js";
import { Search } from "./search.js";
import { atRest, takeMoves } from "./stage.js";
import { showStatus } from "./status.js";

const MILLISECONDS_BETWEEN_MOVES = 250;

let search = null;
// The moves of the engine's turn that are still to be played.
let planned = [];

const isEnginesSide = () => !game.finished && !game.people.includes(actor());
const isAtEnd = () => !game.node.children.length && (game.node.isMain || game.study);
const mustPick = () => game.task?.picks.length > 0;
const mayMove = () => !game.finished && !mustPick() && !(isEnginesSide() && (search || isAtEnd()));

// Trying out a line leaves the game as it was. Otherwise an earlier move is taken back.
function mover() {
  const isExploring = !isAtEnd() && (isAnalysing() || isReviewed());
  return isExploring || isEnginesSide() ? "analyst" : "person";
}

/** Play text that the server has yet to check. */
const playTyped = (text) => change("move", () => mayMove() && { play: text, by: mover() });

export const playMove = (move) =>
  change("move", () => mayMove() && game.board.moves.includes(move) && { play: move, by: mover() });

/** Play moves for both sides, if the position on show is still `from`. */
export const playLine = (moves, from) =>
  change("move", () => game.board.position === from && { play: moves.join(" "), by: "analyst" });

/** Play one side's moves one by one, so that each can be watched, until something else happens. */
export async function playTurn([...moves]) {
  for (let expected = game, skipped = false; moves.length && expected === game; ) {
    const play = moves.splice(0, skipped || !pace() ? moves.length : 1).join(" ");
    expected = await change("move", () => expected === game && mayMove() && { play, by: mover() });
    skipped = await atRest();
  }
}

async function answer() {
  const asked = game;
  const moves = planned;
  const own = (search = moves.length
    ? { result: { moves }, abandon() {}, hurry() {} }
    : new Search("reply", { ...historyOf(game.node), engine: game.engine, swap2: game.swap2 }));
  try {
    const reply = await own.result;
    const skipped = await atRest();
    if (!skipped) await pause(MILLISECONDS_BETWEEN_MOVES * pace());
    await change("engine", () => {
      if (!reply || game !== asked) return null;
      if (reply.pick) return { pick: reply.pick };
      const count = (skipped && moves.length) || !pace() ? reply.moves.length : 1;
      planned = reply.moves.slice(count);
      return { play: reply.moves.slice(0, count).join(" "), by: "engine" };
    });
  } finally {
    if (search === own) {
      search = null;
      showTurn();
    }
  }
}

function showTurn() {
  showStatus(Boolean(search));
  byId("move-now").hidden = !search;
  byId("engine-move").hidden = Boolean(search) || !isEnginesSide();
  for (const button of byId("picks").children) {
    button.hidden = isEnginesSide() || !game.task?.picks.includes(button.value);
  }
}

function startAnswer() {
  answer();
  showTurn();
}

onGame((cause) => {
  search?.abandon();
  search = null;
  if (cause !== "engine") planned = [];
  if (isEnginesSide() && (isAtEnd() || cause === "person" || cause === "engine")) startAnswer();
  else showTurn();
});

takeMoves(mayMove, playMove);
byId("move-now").addEventListener("click", () => search?.hurry());
byId("engine-move").addEventListener("click", () => {
  planned = [];
  startAnswer();
});
byId("play-on").addEventListener("click", () => change("edit", () => ({ play_on: true })));
byId("picks").addEventListener("click", ({ target: { value } }) =>
  change("person", () => game.task?.picks.includes(value) && { pick: value }),
);
onSubmit(byId("typed-form"), async () => {
  const { value } = byId("typed");
  if (value.trim() && (await playTyped(value))) byId("typed").value = "";
});
