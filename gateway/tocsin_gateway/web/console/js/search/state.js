// A search as the address holds it, and as the contract asks for it.

import { changed, go } from "../address.js";
import { addDays, today } from "../format.js";

export const RECENT_DAYS = 7;
export const FACET_PREFIX = "f.";

/** With nothing chosen the page is the morning's view. Any search or filter looks through everything. */
export function readState(parameters) {
  const names = [...new Set(parameters.keys())];
  const facets = names.filter((name) => name.startsWith(FACET_PREFIX));
  const narrowed = facets.length || ["q", "since", "until", "box"].some((name) => parameters.has(name));
  return {
    scope: parameters.get("scope") ?? (narrowed ? "all" : "recent"),
    isOpening: !parameters.has("scope") && !narrowed,
    query: parameters.get("q") ?? "",
    selections: facets.map((name) => ({ facet: name.slice(FACET_PREFIX.length), values: parameters.getAll(name) })),
    since: parameters.get("since") ?? "",
    until: parameters.get("until") ?? "",
    box: parameters.get("box")?.split(",").map(Number),
    sort: parameters.get("sort") ?? "",
    page: parameters.get("page") ?? "",
    first: Number(parameters.get("first")) || 1,
    expanded: parameters.getAll("more"),
  };
}

export function filterOf({ scope, query, selections, since, until, box }) {
  const alerted_since = { recent: addDays(today(), -RECENT_DAYS), alerts: "0001-01-01" }[scope];
  const [south, west, north, east] = box ?? [];
  return { query, selections, since, until, alerted_since, box: box && { south, west, north, east }, today: today() };
}

export function orderOf({ scope, sort }) {
  return sort || { recent: "priority desc, last_alert desc", documents: "day desc" }[scope] || "";
}

/** The address of the same search with some changes, from its first page. */
export const refined = (changes) => changed({ page: "", first: "", ...changes });

/** Narrows the search, staying in the view that is shown. */
export const refine = (state, changes) => go(refined({ scope: state.scope, ...changes }));

export const selected = (state, facet) => state.selections.find((one) => one.facet === facet)?.values ?? [];

export function toggle(state, facet, value) {
  const values = selected(state, facet);
  const others = values.filter((one) => one !== value);
  refine(state, { [FACET_PREFIX + facet]: values.includes(value) ? others : [...values, value] });
}

/** The parameters that show a filter's results. */
export function parametersOf({ query, conditions = [], countries = [], selections = [], since, until, box }) {
  // The query language takes a choice of names, as these two lists are.
  const anyOf = (names) => names.map((name) => `"${name}"`).join(" OR ");
  const q = [query, anyOf(conditions), anyOf(countries)].filter(Boolean).join(" ");
  const edges = box && ["south", "west", "north", "east"].map((edge) => box[edge] ?? 0).join(",");
  const chosen = selections.flatMap(({ facet, values = [] }) => values.map((value) => [FACET_PREFIX + facet, value]));
  return [...Object.entries({ scope: "all", q, since, until, box: edges }).filter(([, value]) => value), ...chosen];
}
