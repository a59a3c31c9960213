// The one way to the server. A URL that starts "~/" is under the stage's base, which moves when a visitor first saves.
import { byId, emit, on } from "../dom.js";
import { clearError } from "../toast.js";

const channel = byId("stage");

/** What the server last said about the stage: the data attributes of #stage-state. */
export const state = () => byId("stage-state").dataset;

export const urlOf = (path) => path.replace(/^~\//, state().base);

/** Changes queue up, so that they reach the server in the order they were made. */
export function post(action, values = {}) {
  clearError();
  return htmx.ajax("POST", `~/${action}`, { source: channel, swap: "none", values });
}

export const run = (command) => post("run", { command });

export function applyUpdate(text) {
  return htmx.swap({ text, sourceElement: channel, target: channel, swap: "none" });
}

on("click", "[data-command]", (button) => run(button.dataset.command));
on("click", "[data-post]", (button) => post(button.dataset.post, button.name ? { [button.name]: button.value } : {}));

// Resolved only when the request leaves the queue: the one before it may have moved the base.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.request.action = urlOf(ctx.request.action.replace(/^.*?\/~\//, "~/"));
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const next = tasks.find((task) => task.target?.id === "stage-state")?.fragment.firstElementChild.dataset;
  if (!next) return;
  const moved = next.base !== state().base;
  const ahead = moved ? 1 : next.version - state().version;
  if (ahead < 0) {
    // The stream overtook this answer: only what it says about its own command is still news.
    tasks.splice(0, tasks.length, ...tasks.filter((task) => task.target?.id === "outcome"));
    return;
  }
  ctx.update = { moved, isNew: ahead > 0, previous: { ...state() } };
  emit("stage:updating", { ...ctx.update, tasks });
});

// Not htmx:after:swap, which is lost when the update removes the element that asked for it.
htmx.registerExtension("stage", {
  htmx_after_swap(_source, { ctx }) {
    if (ctx.update?.moved) history.replaceState(null, "", state().base + location.search);
    if (ctx.update) emit("stage:updated", ctx.update);
  },
});
