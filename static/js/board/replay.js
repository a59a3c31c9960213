// Slow motion: the step shown, one phase at a time. It changes nothing, and any update ends it.
import { byId, on } from "../dom.js";
import { drawMarks } from "./marks.js";
import { post, refresh, state } from "./stage.js";

const [bar, caption] = [byId("replay"), byId("replay-frame")];
let wanted = 0;

const lastFrame = () => caption.querySelector("[data-frames]").dataset.frames - 1;

async function show(frame) {
  wanted = frame;
  await htmx.ajax("GET", `~/replay?frame=${frame}`, { source: caption, swap: "none" });
  bar.hidden = !caption.hasChildNodes();
  drawMarks();
}

/** A presenter's remote has only these two keys, so going past the end carries on into the next recorded step. */
async function move(by) {
  const isAtEnd = bar.hidden || wanted === lastFrame();
  if (by > 0 && isAtEnd && "canRedo" in state() && state().role !== "viewer") {
    await post("redo");
    return show(0);
  }
  if (bar.hidden) return state().step > 0 && show(0);
  return by > 0 && isAtEnd ? refresh() : show(Math.max(wanted + by, 0));
}

on("click", "#replay-start:not([aria-disabled=true])", () => show(0).then(() => byId("replay-next").focus()));
on("click", "[data-replay-by]", (button) => move(Number(button.dataset.replayBy)));
on("click", "#replay-stop", () => refresh().then(() => byId("replay-start").focus()));

document.addEventListener("keydown", (event) => {
  if (event.target.closest("dialog") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape" && !bar.hidden) refresh();
  const by = { PageDown: 1, PageUp: -1 }[event.key];
  const scrollsText = bar.hidden && event.target.closest(".side, .lab, [role=log]");
  if (!by || scrollsText || (state().step === "0" && !("canRedo" in state()))) return;
  event.preventDefault();
  move(by);
});

document.addEventListener("stage:updated", () => {
  bar.hidden = true;
  caption.replaceChildren();
});
