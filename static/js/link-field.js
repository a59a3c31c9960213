// What follows a "#" reaches the server only when the form is sent. It should not stay in the history either.
const field = document.querySelector("[data-from-address]");

function takeLink() {
  if (!location.hash) return;
  field.value = location.href;
  history.replaceState(null, "", location.pathname);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("load", takeLink);
addEventListener("hashchange", takeLink);
