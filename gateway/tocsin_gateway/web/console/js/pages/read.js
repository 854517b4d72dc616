// Paste a text, and see what Tocsin makes of it. Nothing is stored.

import { ApiError, call } from "../api.js";
import { fill, h } from "../dom.js";
import { annotated, entityLegend, eventTable } from "../entities.js";
import { SOURCE_KINDS, today } from "../format.js";
import { verdict } from "../verdict.js";
import { card, field, form, heading, pageHeading, select } from "../widgets.js";

export default async function () {
  const result = h("div.stack", { "aria-live": "polite" });

  async function read({ text, published, kind }) {
    const documents = [{ text, published, source: { kind } }];
    const [{ annotation, error }] = (await call("NerService/Annotate", { documents })).results;
    if (error) throw new ApiError(error);
    const [relevance] = (await call("RelevanceService/Classify", { documents, annotations: [annotation] })).results;
    fill(
      result,
      card(heading("Entities", entityLegend()), h("p.prose", annotated(text, annotation))),
      card("Events", eventTable(annotation.events)),
      card("The filter", verdict(relevance)),
    );
  }

  const fields = [
    field("Text", h("textarea", { name: "text", rows: 12, required: true })),
    h(
      "div.fields",
      field("Published", h("input", { type: "date", name: "published", value: today() })),
      field("From", select({ name: "kind" }, SOURCE_KINDS)),
    ),
    h("div.actions", h("button.primary", "Read it")),
  ];
  return {
    title: "Try a text",
    content: [
      pageHeading("Try a text", "Paste an article, a report or a post to see what Tocsin makes of it. Nothing is stored."),
      h("div.halves", h("section.card", form(read, fields)), result),
    ],
  };
}
