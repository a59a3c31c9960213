// The transcript. The server appends entries to it; this keeps it short, free of repeats and scrolled to the end.
import { all, byId, emit } from "./dom.js";
import { remember } from "./terminal-history.js";

const KEPT_ENTRIES = 200;
const MARGINS_PX = 16;
const screen = byId("terminal-screen");
const transcript = byId("transcript");
const seen = new Set();
let redrawnAt = 0; // the version at which a room's terminal was last sent whole

export const clearScreen = () => transcript.replaceChildren();

function scrollToEnd() {
  screen.scrollTop = screen.scrollHeight;
}

/** The terminal grows for a long answer to whoever is typing in it, and gives the room back with the next short one. */
function makeRoom() {
  const body = byId("dock-body");
  const isTyping = body.contains(document.activeElement);
  const needed = (transcript.lastElementChild?.offsetHeight ?? 0) + (byId("command")?.parentElement.offsetHeight ?? 0);
  body.style.setProperty("--answer", `${isTyping ? needed + MARGINS_PX : 0}px`);
}

function takeIn(entry) {
  const key = entry.dataset.entry;
  // The answer to a request and the live stream can both bring the same entry.
  if (seen.has(key) || Number(key?.split("/").pop()) <= redrawnAt) return entry.remove();
  if (key) seen.add(key);
  if ("joins" in entry.dataset) return replaceEarlierTick(entry);
  const command = all("[data-typed]", entry).map((part) => part.textContent).join("\n");
  if (key || !redrawnAt) remember(command);
  if (command.trim() === "clear") clearThrough(entry);
}

/** A playing clock keeps to one line, which Up does not recall again and again. */
function replaceEarlierTick(entry) {
  const earlier = entry.previousElementSibling;
  if (earlier?.dataset.first === entry.dataset.first) earlier.remove();
}

function clearThrough(element) {
  while (element.previousSibling) element.previousSibling.remove();
  element.remove();
}

function startAgain(mark) {
  redrawnAt = Number(mark.dataset.redrawn);
  clearThrough(mark);
}

function askForEditor(request) {
  const { text, file = null, live, line, note = null } = request.dataset;
  request.remove();
  emit("clustersim:edit", { text, file, live: live !== undefined, line: Number(line) || null, note });
}

function receive(nodes) {
  for (const element of nodes.filter((node) => node instanceof Element)) {
    if (element.matches("[data-edit]")) askForEditor(element);
    else if (element.matches("[data-redrawn]")) startAgain(element);
    else takeIn(element);
  }
  while (transcript.childElementCount > KEPT_ENTRIES) transcript.firstChild.remove();
  makeRoom();
  scrollToEnd();
}

receive([...transcript.children]);
new MutationObserver((changes) => receive(changes.flatMap((change) => [...change.addedNodes]))).observe(transcript, {
  childList: true,
});
byId("board")?.addEventListener("click", () => byId("dock-body").style.removeProperty("--answer"));
new ResizeObserver(scrollToEnd).observe(screen);
