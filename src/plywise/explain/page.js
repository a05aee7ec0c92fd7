"use strict";
const element = (id) => document.getElementById(id);
const { nodes, pieces, steps } = JSON.parse(element("data").textContent);
const last = steps.length - 1;
let current = 0;

// Each card with the steps at which it is reached and at which it has its value.
const cards = new Map();
const cardId = (step) => `${step.kind === "cut" ? "cut" : "node"}-${step.node}`;
steps.forEach((step, number) => {
  const id = cardId(step), group = element(id);
  if (!cards.has(id)) {
    cards.set(id, { group, reached: number, best: group?.classList.contains("best") });
    group?.addEventListener("click", () => show(cards.get(id).reached));
  }
  cards.get(id).done = number;
});

const path = (node) => (node.parent === null ? [] : [...path(nodes[node.parent]), node.name]);

// What the board has that its parent's lacks is the last move's doing.
function showBoard(node) {
  const before = new Set(nodes[node.parent ?? 0].board);
  const marked = (piece) => pieces[piece].replace(/^<(circle|text) /, '<$1 class="new" ');
  const parts = node.board.map((piece) => (before.has(piece) ? pieces[piece] : marked(piece)));
  element("board").innerHTML = parts.join("");
}

function showShapes(node) {
  const table = element("shapes");
  table.caption.textContent = `Shapes here, worth ${node.score}`;
  table.tBodies[0].replaceChildren();
  for (const texts of node.shapes) {
    const row = table.tBodies[0].insertRow();
    for (const text of texts) row.insertCell().textContent = text;
  }
}

function show(wanted) {
  current = Math.max(0, Math.min(last, wanted));
  const step = steps[current], node = nodes[step.node], card = cards.get(cardId(step));
  for (const { group, reached, done, best } of cards.values()) {
    group?.classList.toggle("waiting", current < reached);
    group?.classList.toggle("open", reached <= current && current < done);
    group?.classList.toggle("current", group === card.group);
    // The best line is known only at the end.
    group?.classList.toggle("best", best && current === last);
  }
  card.group?.querySelector(".card").scrollIntoView({ block: "nearest", inline: "nearest" });
  element("story").textContent = step.text;
  element("story").className = step.kind;
  showBoard(node);
  element("path").textContent = path(node).join(", ") || "no moves yet";
  element("window").textContent = node.window;
  element("value").textContent = step.kind === "enter" ? "not known yet" : node.value;
  showShapes(node);
  element("slider").value = current;
  element("count").textContent = `${current + 1} of ${steps.length}`;
  for (const [id, target] of Object.entries(targets)) {
    element(id).disabled = Math.max(0, Math.min(last, target())) === current;
  }
}

const targets = {
  first: () => 0,
  back: () => current - 1,
  next: () => current + 1,
  over: () => Math.max(current + 1, cards.get(cardId(steps[current])).done),
  last: () => last,
};
const backOver = () => Math.min(current - 1, cards.get(cardId(steps[current])).reached);
const keys = {
  Home: targets.first,
  ArrowLeft: targets.back,
  ArrowRight: targets.next,
  ArrowDown: targets.over,
  ArrowUp: backOver,
  End: targets.last,
};

for (const [id, target] of Object.entries(targets)) {
  element(id).addEventListener("click", () => show(target()));
}
document.addEventListener("keydown", (event) => {
  if (event.key in keys && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    show(keys[event.key]());
  }
});
element("slider").max = last;
element("slider").addEventListener("input", (event) => show(Number(event.target.value)));

// page.html#12 opens at step 12.
const showLinkedStep = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
window.addEventListener("hashchange", showLinkedStep);
showLinkedStep();
