// Event clusters: what is emerging, and the practitioner's loop of browsing, rating, steering and running again.

import { changed, go, link, reload } from "../address.js";
import { call, finished, listAll } from "../api.js";
import { clusterCard } from "../clusters/cluster.js";
import { h } from "../dom.js";
import { addDays, instant, number, plural, today } from "../format.js";
import { ask, button, card, empty, field, heading, nameField, pageHeading, select, table } from "../widgets.js";

const PRUNINGS = {
  CLUSTER_PRUNING_HH: "Large clusters, best documents (HH)",
  CLUSTER_PRUNING_HL: "Large clusters, weakest documents (HL)",
  CLUSTER_PRUNING_LH: "Small clusters, best documents (LH)",
  CLUSTER_PRUNING_NONE: "Everything",
};

const run = async (method, request) => finished(await call(`ClusterService/${method}`, request));
const updater = ({ name, etag }) => (change) => call("ClusterService/UpdateClustering", { name, etag, ...change }).then(reload);
const cards = (clustering, clusters = []) => clusters.map((cluster) => clusterCard(clustering, cluster, { update: updater(clustering), onRated: reload }));

function create() {
  const fields = [
    nameField(),
    field("Search", h("input", { name: "query" }), "Leave it empty for every document."),
    field("Published since", h("input", { type: "date", name: "since", value: addDays(today(), -90) })),
  ];
  ask("Cluster stored documents", fields, "Run", async ({ name, ...filter }) => {
    await run("ClusterSearch", { name, filter });
    go(link("clusters", name));
  });
}

async function overview() {
  const [clusterings, emerging] = await Promise.all([listAll("ClusterService/ListClusterings", "clusterings"), call("ClusterService/ListEmergingClusters")]);
  const columns = [
    { title: "Name", class: "wide", cell: ({ name }) => h("a.result", { href: link("clusters", name) }, name) },
    { title: "Documents", class: "number", cell: (one) => number(one.documents ?? 0) },
    { title: "Clusters", class: "number", cell: (one) => number(one.clusters ?? 0) },
    { title: "Run", class: "date", cell: (one) => instant(one.run_time) },
  ];
  const looked = emerging.clustering ? `Last looked for on ${instant(emerging.clustering.run_time)}.` : "They have not been looked for yet.";
  return [
    pageHeading("Clusters", "Groups of documents about one event, found with no list of what to look for.", button("Cluster a search", create, { class: "primary" })),
    h(
      "div.stack",
      card(heading("Emerging", button("Look now", () => run("FindEmergingClusters").then(reload), { class: "small" })), h("p.muted", `${plural(emerging.clusters?.length, "growing cluster")} with no signal. ${looked}`)),
      cards(emerging.clustering, emerging.clusters),
      card("Clusterings", clusterings.length ? table("Clusterings", columns, clusterings) : h("p.muted", "There are none yet.")),
    ),
  ];
}

async function browse(name, page_token) {
  const { clustering, clusters, total, next_page_token } = await call("ClusterService/ListClusters", { clustering: name, page_size: 20, page_token });
  const { pruning, removed_terms = [], merged_terms = {} } = clustering.settings ?? {};
  const update = updater(clustering);
  const fromStart = () => go(changed({ page: "" }));
  const restore = (term, label) => button(label, () => update({ restore_terms: [term] }), { class: "chip", title: "Restore it" });
  const onchange = ({ target }) => call("ClusterService/UpdateClustering", { name, pruning: target.value }).finally(fromStart);
  const again = button("Run again", () => run("RerunClustering", { name }).then(fromStart), { class: clustering.needs_rerun && "primary" });
  const summary = `Run ${clustering.run}: ${plural(clustering.documents, "document")} in ${plural(clustering.clusters, "cluster")}, of which ${number(total ?? 0)} are shown.`;
  return [
    pageHeading(name, summary, select({ "aria-label": "Pruning", "data-key": "pruning", onchange }, PRUNINGS, pruning), again),
    h(
      "div.stack",
      h("div.chips", removed_terms.map((term) => restore(term, `Without ${term}`)), Object.entries(merged_terms).map(([term, other]) => restore(term, `${term} as ${other}`))),
      clustering.needs_rerun && h("p.callout", "The word clouds follow your changes already. Run again to regroup the documents."),
      clusters ? cards(clustering, clusters) : h("section.card", empty("This pruning leaves no cluster.")),
      next_page_token && h("div.actions", h("a.button", { href: changed({ page: next_page_token }), onclick: () => scrollTo(0, 0) }, "More clusters")),
    ),
  ];
}

export default async function ({ argument: name, parameters }) {
  return { title: name || "Clusters", content: await (name ? browse(name, parameters.get("page") ?? "") : overview()) };
}
