// The daily report, to read, print or send on.

import { changed, go, link } from "../address.js";
import { call } from "../api.js";
import { download, fill, h } from "../dom.js";
import { number, today } from "../format.js";
import { button, dayField, field, pageHeading, problem, select } from "../widgets.js";

const SPANS = { 1: "That day", 3: "3 days", 7: "A week", 31: "31 days" };

function paper({ title, notice, summary, sections = [] }) {
  const entry = ({ signal_id, title, facts, lines }) =>
    h("article", h("h4", h("a", { href: link("signal", signal_id) }, title)), h("p.muted", facts), h("ul", lines.map((line) => h("li.note", line))));
  const section = ({ title, entries, left_out }) => [h("h3", title), entries.map(entry), left_out && h("p", `And ${number(left_out)} more, of lower priority.`)];
  return [h("h2", title), notice && h("p.warning", notice), h("p", summary), sections.map(section)];
}

export default async function ({ parameters }) {
  const sheet = h("section.card.paper");
  const day = (given) => given.get("day") ?? today();
  let report;

  async function update(given) {
    const request = { day: day(given), days: Number(given.get("days") ?? 1), utc_offset_minutes: -new Date().getTimezoneOffset() };
    try {
      report = { ...(await call("ReportService/GetDailyReport", request)), name: `report-${request.day}` };
      fill(sheet, paper(report));
    } catch (error) {
      if (error.status === "UNAUTHENTICATED" && !sheet.isConnected) throw error;
      fill(sheet, problem(error));
    }
  }

  const save = (label, part, ending) => button(label, () => download(`${report.name}.${ending}`, new Blob([report[part]])));
  const choices = h(
    "div.range",
    dayField("Up to", "day", (value) => go(changed({ day: value })), day(parameters)),
    field("Covering", select({ onchange: ({ target }) => go(changed({ days: target.value })) }, SPANS, parameters.get("days"))),
  );
  await update(parameters);
  return {
    title: "Report",
    update,
    content: [
      pageHeading("Daily report", "Written from the alerts and from the triage record.", choices, save("Markdown", "markdown", "md"), save("HTML", "html", "html"), button("Print", () => print(), { class: "primary" })),
      sheet,
    ],
  };
}
