// Most cards of an update are as they were. Emptying those, and keeping the morph off them, saves most of its work.
import { all, byId } from "../dom.js";

const isShown = (card) => card.dataset?.digest !== undefined && byId(card.id)?.dataset.digest === card.dataset.digest;

document.addEventListener("board:swapping", ({ detail: fragment }) => {
  for (const card of all("[data-node]", fragment)) if (isShown(card)) card.replaceChildren();
});

htmx.registerExtension("unchanged", {
  htmx_before_morph_node: (_element, { newNode }) => !isShown(newNode),
});
