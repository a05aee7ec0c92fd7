// The dialog of saved games: open, delete and import.

import { Refusal, ask, query, send } from "./api.js";
import { limits, offerOptions, titleOf } from "./catalogue.js";
import { byId, html, icon, option } from "./dom.js";
import { game, openNew, openSaved, setupOf } from "./game.js";
import { reportIn } from "./notices.js";
import { capital, counted } from "./words.js";

const GAMES_SHOWN = 100;
const FAULTS_SHOWN = 5;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const dialog = byId("library-dialog");
let entries = [];

async function open(id) {
  await openSaved(id);
  dialog.close();
}

async function remove(id) {
  if (!confirm(`Delete game ${id}?`)) return;
  await send("DELETE", `games/${id}`);
  if (id === game.id) await openNew({ game: game.board.game, ...setupOf(game) });
  await refresh();
}

function row({ id, updated, game: name, players, plies, result }) {
  const attempt = (action) => () => reportIn(byId("saved-fault"), () => action(id));
  const details = [
    html("b", {}, `${id}. ${titleOf(name)}`),
    html("span", {}, capital(result ?? `${counted(plies, "move")} so far`)),
    html("small", {}, players.join(" – ")),
    html("small", {}, dates.format(updated * 1000)),
  ];
  const bin = { class: "icon", "aria-label": `Delete game ${id}`, onclick: attempt(remove) };
  return html(
    "li",
    {},
    html("button", { class: "entry", onclick: attempt(open) }, details),
    html("button", bin, icon("bin")),
  );
}

function show() {
  const words = byId("filter").value.toLowerCase().split(" ");
  const fits = ({ id, game: name, players, result }) => {
    const text = [id, titleOf(name), players, result].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const found = entries.filter(fits);
  const more = found.length > GAMES_SHOWN ? `The latest ${GAMES_SHOWN} of ${found.length}.` : "";
  byId("saved").replaceChildren(...found.slice(0, GAMES_SHOWN).map(row));
  byId("saved-note").textContent = found.length ? more : "No games. Each is saved from its first move.";
}

async function refresh() {
  entries = await ask("GET", "games");
  show();
}

async function importOne(file) {
  const route = `import?${query({ name: file.name, game: byId("import-game").value })}`;
  if (file.size > limits.upload) {
    return { ids: [], faults: [`${file.name} is larger than the limit of ${limits.upload >> 10}K`] };
  }
  try {
    return await ask("POST", route, file);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ids: [], faults: [error.message] };
  }
}

async function importAll(files) {
  byId("import-result").textContent = "Importing…";
  const answers = [];
  for (const file of files) answers.push(await importOne(file));
  const [ids, faults] = ["ids", "faults"].map((key) => answers.flatMap((answer) => answer[key]));
  const more = faults.length > FAULTS_SHOWN ? [`and ${faults.length - FAULTS_SHOWN} more`] : [];
  byId("import-result").replaceChildren(
    `Imported ${counted(ids.length, "game")}.`,
    ...[...faults.slice(0, FAULTS_SHOWN), ...more].map((fault) => html("span", { class: "fault" }, fault)),
  );
  await (ids.length === 1 && !faults.length ? open(ids[0]) : refresh());
}

byId("import-game").append(option("", "As the record says"), ...offerOptions());
byId("filter").addEventListener("input", show);
byId("import-files").addEventListener("change", ({ target }) => {
  importAll([...target.files]);
  target.value = "";
});
byId("import-pasted").addEventListener("click", () =>
  importAll([new File([byId("import-text").value], "text")]),
);
byId("open-library").addEventListener("click", () => {
  byId("import-result").textContent = "";
  dialog.showModal();
  reportIn(byId("saved-fault"), refresh);
});
