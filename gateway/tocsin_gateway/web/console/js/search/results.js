// The table of signals or documents, with sorting and paging.

import { changed, link } from "../address.js";
import { h, marked } from "../dom.js";
import { capital, countedIn, day, dayRange, enumName, number } from "../format.js";
import { badge, enumBadge, table } from "../widgets.js";
import { orderOf, refined } from "./state.js";

export const PAGE_SIZE = 25;

const highlighted = (highlight) => marked(highlight?.text, highlight?.matches, (_, text) => h("mark", text));
const headline = (...text) => h("div.headline", text);
const figure = (title, name, get) => ({ title, name, class: "number", cell: (hit) => number(get(hit)?.[name]) });
const statedTotal = (title, name) => ({ title, name, class: "number", cell: ({ signal }) => [number(signal[name]), countedIn(signal, name) && h("small.date", " ", countedIn(signal, name))] });
const ofSignal = (hit) => hit.signal;
const ofEvent = (hit) => hit.events?.[0];

const SIGNAL_COLUMNS = [
  { title: "Priority", name: "priority", cell: ({ signal }) => enumBadge(signal.priority) },
  {
    title: "Signal",
    name: "condition",
    rising: true,
    class: "wide",
    cell: ({ signal, headline: marks, passage }) => [
      h("a.result", { href: link("signal", signal.id) }, signal.title),
      signal.place_assumed && badge("place assumed"),
      headline(marks ? highlighted(marks) : signal.headline),
      passage?.matches && !marks?.matches && headline(highlighted(passage)),
    ],
  },
  { title: "Country", name: "country", rising: true, class: "optional", cell: ({ signal }) => signal.country },
  { title: "Last alert", name: "last_alert", class: "date", cell: ({ signal }) => day(signal.alert_days?.at(-1)) },
  { title: "Reported", name: "last_day", class: "date optional", cell: ({ signal }) => dayRange(signal.first_day, signal.last_day) },
  figure("Stories", "stories", ofSignal),
  statedTotal("Cases", "cases"),
  statedTotal("Deaths", "deaths"),
  { title: "Status", name: "status", rising: true, cell: ({ signal }) => enumBadge(signal.status) },
];

const DOCUMENT_COLUMNS = [
  { title: "Published", name: "day", class: "date", cell: (hit) => day(hit.day) },
  {
    title: "Document",
    class: "wide",
    cell: (hit) => [
      h("a.result", { href: link("document", hit.key) }, highlighted(hit.headline)),
      hit.passage?.text !== hit.headline?.text && headline(highlighted(hit.passage)),
    ],
  },
  { title: "Condition", name: "condition", rising: true, cell: (hit) => capital(ofEvent(hit)?.condition) },
  { title: "Country", name: "country", rising: true, cell: (hit) => ofEvent(hit)?.country },
  figure("Cases", "cases", ofEvent),
  figure("Deaths", "deaths", ofEvent),
  { title: "Source", name: "source", rising: true, class: "optional", cell: (hit) => hit.source?.name },
  { title: "Outcome", cell: (hit) => badge(capital(enumName(hit.outcome))) },
];

export function resultTable(state, hits) {
  const [sortedBy, direction] = orderOf(state).split(",")[0].split(" ");
  const sortable = (column) => {
    if (!column.name) return column;
    const sorted = column.name === sortedBy ? (direction ? "descending" : "ascending") : null;
    const falling = sorted ? sorted === "ascending" : !column.rising;
    const href = refined({ sort: falling ? `${column.name} desc` : column.name });
    return { ...column, sorted, header: h("a", { href, "data-key": `sort:${column.name}` }, column.title) };
  };
  const documents = state.scope === "documents";
  return table(documents ? "Documents" : "Signals", (documents ? DOCUMENT_COLUMNS : SIGNAL_COLUMNS).map(sortable), hits);
}

// Page tokens only lead forward, so the way back is remembered.
const tokenBefore = new Map();

export function pager(state, { hits = [], total = 0, next_page_token }) {
  if (next_page_token) tokenBefore.set(next_page_token, state.page);
  const before = tokenBefore.get(state.page);
  const turn = (label, page, first) => h("a.button", { href: changed({ page, first: page && String(first) }), "data-key": label }, label);
  return h(
    "nav.pager",
    { "aria-label": "Pages of results" },
    h("span.muted", `${number(state.first)}–${number(state.first + hits.length - 1)} of ${number(total)}`),
    state.page && (before === undefined ? turn("First", "") : turn("Previous", before, state.first - PAGE_SIZE)),
    next_page_token && turn("Next", next_page_token, state.first + hits.length),
  );
}
