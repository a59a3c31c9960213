// The command line's keys.
import { run } from "./board/stage.js";
import { byId, on } from "./dom.js";
import { isRecalled, recall, remember, startAfresh } from "./terminal-history.js";
import { clearScreen } from "./terminal-screen.js";

const IME_KEY_CODE = 229; // Safari ends the composition before it sends the Enter that confirmed it
const MOST_ROWS = 6;
// Only the server's parser can tell whether a command is whole; this spares most commands the question.
const MAY_BE_UNFINISHED = /['"`(]|<<|\$\{|\bfor\s|[\\|&]\s*$/;
const LONGEST_TYPED = 20_000;

const field = byId("command");
const status = byId("terminal-status");
let tabLeaves = false;
let lastSent = null;

function show(text, caret = text.length) {
  field.value = text;
  field.setSelectionRange(caret, caret);
  fit();
}

function fit() {
  field.rows = 1;
  field.rows = Math.min(Math.round(field.scrollHeight / field.clientHeight) || 1, MOST_ROWS);
  if (field.selectionEnd === field.value.length) field.scrollTop = field.scrollHeight;
}

function reset() {
  status.replaceChildren();
  startAfresh();
  show("");
}

/** The data attributes of the server's answer, which also appears above the field. */
async function ask(route, text) {
  status.replaceChildren();
  await htmx.ajax("POST", `~/${route}`, { source: status, target: status, swap: "innerHTML", values: { text } });
  return status.firstElementChild?.dataset ?? {};
}

async function enter() {
  const text = field.value;
  if (!text.trim()) return reset();
  if (text.length > LONGEST_TYPED || !MAY_BE_UNFINISHED.test(text)) {
    reset();
    return send(text);
  }
  // Typing goes on while the server thinks, and belongs to the next line either way.
  show(`${text}\n`);
  if ("unfinished" in (await ask("unfinished", text))) return;
  if (!field.value.startsWith(`${text}\n`)) return;
  startAfresh();
  show(field.value.slice(text.length + 1));
  send(text);
}

function send(text) {
  lastSent = text;
  remember(text);
  run(text);
}

async function complete() {
  const { value, selectionStart } = field;
  const before = value.slice(0, selectionStart);
  const { word = "", replacement = "", count } = await ask("complete", before.slice(-LONGEST_TYPED));
  if (field.value !== value) return;
  tabLeaves = !Number(count);
  const completed = before.slice(0, before.length - word.length) + replacement;
  show(completed + value.slice(selectionStart), completed.length);
}

/** In a command of several lines the arrows move the caret, until it reaches the edge. */
function recalls(direction) {
  const beyond = direction > 0 ? field.value.slice(0, field.selectionStart) : field.value.slice(field.selectionEnd);
  const isUntouched = isRecalled(field.value) && field.selectionStart === field.value.length;
  return isUntouched || !beyond.includes("\n");
}

function actionFor({ key, ctrlKey, shiftKey, altKey, metaKey }) {
  if (shiftKey || altKey || metaKey) return null;
  if (key === "Enter") return enter;
  if (ctrlKey && key === "l") return clearScreen;
  if (ctrlKey) return key === "c" && field.selectionStart === field.selectionEnd ? reset : null;
  if (key === "Tab") return field.value.trim() && !tabLeaves ? complete : null;
  const direction = { ArrowUp: 1, ArrowDown: -1 }[key];
  return direction && recalls(direction) ? () => show(recall(direction, field.value)) : null;
}

on("keydown", "#command", (_, event) => {
  if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
  const action = actionFor(event);
  tabLeaves = event.key === "Escape";
  if (tabLeaves) status.replaceChildren();
  if (!action) return;
  event.preventDefault();
  action();
});

on("input", "#command", () => {
  if (!status.querySelector("[data-unfinished]")) status.replaceChildren();
  fit();
});

on("click", "#terminal", (_, event) => {
  const isPlainClick = getSelection().isCollapsed && !event.target.closest("button, summary");
  if (isPlainClick && event.pointerType !== "touch") field?.focus();
});

// A command that the server refused, or never got, comes back to the field.
function giveBack({ detail: { ctx } }) {
  const failed = !ctx?.response || ctx.response.status >= 400;
  if (failed && lastSent && ctx?.request.body?.get?.("command") === lastSent && !field.value) show(lastSent);
}
document.addEventListener("htmx:after:request", giveBack);
document.addEventListener("htmx:error", giveBack);
