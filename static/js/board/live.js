// Hears of other tabs' changes. A hidden tab gives its connection back, as a browser has only six for a host.
import { byId } from "../dom.js";
import { applyUpdate, pageId, state } from "./stage.js";

const RETRY_MS = 2000;
const notice = byId("offline");
let stream, retry, connectedTo;

function disconnect() {
  stream?.close();
  clearTimeout(retry);
}

function connect() {
  disconnect();
  connectedTo = "live" in state() ? state().base : null;
  if (!connectedTo || document.hidden) return;
  stream = new EventSource(`${connectedTo}stream?version=${state().version}&page=${pageId}`);
  stream.onopen = () => notice.replaceChildren();
  stream.onmessage = ({ data }) => applyUpdate(data);
  stream.onerror = lose;
  stream.addEventListener("gone", () => {
    disconnect();
    notice.textContent = notice.dataset.gone;
  });
}

// An EventSource gives up after an error status, such as a proxy sends while the server restarts.
function lose() {
  disconnect();
  if (!notice.textContent) notice.textContent = notice.dataset.lost;
  retry = setTimeout(connect, RETRY_MS * (1 + Math.random()));
}

document.addEventListener("stage:updated", () => "live" in state() && state().base !== connectedTo && connect());
document.addEventListener("visibilitychange", connect);
addEventListener("offline", () => connectedTo && lose());
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
connect();
