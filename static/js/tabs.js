// ARIA tabs: each [role=tab] shows the panel that its aria-controls names.
import { all, byId, on } from "./dom.js";

const siblings = (tab) => all("[role=tab]", tab.closest("[role=tablist]"));

export function showTab(chosen) {
  for (const tab of siblings(chosen)) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = true;
  }
  byId(chosen.getAttribute("aria-controls")).hidden = false;
}

on("click", "[role=tab]", showTab);

on("keydown", "[role=tab]", (tab, event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  const tabs = siblings(tab);
  const next = tabs.at((tabs.indexOf(tab) + step) % tabs.length);
  next.focus();
  next.click();
});
