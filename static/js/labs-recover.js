// The key follows a "#", so the server sees it only when the form is sent. It should not stay in the history either.
import { byId } from "./dom.js";

function takeKey() {
  if (!location.hash) return;
  byId("recover-link").value = location.href;
  history.replaceState(null, "", location.pathname);
}

takeKey();
addEventListener("hashchange", takeKey);
