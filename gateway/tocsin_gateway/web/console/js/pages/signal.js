// One signal: why it was raised, its course, its evidence, and its triage.

import { link } from "../address.js";
import { call } from "../api.js";
import { cloudPanel } from "../charts/cloud.js";
import { countsChart, storiesChart } from "../charts/series.js";
import { fill, h } from "../dom.js";
import { entityLegend } from "../entities.js";
import { capital, countedIn, day, dayRange, instant, number, words } from "../format.js";
import { step } from "../shortcuts.js";
import { storyList } from "../signal/stories.js";
import { triagePanel } from "../signal/triage.js";
import { badge, button, card, enumBadge, facts, heading, later } from "../widgets.js";

const ALERTS_SHOWN = 3;

function header(signal) {
  const figure = (label, value) => h("div", h("dt", label), h("dd", number(value) || "–"));
  return h(
    "div.heading.page",
    h(
      "div",
      h("h1", signal.title),
      h("p.muted", enumBadge(signal.priority), enumBadge(signal.status), signal.place_assumed && badge("place assumed"), signal.first_day && ` ${dayRange(signal.first_day, signal.last_day)}`),
    ),
    h("dl.figures", figure("Stories", signal.stories), figure(`Cases ${countedIn(signal, "cases")}`, signal.cases), figure(`Deaths ${countedIn(signal, "deaths")}`, signal.deaths), figure("Alerts", signal.alerts?.length ?? 0)),
  );
}

function reasons({ alerts = [] }) {
  if (!alerts.length) return card("It has raised no alert", h("p.muted", "Its reports are within what is usual for this condition and area."));
  const items = alerts.toReversed().map((alert) => h("li", h("time", day(alert.day)), h("div", h("p", alert.reason), h("p.muted", alert.headline))));
  const earlier = items.slice(ALERTS_SHOWN);
  return card("Why it was raised", h("ol.dated", items.slice(0, ALERTS_SHOWN)), earlier.length > 0 && h("details", h("summary", `${earlier.length} earlier`), h("ol.dated", earlier)));
}

function news({ news }) {
  if (!news?.changes) return null;
  return h("div.callout", h("strong", `Since you last looked, on ${instant(news.seen_time)}`), h("ul", news.changes.map((change) => h("li", change))));
}

function totals({ counts = [], days }) {
  const stated = (count) =>
    h("li", h("strong", `${number(count.value)} ${count.kind}`), h("div", h("p", count.sentence, count.conflicting && badge("conflicts", "medium")), h("a.muted", { href: link("document", count.document_key) }, `${day(count.day)} · ${count.source?.name ?? "Unnamed source"}`)));
  return counts.length > 0 && card("Counts over time", days.length > 1 && countsChart(days), h("ul.dated", counts.map(stated)));
}

function about(signal) {
  const few = (items = []) => items.slice(0, 10).join(", ") + (items.length > 10 ? ` and ${items.length - 10} more` : "");
  const similar = link("search", "", { "f.condition": signal.condition_id });
  return facts({
    Condition: h("a", { href: similar }, capital(signal.condition)),
    "ICD-9": signal.icd9,
    Subtypes: few(signal.subtypes),
    Country: signal.country && h("a", { href: link("search", "", { "f.country": signal.country }) }, signal.country_name),
    "WHO region": signal.who_region,
    Places: few([...new Set(signal.places?.map((place) => place.name))]),
    Hosts: few(signal.hosts),
    Flags: few(signal.flags?.map(words)),
    "Raised by": few(signal.detectors?.map(words)),
    Sources: few(signal.sources?.map((source) => source.name).filter(Boolean)),
  });
}

async function wordPanel({ id }) {
  return cloudPanel("Words", await call("SignalService/CountSignalTerms", { signal_id: id }), (term, hide) => [
    h("a.button.small", { href: link("search", "", { q: `"${term.text}"` }) }, "Search"),
    button("Remove", hide, { class: "small" }),
  ]);
}

export default async function ({ argument: id }) {
  const [top, undo, course, evidence, details] = [h("div"), h("div"), h("div.stack"), h("div"), h("div.stack")];
  const triage = triagePanel((signal) => fill(top, header(signal)));

  async function corrected(story) {
    const restore = async () => {
      await call("SignalService/CorrectStory", { document_key: story.key, restore: true });
      fill(undo);
      await load();
    };
    fill(undo, h("div.callout.heading", h("span", `Corrected: ${story.headline}`), button("Undo", restore, { class: "small" })));
    await load();
  }

  async function load() {
    const signal = await call("SignalService/GetSignal", { id });
    const stories = await storyList(signal, corrected);
    fill(top, header(signal));
    triage.show(signal);
    fill(course, signal.withdrawn ? h("p.callout", "All its stories were deleted or corrected away. Only its triage remains.") : [news(signal), reasons(signal), signal.days && card("Stories a day", storiesChart(signal.days)), totals(signal)]);
    fill(evidence, stories);
    fill(details, card("About", about(signal)), !signal.withdrawn && h("section.card", later(() => wordPanel(signal))));
    call("SignalService/MarkSignalSeen", { id: signal.id }).catch(() => {});
    return signal;
  }

  const onStory = (does) => () => document.activeElement.closest(".story")?.querySelector(`[data-does=${does}]`).click();
  return {
    title: (await load()).title,
    content: [
      top,
      h(
        "div.columns",
        h("div.stack", course, card(heading("Evidence", entityLegend()), undo, evidence)),
        h("div.stack.side", card("Triage", triage.content), details),
      ),
    ],
    shortcuts: {
      ...triage.shortcuts,
      j: ["Next story", () => step(".story", 1)],
      k: ["Previous story", () => step(".story", -1)],
      e: ["Correct the story", onStory("correct")],
      x: ["Mark the story not relevant", onStory("drop")],
      u: ["Back to the results", () => history.back()],
    },
  };
}
