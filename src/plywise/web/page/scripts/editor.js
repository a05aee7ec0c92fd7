// The position editor. Its draft need not be a position; the server judges that when it is used.

import { STUDY, recalled, remember } from "./address.js";
import { setAnalysing, stopAnalysis } from "./analysis.js";
import { boardAt } from "./api.js";
import { createBoard } from "./boards/create.js";
import { gameIn, offerFor, offerNamed, offerOptions, showOptions } from "./catalogue.js";
import { addCountFields } from "./count-fields.js";
import { byId, chosenIn, offerChoices, onSubmit } from "./dom.js";
import { game, onGame, openNew, placeOf } from "./game.js";
import { notationOf } from "./notation.js";
import { reportIn } from "./notices.js";
import { isUpright, onPreferences, prefer } from "./preferences.js";
import { playFrom } from "./setup.js";
import { capital } from "./words.js";

const HINTS = {
  pits: "Type each count, then Space for the next. Enter analyses.",
  text: "Edit the position as text, below.",
  grid: "Click to place a piece, and again to take it away.",
};

// The API's Board, whose `view` and `turn` are edited in place.
let draft = null;
let picture = null;

export const isEditing = () => Boolean(draft);

const attempt = (action) => reportIn(byId("editor-fault"), action);
const typedBoard = () => boardAt({ game: draft.game, position: byId("editor-text").value.trim() });

function noteChange() {
  picture.show(draft, null, []);
  byId("editor-text").value = notationOf(draft);
  byId("editor-fault").textContent = "";
  remember({ draft });
}

function paint(column, row) {
  const { view } = draft;
  const brush = Number(chosenIn(byId("editor-brush")));
  view.owners[row][column] = view.owners[row][column] === brush ? null : brush;
  view.winning = view.forbidden = [];
  noteChange();
}

function edit(board) {
  draft = structuredClone(board);
  const isSowing = draft.view.kind === "pits";
  const sides = draft.sides.map((side, index) => [index, capital(side)]);
  byId("table").hidden = true;
  byId("editor").hidden = false;
  byId("editor").dataset.kind = draft.view.kind;
  picture = createBoard(byId("editor-board"), draft, { upright: isUpright(), onCell: paint });
  if (isSowing) addCountFields(byId("editor-board"), picture, draft, noteChange);
  offerChoices(byId("editor-turn"), sides, draft.turn);
  offerChoices(byId("editor-brush"), sides, chosenIn(byId("editor-brush")) ?? 0);
  byId("editor-brush").hidden = isSowing || draft.view.kind === "text";
  byId("editor-clear").hidden = draft.view.kind === "text";
  byId("editor-upright").hidden = !isSowing;
  byId("editor-hint").textContent = HINTS[draft.view.kind] ?? HINTS.grid;
  noteChange();
}

function editGame(board) {
  byId("editor-game").value = offerFor(board.game).name;
  showOptions(byId("editor-options"), board.game);
  edit(board);
}

const focusBoard = () =>
  (byId("editor-board").querySelector("input, [tabindex='0']") ?? byId("editor-text")).focus();

export function closeEditor() {
  draft = null;
  remember({ draft });
  byId("editor").hidden = true;
  byId("table").hidden = false;
}

function clear() {
  const { view } = draft;
  for (const row of view.rows ?? view.owners) row.fill(view.rows ? 0 : null);
  view.winning = view.forbidden = [];
  edit(draft);
  focusBoard();
}

async function analyse() {
  await openNew({ ...placeOf({ board: await typedBoard() }), ...STUDY });
  setAnalysing(true);
  scrollTo(0, 0);
}

const startOf = (name, show) => attempt(async () => show(await boardAt({ game: name })));

onGame((cause) => {
  if (cause === "open") (recalled().draft ? editGame : closeEditor)(recalled().draft);
});
onPreferences(() => draft && edit(draft));

byId("editor-game").append(...offerOptions());
onSubmit(byId("editor-form"), () => attempt(analyse));
const changes = {
  "editor-game": ({ target }) => startOf(offerNamed(target.value).game, editGame),
  "editor-options": () => startOf(gameIn(byId("editor-options")), edit),
  "editor-text": () => attempt(async () => { const board = await typedBoard(); if (draft) edit(board); }),
  "editor-turn": ({ target }) => {
    draft.turn = Number(target.value);
    noteChange();
  },
};
const clicks = {
  "open-editor": () => {
    stopAnalysis();
    editGame(draft ?? game.board);
    focusBoard();
  },
  "editor-play": () => attempt(async () => playFrom(await typedBoard())),
  "editor-cancel": closeEditor,
  "editor-clear": clear,
  "editor-start": () => startOf(draft.game, edit),
  "editor-upright": () => prefer("upright", isUpright() ? "" : "yes"),
};
for (const [id, action] of Object.entries(changes)) byId(id).addEventListener("change", action);
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
