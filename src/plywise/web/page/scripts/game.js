// The game on show, as the server last described it, and the only ways to change it.

import { ask } from "./api.js";
import { linked, pathTo } from "./move-tree.js";

/** The API's GameState, with linked `nodes` and the `node` on show. It is replaced, never changed. */
export let game = null;

const listeners = [];
let queue = Promise.resolve();

/** `listener` is given the cause: "open", "step", "jump", "edit", or who moved. */
export const onGame = (listener) => listeners.push(listener);

function adopt(state, cause) {
  const nodes = linked(state.nodes);
  game = { ...state, nodes, node: nodes[state.cursor] };
  for (const listener of listeners) listener(cause);
  return game;
}

// One request at a time, so that each quick key press acts on the result of the one before.
function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

export const openSaved = (id) =>
  inTurn(async () => adopt(await ask("GET", `games/${encodeURIComponent(id)}`), "open"));

export const openNew = (newGame) =>
  inTurn(async () => adopt(await ask("POST", "games", newGame), "open"));

export const setupOf = ({ people, engine, study, play_on, swap2 }) =>
  ({ people, engine, study, play_on, swap2 });

/** The side whose turn it is. In Swap2, that need not be the next stone's colour. */
export const actor = () => game.task?.side ?? game.board.turn;

export const placeOf = ({ board }) => ({ game: board.game, position: board.position });

/** The game from its start to `node`. */
export const historyOf = (node) => ({
  game: game.board.game,
  position: game.start,
  moves: pathTo(node).join(" "),
});

function request(wanted) {
  // Another tab or the terminal may have left the saved game at another move.
  if (game.id) return ask("PATCH", `games/${game.id}`, { at: pathTo(game.node), ...wanted });
  const setup = setupOf({ ...game, ...wanted });
  return ask("POST", "games", { ...placeOf(game), ...setup, moves: wanted.play ?? "" });
}

/** `describe` is called when its turn comes, and returns the API's Change or nothing. */
export function change(cause, describe) {
  return inTurn(async () => {
    const wanted = game && describe();
    if (!wanted) return null;
    try {
      return adopt(await request(wanted), wanted.by ?? cause);
    } catch (error) {
      if (error.status === 409) adopt(await ask("GET", `games/${game.id}`), "jump");
      throw error;
    }
  });
}

/** `choose` is given the node on show. */
export const goTo = (choose, cause = "jump") =>
  change(cause, () => {
    const node = choose(game.node);
    return node && node !== game.node && { at: pathTo(node) };
  });

export const act = (action) => change("jump", () => game.id && { action });
