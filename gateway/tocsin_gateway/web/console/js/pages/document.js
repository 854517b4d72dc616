// One stored document, and what became of it.

import { link, reload } from "../address.js";
import { call } from "../api.js";
import { h, outLink } from "../dom.js";
import { annotated, entityLegend, eventTable } from "../entities.js";
import { day, instant } from "../format.js";
import { verdict } from "../verdict.js";
import { button, card, heading, pageHeading } from "../widgets.js";

function corrections({ key, corrections: made = [] }) {
  const what = ({ irrelevant, right }) => (irrelevant ? "marked it not relevant" : `moved it to ${right.condition} in ${right.place ?? "an unknown place"}`);
  const undo = () => call("SignalService/CorrectStory", { document_key: key, restore: true }).then(reload);
  return made.length > 0 && card(heading("Corrections", button("Undo", undo, { class: "small" })), made.map((one) => h("p", `${one.user} ${what(one)} on ${instant(one.time)}.`)));
}

export default async function ({ argument: key }) {
  const [stored, { explanations: [explained] }] = await Promise.all([
    call("SignalService/GetStoredDocument", { key }),
    call("SignalService/ExplainDocument", { id: key }),
  ]);
  const { document: { title, text, url, source }, annotation = {}, relevance } = stored;
  const joined = (one) => h("li", h("a", { href: link("signal", one.signal_id) }, one.title), h("p.muted", one.reason));
  return {
    title: explained.headline,
    content: [
      pageHeading(title ? annotated(title, annotation.title) : "Document", [`${day(explained.day)} · `, outLink(url, source?.name ?? "Unnamed source")]),
      h(
        "div.columns",
        h("div.stack", text && card(heading("Text", entityLegend()), h("p.prose", annotated(text, annotation))), card("Events", eventTable(annotation.events))),
        h(
          "div.stack.side",
          card("What became of it", h("p", explained.reason), h("ul.plain", (explained.signals ?? []).map(joined))),
          relevance && card("The filter", verdict(relevance)),
          corrections(stored),
        ),
      ),
    ],
  };
}
