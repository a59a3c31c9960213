// Lets a stylesheet ask what an element holds, as Firefox 115 and Chromium 100 have no selector for that.
// `.side[data-has~="details"]` matches while something inside .side matches the selector named `details` below.

const children = (...names) => Object.fromEntries(names.map((name) => [name, `:scope > .${name}`]));
const chosen = (...values) => Object.fromEntries(values.map((value) => [value, `[value="${value}"]:checked`]));

const QUESTIONS = {
  ".inspector, .report, .report ul, .room, #labs-link, #draft > div": { content: "*" },
  ".notices, #contents": { trouble: ".bad" },

  ".dialog": children("wide", "sheet", "editor", "import", "share"),
  ".import": { done: "[data-done]" },
  ".choice": { checked: ":checked" },
  ".fields": chosen("Exists"),
  ".field-replicas, .field-run_seconds, .field-spike_minutes, .field-wave_minutes": { invalid: ":invalid" },
  ".form-workload": chosen("Pod", "DaemonSet", "Job", "StatefulSet"),
  ".form-scheduler": chosen("RequestedToCapacityRatio"),
  ".form-load": chosen("steady", "spike", "wave", "off"),
  ".ask": chosen("count", "choice"),
  ".maker-step": chosen("predict", "goal"),
  ".beat-question": chosen("where", "count", "choices"),

  ".trays": { several: ".waiting ~ .waiting" },
  ".tray-pods": { many: ":scope > :nth-child(5)" },
  ".dock": { entries: ".terminal-entry" },
  ".side": { details: ".inspector-head" },
  ".story": { replay: ".replay:not([hidden])", question: ".question:not(.is-revealed)", answer: ".question.is-revealed" },
  ".workbench": { sheet: ".dialog[open] > .sheet" },
  ".nodes-bar": { select: "select" },
  ".lab": { task: ".is-current", prediction: ".lab-answer button" },
  ".follower": { vote: ".question.is-open", offline: "#offline:not(:empty)" },
};
const ASKED = Object.keys(QUESTIONS).join();

/** Passes over the node cards, which can be tens of thousands of elements. */
function* asked(element) {
  if (element.matches(ASKED)) yield element;
  if (element.id === "nodes") return;
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) yield* asked(child);
}

function update() {
  for (const element of asked(document.body)) {
    const answers = Object.entries(QUESTIONS)
      .flatMap(([selector, questions]) => (element.matches(selector) ? Object.entries(questions) : []))
      .filter(([, inside]) => element.querySelector(inside))
      .map(([name]) => name)
      .join(" ");
    if (element.dataset.has !== answers) element.dataset.has = answers;
  }
}

// An observer runs before the browser draws, so no frame shows an old answer.
new MutationObserver(update).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "hidden", "open"] });
// Fields change with no mutation: by hand, by script, or when the browser restores a form.
for (const type of ["input", "change", "pageshow"]) addEventListener(type, update, true);
update();
