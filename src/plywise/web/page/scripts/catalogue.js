// The games that the server offers: their titles, and the fields that choose their options.

import { ask } from "./api.js";
import { html, option } from "./dom.js";
import { capital } from "./words.js";

export const { games: offers, limits } = await ask("GET", "catalogue");

const familyOf = (game) => game.split(":")[0];
const optionsOf = (game) =>
  new Map(game.split(":")[1]?.split(",").map((pair) => pair.split("=")));
const usualWords = new Set(offers.flatMap((offer) => offer.options.map((each) => each.choices[0])));

/** Such as "Kalah 6×4" or "Gomoku 15×15, renju". */
export function titleOf(game) {
  const file = game.match(/([^/\\]*)\.py$/i);
  if (file) return capital(file[1].replaceAll("_", " "));
  const options = optionsOf(game);
  const sizes = [...options.values(), options.get("size")].filter(Number);
  const words = [...options].filter(([, value]) => !Number(value) && !usualWords.has(value));
  const name = `${capital(familyOf(game))} ${sizes.join("×")}`.trim();
  return [name, ...words.map((pair) => pair.join(" ").replace("rule ", ""))].join(", ");
}

export const offerFor = (game) =>
  offers.find((offer) => offer.game === game) ??
  offers.find((offer) => familyOf(offer.game) === familyOf(game)) ??
  offers[0];

export const offerNamed = (name) => offers.find((offer) => offer.name === name);

export const offerOptions = () => offers.map((offer) => option(offer.name, titleOf(offer.name)));

export function showOptions(fields, game) {
  const chosen = optionsOf(game);
  const field = ({ name, choices }) => {
    const select = html("select", { name }, choices.map((choice) => option(choice)));
    select.value = chosen.get(name);
    return html("label", {}, `${capital(name)} `, select);
  };
  fields.dataset.game = game;
  fields.replaceChildren(...offerFor(game).options.map(field));
}

/** The game that the fields of `showOptions` now describe. */
export function gameIn(fields) {
  const pairs = [...fields.querySelectorAll("select")].map(({ name, value }) => `${name}=${value}`);
  return pairs.length ? `${familyOf(fields.dataset.game)}:${pairs}` : fields.dataset.game;
}
