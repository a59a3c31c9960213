// <button data-copy="ID" data-copied="Copied"> copies the value or the text of that element.
import { byId, on } from "./dom.js";

const CONFIRM_MS = 1500;

on("click", "[data-copy]", (button) => {
  const source = byId(button.dataset.copy);
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  // navigator.clipboard does not exist over plain HTTP, which is what a classroom network uses.
  if (!document.execCommand("copy")) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), CONFIRM_MS);
});
