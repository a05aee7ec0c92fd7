// The page of `explain` for the position on show, in a frame that can reach nothing.

import { byId, html, onSubmit } from "./dom.js";
import { game, placeOf } from "./game.js";
import { reportIn } from "./notices.js";
import { Search } from "./search.js";

const dialog = byId("tree-dialog");
let search = null;

function showPage(page) {
  const frame = html("iframe", { src: "tree.html", title: "Search tree", sandbox: "allow-scripts" });
  const fill = () => {
    frame.contentWindow.postMessage(page, "*");
    if (document.activeElement.matches(".close")) frame.focus();
  };
  frame.addEventListener("load", fill, { once: true });
  byId("tree").replaceChildren(frame);
}

function grow() {
  if (!byId("tree-form").reportValidity()) return;
  const message = html("p", { role: "status" }, "Searching…");
  const note = ({ stage }) => {
    message.textContent = stage === "compiling" ? "Compiling the classic engine, just this once…" : "Searching…";
  };
  const settings = { depth: byId("tree-depth").valueAsNumber, algorithm: byId("tree-algorithm").value };
  byId("tree").replaceChildren(message);
  search?.abandon();
  search = new Search("explain", { ...placeOf(game), ...settings }, note);
  reportIn(message, async () => {
    const last = await search.result;
    if (last) showPage(last.html);
  });
}

byId("open-tree").addEventListener("click", () => {
  dialog.showModal();
  grow();
});
byId("tree-form").addEventListener("change", grow);
onSubmit(byId("tree-form"), () => {});
dialog.addEventListener("close", () => search?.abandon());
addEventListener("message", ({ source }) => {
  if (source && source === byId("tree").firstChild?.contentWindow) dialog.close();
});
