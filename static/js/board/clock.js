// Draws the clock and the countdowns. Nothing runs on the server, so the owner's tab tells it when something is due.
import { all, byId, on } from "../dom.js";
import { post, postAndReport, state } from "./stage.js";

const REDRAW_MS = 200;
const RETRY_MS = 3000;
let readAt = performance.now();
let isTicking = false;

const deadline = () => (state().deadline === "" ? Infinity : Number(state().deadline));

function now() {
  return Math.min(Number(state().now) + (state().rate * (performance.now() - readAt)) / 1000, deadline());
}

function show(element, seconds, digits) {
  const hours = seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : "";
  const text = `${hours}${String(Math.floor(seconds / 60) % 60).padStart(hours ? 2 : digits, "0")}:${String(seconds % 60).padStart(2, "0")}`;
  if (element.textContent !== text) element.textContent = text;
}

function draw() {
  const time = Number(document.querySelector("#replay-frame [data-time]")?.dataset.time ?? now());
  for (const face of all("[data-clock]")) show(face, Math.floor(time), 2);
  for (const countdown of all("[data-due]")) show(countdown, Math.max(Math.ceil(countdown.dataset.due - time), 0), 1);
}

async function tickIfDue() {
  const isDue = state().role === "owner" && state().rate > 0 && now() >= deadline();
  if (!isDue || isTicking || byId("replay")?.hidden === false || byId("offline").textContent) return;
  isTicking = true;
  const { ok } = await post("tick");
  setTimeout(() => (isTicking = false), ok ? 0 : RETRY_MS);
}

on("click", "[data-speed]", ({ dataset: { speed } }) => postAndReport("clock", { action: "speed", speed }));

document.addEventListener("stage:updated", () => (readAt = performance.now()));
document.addEventListener("board:swapped", draw);
setInterval(() => {
  draw();
  tickIfDue();
}, REDRAW_MS);
draw();
