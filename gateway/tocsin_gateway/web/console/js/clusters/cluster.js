// One cluster: its words, its sentences, and rating it.

import { link } from "../address.js";
import { call } from "../api.js";
import { cloudPanel } from "../charts/cloud.js";
import { h, outLink } from "../dom.js";
import { day, dayRange, number, plural } from "../format.js";
import { ask, badge, button, field, heading, select } from "../widgets.js";

// Numeric keys come first in an object, so "No answer" has to be chosen by name.
const scale = (name, low, high) => select({ name }, { 1: `1: ${low}`, 2: "2", 3: "3", 4: "4", 5: `5: ${high}`, "": "No answer" }, "");

function rate(clustering, cluster, onRated) {
  const fields = [
    field("How much sense do its documents make as a group?", scale("clarity", "confusing", "clear")),
    (cluster.samples ?? []).map((member) => field(`How well does this fit? ${member.headline}`, scale(member.number, "not at all", "very well"))),
    field("Which word cloud describes it better?", select({ name: "better_cloud" }, { "": "No answer", terms: "Terms", entities: "Entities" })),
    field("Words that describe it", h("input", { name: "keywords" }), "Separated by commas."),
  ];
  ask(`Rate “${cluster.name}”`, fields, "Save", async ({ clarity, better_cloud, keywords, ...fits }) => {
    const rating = {
      cluster: cluster.id,
      run: clustering.run,
      clarity: Number(clarity),
      better_cloud,
      keywords: keywords.split(",").map((word) => word.trim()).filter(Boolean),
      fits: Object.fromEntries(Object.entries(fits).filter(([, fit]) => fit)),
    };
    await call("ClusterService/RateCluster", { clustering: clustering.name, rating });
    onRated();
  });
}

function sample({ key, url, headline, day: published, sentences = [] }) {
  const others = sentences.filter((sentence) => sentence !== headline);
  return h("li", key ? h("a", { href: link("document", key) }, headline) : outLink(url, headline), h("span.muted", ` ${day(published)}`), h("div.headline", others.join(" ")));
}

/** `update(change)` changes the clustering's settings, and `onRated()` hears of a new rating. */
export function clusterCard(clustering, cluster, { update, onRated }) {
  const { growth, ratings = [] } = cluster;
  const merge = (term) =>
    ask(`Merge “${term.text}”`, field("Count it as", h("input", { name: "other", required: true })), "Merge", ({ other }) => update({ merge_terms: { [term.text]: other } }));
  const actions = (term) => [
    button("Remove", () => update({ remove_terms: [term.text] }), { class: "small" }),
    button("Merge", () => merge(term), { class: "small" }),
  ];
  const about = [
    plural(cluster.documents, "document"),
    cluster.first_day && dayRange(cluster.first_day, cluster.last_day),
    `cohesion ${(cluster.cohesion ?? 0).toFixed(2)}`,
    `silhouette ${(cluster.silhouette ?? 0).toFixed(2)}`,
    ratings.length > 0 && plural(ratings.length, "rating"),
  ];
  const title = [cluster.name, growth?.emerging && badge("Emerging", "high")];
  return h(
    "section.card",
    heading(h("span", title), growth?.signal_id && h("a", { href: link("signal", growth.signal_id) }, "Its signal"), button("Rate", () => rate(clustering, cluster, onRated), { class: "small", "data-key": `rate:${cluster.id}` })),
    h("p.muted", about.filter(Boolean).join(" · ")),
    growth?.emerging && h("p", `${plural(growth.recent, "document")} in the latest days, against ${number(Math.round((growth.expected ?? 0) * 10) / 10)} expected. No signal covers it.`),
    h("div.halves", h("ul.plain", (cluster.samples ?? []).map(sample)), cloudPanel("", cluster, actions)),
  );
}
