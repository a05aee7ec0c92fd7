// The address bar and the history entry hold all that a reload needs.

import { boardAt, query } from "./api.js";
import { game, onGame, openNew, openSaved, placeOf, setupOf } from "./game.js";

export const STUDY = { people: [0, 1], study: true, play_on: true };

let isRestoring = false;

/** What this history entry keeps besides its address. */
export const recalled = () => history.state ?? {};

export const remember = (values) => history.replaceState({ ...recalled(), ...values }, "");

export const linkTo = (place) => `${location.origin}/?${query(place)}`;

/** Open the game that the address names. False if it names none. */
export async function followAddress() {
  const named = new URLSearchParams(location.search);
  isRestoring = true;
  try {
    if (named.has("saved")) {
      await openSaved(named.get("saved"));
    } else if (named.has("game")) {
      const place = Object.fromEntries(["game", "position", "moves"].map((key) => [key, named.get(key)]));
      // Only the position is taken, so following a link saves nothing.
      await openNew({ ...placeOf({ board: await boardAt(place) }), ...(recalled().setup ?? STUDY) });
    }
  } finally {
    isRestoring = false;
  }
  return named.has("saved") || named.has("game");
}

onGame((cause) => {
  const address = linkTo(game.id ? { saved: game.id } : placeOf(game));
  const setup = game.id ? undefined : setupOf(game);
  if (cause === "open" && !isRestoring && location.search) {
    history.pushState({ setup }, "", address);
  } else if (address !== location.href || setup) {
    history.replaceState({ ...recalled(), setup }, "", address);
  }
});
