// Most cards of an update are as they were. Emptying those, and keeping the morph off them, saves most of its work.
import { all, byId } from "../dom.js";

const isShown = (card) => card.dataset?.digest !== undefined && byId(card.id)?.dataset.digest === card.dataset.digest;
// So are most parts of a changed card. These hold no fields, whose values a comparison would miss.
const isSamePart = (shown, next) => next.matches?.(".pod, .pods, .tags, .node > header") && shown.isEqualNode(next);

document.addEventListener("board:swapping", ({ detail: fragment }) => {
  for (const card of all("[data-node]", fragment)) if (isShown(card)) card.replaceChildren();
});

htmx.registerExtension("unchanged", {
  htmx_before_morph_node: (_element, { oldNode, newNode }) => !isShown(newNode) && !isSamePart(oldNode, newNode),
});
