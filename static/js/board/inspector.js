// What this tab has selected. It lives in the address, so that a reload or a link keeps it.
import { byId, emit, on } from "../dom.js";
import { fromAddress, setInAddress } from "./stage.js";

const inspector = byId("inspector");
const selection = () => (fromAddress("pod") ? `Pod/${fromAddress("pod")}` : fromAddress("object"));
let opener;

function load() {
  const values = Object.fromEntries(["pod", "object", "node", "tab"].map((name) => [name, fromAddress(name)]));
  return htmx.ajax("GET", "~/inspector", { source: inspector, target: inspector, swap: "innerMorph", values });
}

/** `selector` is `Kind/namespace/name`, or empty for nothing. */
export function select(selector) {
  const pod = selector.match(/^Pod\/(.*)/)?.[1];
  setInAddress({ pod, object: pod ? "" : selector, node: "", tab: "" });
  emit("stage:selected", selector);
  return load();
}

async function choose(button, selector, event) {
  const isClosing = !selector || (selector === selection() && !inspector.contains(button) && event.detail < 2);
  if (!inspector.contains(button)) opener = button;
  await select(isClosing ? "" : selector);
  const isByKeyboard = event.detail === 0;
  if (isClosing) opener?.focus({ preventScroll: !isByKeyboard });
  else if (isByKeyboard) byId("inspector-title")?.focus();
  inspector.parentElement.scrollTop = 0;
}

on("click", "[data-select]", (button, event) => choose(button, button.dataset.select, event));
on("click", "[data-pod]", (pod, event) => choose(pod, `Pod/${pod.dataset.pod}`, event));

on("click", "#inspector [data-tab]", ({ dataset: { tab } }) => {
  setInAddress({ tab: tab === "why" ? "" : tab });
  load();
});

function askAbout(node) {
  setInAddress({ node, tab: "" });
  load();
}

on("click", "[data-why-node]", (button) => askAbout(button.dataset.whyNode));
on("click", ".node-note", (note) => fromAddress("pod") && askAbout(note.closest("[data-node]").dataset.node));

document.addEventListener("keydown", (event) => {
  const isTaken = event.target.closest("input, textarea") || document.querySelector("dialog[open], :popover-open");
  if (event.key === "Escape" && selection() && !isTaken) choose(inspector, "", event);
});

document.addEventListener("stage:updated", () => selection() && load());
