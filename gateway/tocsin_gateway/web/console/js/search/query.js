// The query box, which completes names of conditions and places.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";

/** `search(text)` runs a query, and `choose(completion, rest)` picks a name that the last word began. */
export function queryBox({ search, choose }) {
  const list = h("ul.completions", { id: "completions", role: "listbox", "aria-label": "Names", hidden: true });
  const input = h("input", {
    type: "search",
    role: "combobox",
    autocomplete: "off",
    maxlength: 2000,
    placeholder: 'Search: bird flu, cholera DRC, "health workers" -vaccine',
    "aria-label": "Search",
    "aria-autocomplete": "list",
    "aria-controls": "completions",
    "aria-expanded": "false",
  });
  let completions = [];
  let active = -1;
  let rest = "";

  function show(found, at = -1) {
    [completions, active] = [found, at];
    const option = (completion, index) =>
      h(
        "li",
        { id: `completion-${index}`, role: "option", "aria-selected": index === active, onmousedown: () => pick(completion) },
        h("span", completion.label, completion.synonym && h("span.muted", ` (${completion.synonym})`)),
        h("span.muted", `${completion.facet} · ${plural(completion.signals, "signal")}`),
      );
    fill(list, found.map(option));
    list.hidden = !found.length;
    input.ariaExpanded = found.length > 0;
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `completion-${active}`);
  }

  function pick(completion) {
    show([]);
    input.value = rest;
    choose(completion, rest);
  }

  const complete = async (prefix) =>
    prefix.length < 2 ? [] : ((await call("SearchService/CompleteName", { prefix, limit: 8 }).catch(() => ({}))).completions ?? []);

  let typed = null;
  input.addEventListener("input", async () => {
    const text = (typed = input.value);
    show(completions);
    const last = text.split(" ").at(-1);
    const whole = await complete(text.trim());
    const found = whole.length || last === text ? whole : await complete(last);
    if (typed !== text || document.activeElement !== input) return;
    rest = whole.length ? "" : text.slice(0, -last.length).trim();
    const chosen = completions[active];
    show(found, found.findIndex(({ facet, value }) => facet === chosen?.facet && value === chosen?.value));
  });
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!completions.length || !(by || event.key === "Escape")) return;
    event.preventDefault();
    if (by) show(completions, Math.max(-1, Math.min(completions.length - 1, active + by)));
    else show([]);
  });

  function onsubmit(event) {
    event.preventDefault();
    typed = null;
    if (active >= 0) return pick(completions[active]);
    show([]);
    search(input.value.trim());
  }

  return { input, element: h("form.query", { role: "search", onsubmit }, input, h("button.primary", "Search"), list) };
}
