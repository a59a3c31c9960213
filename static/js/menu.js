// A .menu is a native popover. This places it by its button and adds the arrow keys.
import { all, on } from "./dom.js";

const GAP = 6;

function place(menu) {
  const button = document.querySelector(`[popovertarget="${menu.id}"]`).getBoundingClientRect();
  const left = Math.min(button.left, innerWidth - menu.offsetWidth - GAP);
  const top = Math.min(button.bottom + GAP, innerHeight - menu.offsetHeight - GAP);
  menu.style.inset = `${Math.max(GAP, top)}px auto auto ${Math.max(GAP, left)}px`;
}

document.addEventListener(
  "beforetoggle",
  ({ target, newState }) => target.matches(".menu") && newState === "open" && requestAnimationFrame(() => place(target)),
  true,
);

on("click", ".menu :is(button, a)", (item) => item.closest(".menu").hidePopover());

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu:popover-open");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!menu || !step) return;
  event.preventDefault();
  const items = all("button:enabled, a", menu);
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
});
