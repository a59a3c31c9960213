// A student's list of labs keeps up with the teacher. One who is only waiting goes straight to the presentation.
import { byId } from "../dom.js";

const RETRY_MS = 2000;
let stream, retry;

async function refresh() {
  await htmx.ajax("GET", location.pathname, { source: byId("class-labs"), select: "#class-labs", swap: "outerMorph" });
  if (byId("follow")?.matches("[data-go]")) location.assign(byId("follow").href);
}

function disconnect() {
  stream?.close();
  clearTimeout(retry);
}

function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource(`stream?version=${byId("class-labs").dataset.version}`);
  stream.onmessage = refresh;
  stream.addEventListener("gone", () => location.reload());
  stream.onerror = () => {
    disconnect();
    retry = setTimeout(connect, RETRY_MS * (1 + Math.random()));
  };
}

document.addEventListener("visibilitychange", connect);
addEventListener("pagehide", disconnect);
connect();
