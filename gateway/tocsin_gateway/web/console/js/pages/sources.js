// The feeds that are polled, and whether each can be relied on.

import { link, reload } from "../address.js";
import { call, listAll, stream } from "../api.js";
import { h } from "../dom.js";
import { base64 } from "../files.js";
import { SOURCE_KINDS, capital, enumName, instant, number, plural } from "../format.js";
import { ask, badge, button, empty, field, pageHeading, select, table, toast } from "../widgets.js";

const TONES = { ok: "verified", new: "new", failing: "medium", silent: "medium", overdue: "medium", dead: "high" };

const change = (method, request) => call(`SourceService/${method}`, request).then(reload);
const countryField = (hint) => field("Country", h("input", { name: "country", placeholder: "Optional, such as KE" }), hint);

async function addSeveral(method, request) {
  const { results = [] } = await call(`SourceService/${method}`, request);
  toast(`Added ${plural(results.filter((one) => !one.existed && !one.error).length, "source")}.`);
  for (const { source, error } of results.filter((one) => one.error).slice(0, 3)) toast(`${source?.url}: ${error.message}`, "bad");
  reload();
}

function addFeed() {
  const fields = [
    field("Address", h("input", { name: "url", type: "url", required: true }), "An RSS, Atom or RDF feed, or WHO's Disease Outbreak News API."),
    field("Kind", select({ name: "kind" }, { SOURCE_KIND_UNSPECIFIED: "As its address suggests", ...SOURCE_KINDS })),
    countryField("Assumed for its reports that name no place."),
  ];
  ask("Add a feed", fields, "Add", (source) => change("CreateSource", { source }));
}

function addStarter() {
  const about = h("p", "Official feeds from WHO, ECDC and CDC, with Mastodon tags and a news search for early warning. Polling begins at once.");
  ask("Add the starter set", [about, countryField("Limits the news search to it.")], "Add", (request) => addSeveral("AddStarterSources", request));
}

function importOpml() {
  const chooser = field("OPML file", h("input", { type: "file", name: "file", required: true }), "Most feed readers can export one.");
  ask("Import feeds", chooser, "Import", async ({ file }) => addSeveral("ImportSources", { opml: await base64(file) }));
}

async function poll(name) {
  for await (const { accepted, error } of stream("SourceService/PollSources", { names: [name] })) {
    toast(error?.message ?? `${plural(accepted, "new document")} from ${name}.`, error ? "bad" : "done");
  }
  reload();
}

function tools({ name, paused }) {
  const tool = (label, action) => button(label, action, { class: "small quiet", "data-key": `${label}:${name}` });
  const remove = () => ask(`Remove ${name}?`, h("p", "Its documents stay."), "Remove", () => change("DeleteSource", { name }));
  const pause = () => change("UpdateSource", { source: { name, paused: !paused }, update_mask: "paused" });
  return h("div.actions.tools", tool("Poll now", () => poll(name)), tool(paused ? "Resume" : "Pause", pause), tool("Remove", remove));
}

const COLUMNS = [
  { title: "Health", cell: ({ status }) => badge(capital(enumName(status.health)).replace("Ok", "OK"), TONES[enumName(status.health)]) },
  {
    title: "Source",
    class: "wide",
    cell: ({ name, title, url, status }) => [
      h("a.result", { href: link("search", "", { scope: "documents", "f.source": name }) }, title ?? name),
      h("div.headline", url),
      status.warning ? h("div.warning", status.warning) : status.last_error && h("div.headline", `Last error, ${instant(status.last_error_time)}: ${status.last_error}`),
    ],
  },
  { title: "Kind", cell: (source) => enumName(source.kind) },
  { title: "Documents", class: "number", cell: ({ status }) => number(status.documents ?? 0) },
  { title: "Last success", class: "date", cell: ({ status }) => instant(status.last_success_time) },
  { title: "Actions", cell: tools },
];

export default async function () {
  const sources = await listAll("SourceService/ListSources", "sources");
  const troubled = sources.filter((source) => source.status.warning);
  const lead = troubled.length ? `${plural(troubled.length, "source needs", "sources need")} attention: a dead feed looks like a quiet week.` : "The feeds that Tocsin reads by itself.";
  const none = empty(h("h2", "There are no sources yet"), h("p", "Nothing is fetched until you add one."));
  return {
    title: "Sources",
    content: [
      pageHeading("Sources", lead, h("a.button", { href: link("upload") }, "Add a file"), button("Import OPML", importOpml), button("Add the starter set", addStarter), button("Add a feed", addFeed, { class: "primary" })),
      h("section.card", sources.length ? table("Sources", COLUMNS, [...new Set([...troubled, ...sources])]) : none),
    ],
  };
}
