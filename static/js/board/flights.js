// Shows each pod's move. The board already holds the outcome: a copy flies over it while the pod itself is unseen.
import { all, byId } from "../dom.js";

const BEAT_MS = 550;
const STAGGER_MS = 70;
const LONGEST_MS = 3300;
const MOST_FLIGHTS = 60;
const EASING = "cubic-bezier(.45, 0, .2, 1)";
const layer = byId("flights");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let before = new Map();
let running = [];

const placeOf = (pod) => pod.closest("[data-node], [data-tray]").id;
const isWatched = () => !calm.matches && !document.hidden;

function remember() {
  for (const animation of running.splice(0)) animation.finish();
  const pods = isWatched() ? all("[data-pod]", byId("board")) : [];
  before = new Map(pods.map((pod) => [pod.id, { pod, place: placeOf(pod), box: pod.getBoundingClientRect() }]));
}

function fly({ detail: { beats } }) {
  if (!isWatched()) return;
  const moves = findMoves().slice(0, MOST_FLIGHTS);
  const beatOf = (pod, phase) => beats[pod.id.slice("pod-".length)]?.[phase];
  const lastBeat = Math.max(0, ...Object.values(beats).flatMap(Object.values));
  const beatMs = Math.min(BEAT_MS, LONGEST_MS / (lastBeat + 1));
  const queued = new Map();
  const startOf = (beat = 0) => {
    queued.set(beat, (queued.get(beat) ?? -1) + 1);
    return beat * beatMs + Math.min(queued.get(beat) * STAGGER_MS, beatMs / 2);
  };
  const tray = byId("pending").querySelector(".tray-pods").getBoundingClientRect();
  let trayLeft = tray.left;

  for (const { pod, from, to } of moves) {
    const [left, created, bound] = ["evict", "create", "bind"].map((phase) => beatOf(pod, phase));
    if (!to) {
      animate(pod, [[0, at(from)], ...leg(startOf(left), at(from), unseen(from))]);
    } else if (from) {
      animate(pod, [[0, at(from)], ...leg(startOf(left ?? bound), at(from), at(to))]);
    } else if (bound === undefined) {
      animate(pod, [[0, unseen(to)], ...leg(startOf(created), unseen(to), at(to))]);
    } else {
      // A new pod starts out Pending, so it appears in that tray and is bound from there.
      const seat = { left: trayLeft, top: tray.top };
      trayLeft = trayLeft + 2 * to.width < tray.right ? trayLeft + to.width + 6 : tray.left;
      const arrival = leg(startOf(created), unseen(seat), at(seat), beatMs / 2);
      animate(pod, [[0, unseen(seat)], ...arrival, ...leg(Math.max(startOf(bound), arrival[1][0]), at(seat), at(to))]);
    }
  }
}

function findMoves() {
  const moves = [];
  for (const pod of all("[data-pod]", byId("board"))) {
    const earlier = before.get(pod.id);
    if (earlier?.place !== placeOf(pod)) moves.push({ pod, from: earlier?.box, to: pod.getBoundingClientRect() });
    before.delete(pod.id);
  }
  return [...moves, ...[...before.values()].map(({ pod, box }) => ({ pod, from: box }))];
}

const at = ({ left, top }) => ({ translate: `${left}px ${top}px`, scale: 1, opacity: 1 });
const unseen = (box) => ({ ...at(box), scale: 0.5, opacity: 0 });
const leg = (start, from, to, length = BEAT_MS) => [[start, from], [start + length, to]];

/** `stops` are [milliseconds, keyframe] pairs. */
function animate(pod, stops) {
  const duration = stops.at(-1)[0];
  const copy = document.createElement("span");
  copy.className = pod.className;
  copy.append(...pod.cloneNode(true).childNodes);
  layer.append(copy);
  const flight = copy.animate(stops.map(([time, frame]) => ({ ...frame, offset: time / duration, easing: EASING })), {
    duration,
    fill: "both",
  });
  flight.onfinish = () => copy.remove();
  running.push(flight, pod.animate({ opacity: [0, 0] }, duration));
}

document.addEventListener("board:swapping", remember);
document.addEventListener("board:swapped", fly);
