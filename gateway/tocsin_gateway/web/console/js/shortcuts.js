// Single-key shortcuts. They rest while the analyst types, and can be turned off.

import { h } from "./dom.js";
import { check, dialog } from "./widgets.js";

const everywhere = { "?": ["Show these shortcuts", showShortcuts] };
let onPage = {};

/** Gives the present page's shortcuts: {key: [what it does, action]}. */
export const setShortcuts = (shortcuts) => (onPage = shortcuts);

/** Moves the focus to the next or previous element that matches. */
export function step(selector, by) {
  const elements = [...document.querySelectorAll(selector)];
  const at = elements.findIndex((element) => element.contains(document.activeElement));
  elements[Math.min(elements.length - 1, Math.max(0, at + by))]?.focus();
}

export function showShortcuts() {
  const rows = Object.entries({ ...onPage, ...everywhere }).map(([key, [what]]) => [h("dt", h("kbd", key)), h("dd", what)]);
  const onchange = (event) => localStorage.setItem("shortcuts", event.target.checked ? "on" : "off");
  const element = dialog(
    "Keyboard shortcuts",
    h("dl.facts", rows),
    check("Use single-key shortcuts", { checked: localStorage.getItem("shortcuts") !== "off", onchange }),
    h("div.actions", h("button", { onclick: () => element.close() }, "Close")),
  );
}

addEventListener("keydown", (event) => {
  const typing = event.target.closest?.("input:not([type=checkbox]), textarea, select, dialog");
  const shortcut = onPage[event.key] ?? everywhere[event.key];
  if (!shortcut || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (localStorage.getItem("shortcuts") === "off") return;
  event.preventDefault();
  shortcut[1]();
});
