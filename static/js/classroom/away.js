// A student at a board of their own is told when the teacher asks a question, withdraws the lab, removes them or deletes the class.
import { byId } from "../dom.js";
import { isRemoved, listen } from "./news.js";

const [call, ribbon] = [byId("call"), byId("class-ribbon")];

function show(news) {
  call.hidden = !news.includes("asking");
  const standing = isRemoved(news, call.dataset.token) ? "removed" : news.includes("withdrawn") ? "withdrawn" : "assigned";
  for (const text of ribbon.querySelectorAll("[data-when]")) text.hidden = text.dataset.when !== standing;
}

function showGone() {
  call.hidden = true;
  ribbon.remove();
  byId("class-gone").replaceWith(byId("class-gone").content);
}

sessionStorage.setItem(`clustersim-away:${call.dataset.classroom}`, location.pathname);
listen(() => call.dataset.news, show, showGone);
