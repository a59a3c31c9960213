// Groups the node cards by a label. It is done here so that every tab can be sent the same update.
import { all, byId, on } from "../dom.js";
import { fromAddress, refresh, setInAddress } from "./stage.js";

const WIDEST_GROUP = 4;

function arrange(root) {
  const [grid, select] = [root.querySelector("#nodes"), root.querySelector("#group-by")];
  const option = [...(select?.options ?? [])].find(({ value }) => value && value === fromAddress("group"));
  grid.classList.toggle("grouped", Boolean(option));
  if (!option) return;
  const groups = new Map();
  for (const card of all("[data-node]", grid)) {
    const value = JSON.parse(card.dataset.labels)[option.value];
    const title = value === undefined ? select.dataset.unlabelled : `${option.text} = ${value || '""'}`;
    groups.set(title, [...(groups.get(title) ?? []), card]);
  }
  const isLast = (title) => title === select.dataset.unlabelled;
  const titles = [...groups.keys()].sort((a, b) => isLast(a) - isLast(b) || a.localeCompare(b, "en", { numeric: true }));
  grid.replaceChildren(...titles.map((title) => group(title, groups.get(title))));
}

function group(title, cards) {
  const [section, heading] = [document.createElement("section"), document.createElement("h3")];
  section.className = `group of-${Math.min(cards.length, WIDEST_GROUP)}`;
  heading.textContent = title;
  section.append(heading, ...cards);
  return section;
}

function showChoice() {
  const select = byId("group-by");
  if (!select) return;
  select.value = fromAddress("group");
  select.selectedIndex = Math.max(select.selectedIndex, 0);
}

on("change", "#group-by", (select) => {
  setInAddress({ group: select.value });
  refresh();
});

document.addEventListener("board:swapping", ({ detail: fragment }) => arrange(fragment));
document.addEventListener("board:swapped", showChoice);
arrange(document);
showChoice();
