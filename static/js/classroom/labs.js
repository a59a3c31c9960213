// A student's list of labs keeps up with the teacher. One who is only waiting goes straight to the presentation.
import { byId } from "../dom.js";
import { isRemoved, listen } from "./news.js";

async function refresh() {
  await htmx.ajax("GET", location.pathname, { source: byId("class-labs"), select: "#class-labs", swap: "outerMorph" });
  if (byId("follow")?.matches("[data-go]")) location.assign(byId("follow").href);
}

function hear(news) {
  const { version, token } = byId("class-labs").dataset;
  if (!news.split(" ").includes(`stamp-${version}`) || isRemoved(news, token)) refresh();
}

listen(() => "../news?roster", hear, () => location.reload());
