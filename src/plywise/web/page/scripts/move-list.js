// The list of moves with its variations, and the buttons that go through it.

import { byId, html } from "./dom.js";
import { act, game, goTo, onGame } from "./game.js";
import { lineFrom } from "./move-tree.js";
import { GLYPHS, onReview, verdictOn } from "./review.js";

const list = byId("moves");
let drawn = null;

function moveButton(node) {
  const { grade } = verdictOn(node) ?? {};
  const label = [game.board.sides[node.side], node.move, GLYPHS[grade] && grade];
  const attributes = {
    class: `move by-${node.side} ${grade ?? ""}`,
    "data-node": node.index,
    "aria-label": label.filter(Boolean).join(" "),
    tabindex: -1,
  };
  return html("button", attributes, node.move, GLYPHS[grade]);
}

const remark = (node) => node.comment && html("span", { class: "remark" }, node.comment);
const rivalsOf = (node) => (node.parent.children[0] === node ? node.parent.children.slice(1) : []);

// Brackets and no nested elements, since variations can be thousands deep.
function variation(first) {
  const block = html("div", { class: "variation" });
  for (const pending = [first]; pending.length; ) {
    const item = pending.pop();
    if (typeof item === "string") {
      block.append(item);
    } else if (item) {
      block.append(moveButton(item), remark(item));
      const asides = rivalsOf(item).flatMap((rival) => ["(", rival, ")"]);
      pending.push(item.children[0], ...asides.reverse());
    }
  }
  return block;
}

/** The main line in rounds: the moves of the first player's turn, then those of the second's. */
function rounds() {
  const found = [];
  for (const node of lineFrom(game.nodes[0]).slice(1)) {
    if (!found.length || node.side < node.parent.side) found.push([[], []]);
    found.at(-1)[node.side].push(node);
  }
  return found;
}

function notes(nodes) {
  const parts = nodes.flatMap((node) => [remark(node), ...(node.parent ? rivalsOf(node) : []).map(variation)]);
  return parts.some(Boolean) && html("div", { class: "notes" }, parts);
}

function draw() {
  const rows = rounds().flatMap((turns, index) => [
    html(
      "div",
      { class: "round" },
      html("span", { class: "number" }, index + 1),
      turns.map((turn) => html("span", { class: "turn" }, turn.map(moveButton))),
    ),
    notes(turns.flat()),
  ]);
  const empty = !rows.length && html("p", { class: "quiet" }, "No moves yet.");
  list.replaceChildren(html("div", {}, notes([game.nodes[0]]), rows, empty));
}

function showCursor() {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = list.querySelector(`[data-node="${game.cursor}"]`);
  button?.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  list.scrollTop = button ? button.offsetTop - list.clientHeight / 2 : 0;
  const { parent, children, isMain } = game.node;
  for (const id of ["undo", "first", "back", "remove"]) byId(id).ariaDisabled = !parent;
  for (const id of ["redo", "last", "forward"]) byId(id).ariaDisabled = !children.length;
  byId("promote").hidden = isMain;
}

onGame((cause) => {
  const shape = game.nodes.map((node) => `${node.ply} ${node.move} ${node.comment}`).join();
  if (shape !== drawn || cause === "open") draw();
  drawn = shape;
  showCursor();
});
onReview(() => {
  draw();
  showCursor();
});

list.addEventListener("click", ({ target }) => {
  const node = game.nodes[target.dataset.node];
  if (node) goTo(() => node);
});

function remove() {
  const { children, move } = game.node;
  if (!children.length || confirm(`Delete ${move} and the moves after it?`)) act("remove");
}

const actions = {
  first: () => goTo(() => game.nodes[0]),
  back: () => goTo((node) => node.parent),
  forward: () => goTo((node) => node.children[0], "step"),
  last: () => goTo((node) => lineFrom(node).at(-1)),
  undo: () => act("undo"),
  redo: () => act("redo"),
  promote: () => act("promote"),
  remove: () => game.node.parent && remove(),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
