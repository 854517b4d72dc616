// Saved searches, and how their notifications go.

import { link, reload } from "../address.js";
import { call, listAll } from "../api.js";
import { h } from "../dom.js";
import { number, plural, words } from "../format.js";
import { FACET_PREFIX, parametersOf } from "../search/state.js";
import { ask, button, empty, pageHeading, table, toast } from "../widgets.js";

function described(parameters) {
  const part = ([name, value]) => (name === "q" ? value : `${words(name.replace(FACET_PREFIX, ""))}: ${value}`);
  return parameters.filter(([name]) => name !== "scope").map(part).join(" · ") || "Every signal";
}

const receivers = ({ webhook_url, emails = [] }) => [webhook_url, ...emails].filter(Boolean);

function tools(search) {
  const { name } = search;
  const test = async () => toast(`Delivered to ${plural((await call("SavedSearchService/TestSavedSearch", { name })).delivered, "receiver")}.`);
  const remove = () => ask(`Delete ${name}?`, h("p", "Its notifications stop."), "Delete", () => call("SavedSearchService/DeleteSavedSearch", { name }).then(reload));
  return h("div.actions.tools", receivers(search).length > 0 && button("Send a test", test, { class: "small quiet" }), button("Delete", remove, { class: "small quiet" }));
}

const COLUMNS = [
  {
    title: "Search",
    class: "wide",
    cell: ({ name, filter = {}, problem }) => [
      h("a.result", { href: link("search", "", parametersOf(filter)) }, name),
      h("div.headline", described(parametersOf(filter))),
      problem && h("div.warning", problem),
    ],
  },
  { title: "Tells", cell: (search) => receivers(search).join(", ") || "Nobody" },
  { title: "Waiting", class: "number", cell: (search) => number(search.waiting) },
  { title: "Saved by", cell: (search) => search.creator },
  { title: "Actions", cell: tools },
];

export default async function () {
  const searches = await listAll("SavedSearchService/ListSavedSearches", "searches");
  const none = empty(h("h2", "No search is saved yet"), h("p", h("a", { href: link("search") }, "Search the signals"), ", then choose “Save this search”."));
  return {
    title: "Saved searches",
    content: [
      pageHeading("Saved searches", "Each can send its new alerts by e-mail or to a webhook."),
      h("section.card", searches.length ? table("Saved searches", COLUMNS, searches) : none),
    ],
  };
}
