// Adding a file of documents, after a preview of how it is understood.

import { link } from "../address.js";
import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { readFile } from "../files.js";
import { SOURCE_KINDS, day, number, plural } from "../format.js";
import { button, card, facts, field, form, heading, pageHeading, select, table } from "../widgets.js";

const PREVIEWED = 10;
const PROBLEMS_SHOWN = 100;
const COLUMNS = { text: "Text", title: "Title", published: "Date", place: "Place", source: "Source", id: "Id" };
// The readers name the command line's options. These are the same choices on this page.
const FIELD_OF_OPTION = {
  "--text-column": "Text column",
  "--date-column": "Date column",
  "--published": "Date if none",
  "--day-first or --month-first": "01/02/2024 is",
  "--encoding": "Encoding",
  "--sheet": "Sheet",
};
const OPTION = new RegExp(Object.keys(FIELD_OF_OPTION).join("|"), "g");

const DOCUMENT_COLUMNS = [
  { title: "Line", class: "number", cell: (row) => number(row.line) },
  { title: "Published", class: "date", cell: ({ document }) => day(document.published) },
  { title: "Document", class: "wide", cell: ({ document }) => [h("strong", document.title), h("div.headline", document.text?.slice(0, 300))] },
  { title: "Place", cell: ({ document }) => document.place },
  { title: "Source", cell: ({ document }) => document.source?.name },
];

function problems(rejected) {
  const columns = [
    { title: "Line", class: "number", cell: (row) => number(row.line) },
    { title: "Cause", class: "wide", cell: (row) => row.problem.replace(OPTION, (option) => `“${FIELD_OF_OPTION[option]}”`) },
  ];
  return rejected.length > 0 && card("Rows that cannot be used", table("Rejected rows", columns, rejected.slice(0, PROBLEMS_SHOWN)));
}

async function ingest(file, options, result) {
  const counts = { ACCEPTED: 0, UPDATED: 0, DUPLICATE: 0, REJECTED: 0 };
  const rejected = [];
  const show = (title, ...more) => {
    const tally = { Stored: counts.ACCEPTED + counts.UPDATED, "Already there": counts.DUPLICATE, Rejected: rejected.length };
    fill(result, card(title, facts(Object.fromEntries(Object.entries(tally).map(([name, count]) => [name, number(count)]))), more), problems(rejected));
  };
  for await (const { rows } of readFile(file, options)) {
    const usable = rows.filter((row) => row.document);
    const { results = [] } = await call("IngestService/IngestDocuments", { documents: usable.map((row) => row.document), defer_signals: true });
    results.forEach(({ status, error }, at) => {
      counts[status.replace("STORE_STATUS_", "")] += 1;
      usable[at].problem = error?.message;
    });
    rejected.push(...rows.filter((row) => row.problem).map(({ line, problem }) => ({ line, problem })));
    show("Reading…");
  }
  show("Updating the signals…");
  await call("SignalService/UpdateSignals");
  show(`${file.name} is in`, h("div.actions", h("a.button.primary", { href: link("search") }, "See the signals")));
}

export default async function () {
  const result = h("div.stack", { "aria-live": "polite" });

  async function preview({ file, encoding, sheet, dates, day: published, name, kind, country, ...named }) {
    const columns = Object.fromEntries(Object.entries(named).filter(([, column]) => column));
    const options = { encoding, sheet, columns, published, day_first: dates ? dates === "day" : undefined, source: { name, kind, country }, require_dates: true };
    const rows = [];
    fill(result);
    for await (const page of readFile(file, { ...options, limit: PREVIEWED })) rows.push(...page.rows);
    const usable = rows.filter((row) => row.document);
    if (usable.length < rows.length) element.querySelector("details").open = true;
    const add = button("Add all its documents", () => ingest(file, options, result), { class: "primary" });
    fill(
      result,
      usable.length ? card(heading(`The first ${plural(usable.length, "document")}`, add), table("Preview", DOCUMENT_COLUMNS, usable)) : h("p.callout.bad", "No document was found in this file."),
      problems(rows.filter((row) => row.problem)),
    );
  }

  const fields = [
    field("File", h("input", { type: "file", name: "file", required: true }), "A spreadsheet, CSV, JSON, PDF, web page, saved feed or citation file. Every document needs a date."),
    h(
      "div.fields",
      field("Source", h("input", { name: "name", placeholder: "The file's name" })),
      field("Kind", select({ name: "kind" }, { SOURCE_KIND_UNSPECIFIED: "As in the file", ...SOURCE_KINDS })),
      field("Country", h("input", { name: "country", placeholder: "Such as KE" }), "For reports that name no place."),
      field("Date if none", h("input", { type: "date", name: "day" }), "A PDF has none."),
    ),
    h(
      "details",
      h("summary", "If it is not read as you expect"),
      h(
        "div.fields",
        field("Encoding", h("input", { name: "encoding", placeholder: "utf-8" })),
        field("Sheet", h("input", { name: "sheet" })),
        field("01/02/2024 is", select({ name: "dates" }, { "": "As other rows tell", day: "1 February", month: "2 January" })),
        Object.entries(COLUMNS).map(([name, label]) => field(`${label} column`, h("input", { name }))),
      ),
    ),
    h("div.actions", h("button", "Preview")),
  ];
  // A busy form ignores a submission, so a change that is made meanwhile is previewed afterwards.
  let isStale = false;
  const element = form((values) => {
    isStale = false;
    return preview(values).finally(() => isStale && setTimeout(() => element.requestSubmit()));
  }, fields);
  element.addEventListener("change", () => {
    isStale = true;
    if (element.elements.file.files.length) element.requestSubmit();
  });
  return {
    title: "Add a file",
    content: [pageHeading("Add a file", "Check how it is read, then add it. Adding the same file again changes nothing."), h("div.halves.lopsided", h("section.card", element), result)],
  };
}
