// Text with its entities coloured by type, and the events that it reports.

import { h, marked } from "./dom.js";
import { capital, number, words } from "./format.js";
import { badge, table } from "./widgets.js";

const MEANINGS = {
  condition: (entity) => [entity.name, entity.assertion !== "affirmed" && entity.assertion],
  location: (entity) => [entity.name, entity.region !== entity.name && entity.region, entity.country],
  time: (entity) => [[entity.value, entity.end_value].filter(Boolean).join(" to ")],
  organism: (entity) => [entity.name, entity.host],
  count: (entity) => [`${number(entity.value)} ${entity.kind}`, entity.status, entity.period],
};

/** `entities` have `start`, `end`, `kind` and `name`. */
export function withEntities(text, entities) {
  const wrap = (entity, text) => h("mark.entity", { class: entity.kind, title: `${capital(entity.kind)}: ${entity.name ?? ""}` }, text);
  return marked(text, entities, wrap);
}

/** The same, from an annotation's lists. */
export function annotated(text, lists = {}) {
  const entities = Object.entries(MEANINGS).flatMap(([kind, meaning]) =>
    (lists[`${kind}s`] ?? []).map((entity) => ({ ...entity, kind, name: meaning(entity).filter(Boolean).join(", ") })),
  );
  return withEntities(text, entities);
}

export const entityLegend = () => h("p.entity-legend", Object.keys(MEANINGS).map((kind) => h("mark.entity", { class: kind }, capital(kind))));

export function eventTable(events = []) {
  if (!events.length) return h("p.muted", "It names no disease.");
  const place = (event) => [...new Set([event.place, event.country_name].filter(Boolean))].join(", ") || "Unknown";
  return table(
    "Events",
    [
      { title: "Condition", cell: (event) => [capital(event.condition), event.subtype && ` (${event.subtype})`] },
      { title: "Place", cell: (event) => [place(event), event.place_assumed && badge("assumed")] },
      { title: "Host", cell: (event) => event.species ?? event.host },
      { title: "Cases", class: "number", cell: (event) => number(event.cases) },
      { title: "Deaths", class: "number", cell: (event) => number(event.deaths) },
      { title: "Reported as", cell: (event) => [event.assertion, ...(event.flags ?? [])].map((word) => badge(words(word))) },
    ],
    events,
  );
}
