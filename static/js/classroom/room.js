// What the projector and its followers share: the question's marks on the board, and a change of scenario.
import { all, byId, emit } from "../dom.js";

export const PLACES = "#board :is([data-node], [data-tray])";
const TRAY_ANSWERS = { pending: "Pending", evicted: "Evicted" };
const showing = byId("room").dataset.showing;
let lastPhase;

export const answerOf = (place) => place.dataset.node ?? TRAY_ANSWERS[place.dataset.tray];
export const question = () => document.querySelector("[data-question].question");
export const tallyOf = (choice) => all(".tally").find((tally) => tally.dataset.choice === choice);

function draw() {
  const phase = question() && `${question().id} ${question().matches(".is-revealed")}`;
  if (phase && phase !== lastPhase) for (const scroller of [window, byId("board").parentElement]) scroller.scrollTo(0, 0);
  lastPhase = phase;
  const about = question()?.dataset.about;
  for (const pod of all("#board [data-pod]")) pod.classList.toggle("is-asked", pod.dataset.pod === about);
  for (const place of all(PLACES)) {
    const tally = tallyOf(answerOf(place));
    place.querySelector(":scope > .votes")?.remove();
    place.classList.toggle("is-answer", Boolean(tally?.matches(".actual, .tied")));
    if (!tally) continue;
    const badge = Object.assign(tally.querySelector("b").cloneNode(true), { className: "votes" });
    place.append(badge);
  }
  emit("room:drawn");
}

htmx.registerExtension("room", {
  htmx_after_swap() {
    if (byId("room").dataset.showing === showing) draw();
    else location.replace(location.pathname);
  },
});

draw();
