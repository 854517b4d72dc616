// A signal's stories: their evidence, their copies, and correcting them.

import { link } from "../address.js";
import { call } from "../api.js";
import { fill, h, outLink } from "../dom.js";
import { withEntities } from "../entities.js";
import { day, enumName, plural } from "../format.js";
import { ask, badge, button, field, toast } from "../widgets.js";

const PASSAGES_SHOWN = 2;

/** The sentence of evidence in full colour, between its quieter neighbours. */
function passage({ text, start = 0, end, entities = [] }) {
  const characters = Array.from(text);
  const part = (from, to) => {
    const inside = entities.filter((entity) => (entity.start ?? 0) >= from && entity.end <= to);
    const shifted = inside.map((entity) => ({ ...entity, start: (entity.start ?? 0) - from, end: entity.end - from }));
    return withEntities(characters.slice(from, to).join(""), shifted);
  };
  return h("blockquote", h("span.neighbour", part(0, start)), part(start, end), h("span.neighbour", part(end, characters.length)));
}

function origin({ day: published, source, url }) {
  const kind = enumName(source?.kind);
  return h("span.muted", `${day(published)} · `, outLink(url, source?.name ?? "Unnamed source"), kind && kind !== "news" && badge(kind));
}

function storyCard(signal, story, onCorrected) {
  const { first, copies = [], evidence = [] } = story;
  async function correct(correction) {
    const { signals = [] } = await call("SignalService/CorrectStory", { signal_id: signal.id, document_key: first.key, ...correction });
    toast(signals.length ? `The story is now in ${signals.map((one) => one.title).join(" and ")}.` : "The story is out of the signal, and the filter has the label.");
    await onCorrected(first);
  }
  const askCorrection = () =>
    ask(
      "Correct this story",
      [
        h("p.muted", first.headline),
        field("The right condition", h("input", { name: "condition", placeholder: signal.condition })),
        field("The right place", h("input", { name: "place", placeholder: story.event?.place }), "A country, or a town or region such as “Paris, Texas”."),
      ],
      "Correct",
      correct,
    );
  // A headline that is its own evidence is shown once.
  const own = evidence.find((one) => one.text === first.headline);
  const passages = evidence.filter((one) => one !== own).map(passage);
  const fold = (summary, content) => h("details", h("summary", summary), content);
  const isNew = signal.news && first.store_time > signal.news.seen_time;
  return h(
    "article.story",
    { tabindex: -1 },
    h("h3", h("a", { href: link("document", first.key) }, own ? withEntities(own.text, own.entities) : first.headline), isNew && badge("New", "new")),
    h(
      "div.heading",
      origin(first),
      h(
        "div.actions",
        button("Change place or condition", askCorrection, { class: "small quiet", "data-does": "correct" }),
        button("Not relevant", () => correct({ irrelevant: true }), { class: "small quiet", "data-does": "drop" }),
      ),
    ),
    passages.slice(0, PASSAGES_SHOWN),
    passages.length > PASSAGES_SHOWN && fold(plural(passages.length - PASSAGES_SHOWN, "more passage"), passages.slice(PASSAGES_SHOWN)),
    copies.length > 0 &&
      fold(
        plural(story.documents - 1, "copy", "copies"),
        h("ul.plain", copies.map((copy) => h("li", h("a", { href: link("document", copy.key) }, copy.headline), " ", origin(copy)))),
      ),
  );
}

export async function storyList(signal, onCorrected) {
  const [list, more] = [h("div"), h("div.actions")];
  async function load(page_token) {
    const page = await call("SignalService/ListStories", { signal_id: signal.id, page_token });
    const cards = (page.stories ?? []).map((story) => storyCard(signal, story, onCorrected));
    list.append(...cards);
    fill(more, page.next_page_token && button("Earlier stories", () => load(page.next_page_token)));
    if (page_token) cards[0]?.focus();
  }
  await load();
  return [list, more];
}
