// The report of "Will it survive?" holds for one step. Once the board has left that step, it fades and is asked for again.
import { state } from "./stage.js";

function follow() {
  const report = document.querySelector("dialog[open] #survival");
  const madeFor = report?.querySelector("[data-of]")?.dataset.of;
  if (!madeFor) return;
  const isStale = madeFor !== `${state().version} ${state().step}`;
  report.classList.toggle("is-stale", isStale);
  for (const button of report.querySelectorAll("button")) button.disabled = isStale;
  if (isStale) htmx.trigger(report, "stage-changed");
}

document.addEventListener("stage:updated", follow);
document.addEventListener("htmx:after:settle", ({ target }) => target.id === "survival" && follow());
