// The search page: query, facets, map, histogram and results, all following the address.

import { go, link } from "../address.js";
import { call } from "../api.js";
import { histogram } from "../charts/histogram.js";
import { worldMap } from "../charts/map.js";
import { fill, h } from "../dom.js";
import { plural } from "../format.js";
import { chips, facetPanel } from "../search/facets.js";
import { queryBox } from "../search/query.js";
import { PAGE_SIZE, pager, resultTable } from "../search/results.js";
import { saveButton, shareTools } from "../search/share.js";
import { FACET_PREFIX, RECENT_DAYS, filterOf, orderOf, readState, refine, refined, selected } from "../search/state.js";
import { step } from "../shortcuts.js";
import { dayField, empty, heading, problem, tabs } from "../widgets.js";

const SCOPES = { recent: "New or escalated", alerts: "All alerts", all: "All signals", documents: "Documents" };
const MAP_POINTS = 1500;
const WORDS_ONLY = "The ner service is down, so your words are found only as typed. Other names of a condition or country are missed.";

function search(state) {
  return call(state.scope === "documents" ? "SearchService/SearchDocuments" : "SearchService/SearchSignals", {
    filter: filterOf(state),
    order_by: orderOf(state),
    highlight: true,
    return_partial_success: true,
    page_size: PAGE_SIZE,
    page_token: state.page,
    summary: { facets: ["*"], facet_size: state.expanded.length ? 200 : 7, histogram: "auto", map_points: MAP_POINTS },
  });
}

/** On opening, a quiet week shows the latest signals there are. */
async function searchOrFallBack(state) {
  const found = await search(state);
  if (found.total || !state.isOpening) return found;
  state.scope = "all";
  return { ...(await search(state)), fellBack: true };
}

async function nothingFound(state) {
  const { documents, signals } = await call("SignalService/GetIndexSummary");
  if (!documents) {
    return empty(
      h("h2", "Nothing has been read yet"),
      h("p", "Give Tocsin something to read. Signals appear here as soon as it finds a report of illness."),
      h("div.actions", h("a.button.primary", { href: link("sources") }, "Add sources"), h("a.button", { href: link("upload") }, "Add a file")),
      h("p.muted", "From a terminal: ", h("code", "tocsin sources"), " or ", h("code", "tocsin ingest FILE"), "."),
    );
  }
  const wider = state.scope === "all" || !signals ? "documents" : "all";
  return empty(
    h("h2", "Nothing matches"),
    state.scope !== "documents" && [
      h("p", h("a", { href: refined({ scope: wider, sort: "" }) }, `Look in ${SCOPES[wider].toLowerCase()}`)),
      saveButton(state),
    ],
  );
}

export default async function ({ parameters }) {
  let state;
  const query = queryBox({
    search: (q) => (state.scope === "recent" ? go(refined({ q, scope: "" })) : refine(state, { q })),
    choose: ({ facet, value }, q) => {
      const scope = state.scope === "recent" ? "all" : state.scope;
      refine(state, { q, scope, [FACET_PREFIX + facet]: [...new Set([...selected(state, facet), value])] });
    },
  });
  const map = worldMap({
    choosePoints: (values) => refine(state, { [`${FACET_PREFIX}point`]: values }),
    chooseBox: (box) => refine(state, { box: box.join(",") }),
  });
  const limit = (label, name) => dayField(label, name, (day) => refine(state, { [name]: day }));
  const range = h("div.range", limit("From", "since"), limit("To", "until"));
  const [scopes, chosen, facets, timeline, results, message] = ["div", "div.chips", "div", "div", "section.card.results", "div"].map((tag) => h(tag));
  const overview = h("div.overview", h("section.card.flush", { "aria-label": "Map" }, map), h("section.card", timeline, range));
  const filters = h("details.filters", { open: matchMedia("(min-width: 900px)").matches }, h("summary", "Filters"), facets);

  function show(found, none) {
    const { summary = {}, hits = [], total = 0 } = found;
    const noun = state.scope === "documents" ? "document" : "signal";
    const kept = (scope) => ((scope === "documents") === (state.scope === "documents") ? {} : sharedFacetsOnly(state));
    fill(scopes, tabs("What to search", Object.entries(SCOPES).map(([scope, label]) => [label, refined({ ...kept(scope), scope, sort: "" }), scope === state.scope])));
    fill(chosen, chips(state, summary.facets ?? [], found.readings ?? []));
    fill(facets, facetPanel(state, summary.facets ?? []));
    fill(
      message,
      found.fellBack && total > 0 && h("p.callout", `No signal has alerted in the last ${RECENT_DAYS} days. These are the latest there are.`),
      found.unreachable && h("p.callout.bad", { role: "alert" }, WORDS_ONLY),
    );
    const bars = summary.histogram ?? [];
    fill(timeline, h("h2", `${noun === "signal" ? "Active signals" : "Documents"} by ${summary.histogram_interval ?? "day"}`), bars.length > 0 && histogram(bars, summary.histogram_interval, state, (days) => refine(state, days)));
    map.show(summary.map_points ?? []);
    overview.hidden = filters.hidden = Boolean(found.fellBack && !total);
    fill(results, none ?? [heading(plural(total, noun), shareTools(state)), resultTable(state, hits), pager(state, found)]);
  }

  async function update(given) {
    const mine = (state = readState(given));
    query.input.value = state.query;
    for (const input of range.querySelectorAll("input")) if (input.value !== state[input.name]) input.value = state[input.name];
    try {
      const found = await searchOrFallBack(mine);
      const none = found.total ? null : await nothingFound(mine);
      if (mine === state) show(found, none);
    } catch (error) {
      if (error.status === "UNAUTHENTICATED" && !results.isConnected) throw error;
      if (mine === state) fill(results, problem(error), h("a", { href: link("search") }, "Start again"));
    }
  }

  await update(parameters);
  return {
    title: "Signals",
    update,
    content: [
      h("h1.unseen", "Signals"),
      h("div.search-bar", query.element, scopes),
      h("div.search", h("aside", { "aria-label": "Filters" }, filters), h("div.stack", chosen, message, overview, results)),
    ],
    shortcuts: {
      "/": ["Search", () => query.input.focus()],
      j: ["Next result", () => step("a.result", 1)],
      k: ["Previous result", () => step("a.result", -1)],
    },
  };
}

/** Drops the choices that only signals, or only documents, have. */
function sharedFacetsOnly(state) {
  const own = state.scope === "documents" ? ["outcome", "language", "tag"] : ["detector", "priority", "status", "phase"];
  return Object.fromEntries(own.map((name) => [FACET_PREFIX + name, ""]));
}
