// A double click on something that sends a request sends one.
const SENDERS = "button[hx-post], form button:not([type=button])";

function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest?.(SENDERS)) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("click", ignoreSecondClick, { capture: true });

// Nor does an impatient second press, which htmx would otherwise send after the first.
document.addEventListener("htmx:config:request", (event) => {
  if (event.target.matches?.("[hx-post].htmx-request:not([hx-trigger])")) event.preventDefault();
});
