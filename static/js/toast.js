import { byId } from "./dom.js";

/** Show an error until it is dismissed: in the open dialog if that has a place for one, or else above the page. */
export function showError(text) {
  const inDialog = document.querySelector("dialog[open] [data-error]");
  if (inDialog) {
    inDialog.textContent = text;
    inDialog.scrollIntoView({ block: "nearest" });
    return;
  }
  byId("toast").showPopover();
  byId("toast-text").textContent = text;
}

export function clearError() {
  byId("toast").hidePopover();
}
