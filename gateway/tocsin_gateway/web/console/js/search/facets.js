// The facets with their counts, and the chips that show what is chosen.

import { changed } from "../address.js";
import { h } from "../dom.js";
import { capital, day, number, words } from "../format.js";
import { FACET_PREFIX, refine, refined, toggle } from "./state.js";

const FIRST = ["priority", "status", "outcome", "condition", "country", "phase"];
const VALUES_SHOWN = 6;
const folded = new Map();

export function facetPanel(state, facets) {
  const rank = (facet) => (FIRST.includes(facet.name) ? FIRST.indexOf(facet.name) : FIRST.length);
  const useful = facets.filter((facet) => facet.values?.some((value) => value.count || value.selected));
  return useful.sort((a, b) => rank(a) - rank(b)).map((facet) => facetGroup(state, facet));
}

function facetGroup(state, { name, title, values, more }) {
  const expanded = state.expanded.includes(name);
  const shown = values.filter((value, index) => value.selected || (value.count && (expanded || index < VALUES_SHOWN)));
  const row = ({ value, label, count, selected }) =>
    h(
      "label.facet-value",
      h("input", { type: "checkbox", checked: selected, "data-key": `${name}:${value}`, onchange: () => toggle(state, name, value) }),
      h("span", capital(label)),
      h("span.count", number(count ?? 0)),
    );
  const others = state.expanded.filter((one) => one !== name);
  const href = changed({ more: expanded ? others : [...others, name] });
  const hasMore = expanded || more || values.length > VALUES_SHOWN;
  const open = folded.get(name) ?? (FIRST.includes(name) || expanded || values.some((value) => value.selected));
  return h(
    "details.facet",
    { open },
    h("summary", { onclick: (event) => folded.set(name, !event.currentTarget.parentElement.open) }, title),
    shown.map(row),
    hasMore && h("a.more", { href, "data-key": `${name}:more` }, expanded ? "Fewer" : "More"),
  );
}

export function chips(state, facets, readings) {
  const chip = (text, remove) => h("button.chip", { onclick: remove, "aria-label": `Remove the filter ${text}` }, text);
  const without = (changes) => () => refine(state, changes);
  const chosen = state.selections.flatMap(({ facet: name, values }) => {
    if (name === "point") return chip(`Map: ${values.length === 1 ? "one place" : `${values.length} places`}`, without({ [FACET_PREFIX + name]: "" }));
    const facet = facets.find((one) => one.name === name);
    const label = (value) => facet?.values?.find((one) => one.value === value)?.label ?? value;
    return values.map((value) => chip(`${facet?.title ?? words(name)}: ${label(value)}`, () => toggle(state, name, value)));
  });
  if (state.since) chosen.push(chip(`From ${day(state.since)}`, without({ since: "" })));
  if (state.until) chosen.push(chip(`To ${day(state.until)}`, without({ until: "" })));
  if (state.box) chosen.push(chip("Map area", without({ box: "" })));
  const cleared = Object.fromEntries(["since", "until", "box", ...state.selections.map((one) => FACET_PREFIX + one.facet)].map((name) => [name, ""]));
  const reread = readings.filter((reading) => reading.text.toLowerCase() !== reading.label.toLowerCase());
  return [
    chosen,
    chosen.length > 1 && h("a", { href: refined({ ...cleared, scope: state.scope }) }, "Clear all"),
    reread.map((reading) => h("span.muted", `“${reading.text}” is read as ${reading.label}.`)),
  ];
}
