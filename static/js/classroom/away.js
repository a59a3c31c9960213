// A student at a board of their own is told when the teacher asks a question, and can come back after voting.
import { byId } from "../dom.js";
import { listen } from "./news.js";

const call = byId("call");
const show = (news) => (call.hidden = news !== "asking");

sessionStorage.setItem(`clustersim-away:${call.dataset.classroom}`, location.pathname);
listen(() => call.dataset.news, show, show);
