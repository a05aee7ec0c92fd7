// The sentence under the board: what was played, and what happens next.

import { titleOf } from "./catalogue.js";
import { byId, html } from "./dom.js";
import { game } from "./game.js";
import { capital } from "./words.js";

function prompt(isThinking) {
  const side = capital(game.board.sides[game.board.turn]);
  if (isThinking) return `${side} is thinking…`;
  return String(game.people) === String(game.board.turn) ? "Your move." : `${side} to move.`;
}

export function showStatus(isThinking) {
  const { board, last, finished } = game;
  const next = [board.ending, !finished && prompt(isThinking)].filter(Boolean).join(" ");
  byId("status").replaceChildren(
    html("span", { class: "quiet" }, last && `${last.text}. `),
    html("b", {}, next),
    html("span", { class: "fault" }, game.save_fault && ` ${game.save_fault}`),
  );
  byId("play-on").hidden = !finished || Boolean(board.outcome);
  byId("title").textContent = titleOf(board.game);
  document.title = `${titleOf(board.game)} · Plywise`;
}
