// Literature screening: decide the next record by keyboard, and see when to stop.

import { changed } from "../address.js";
import { ApiError, call } from "../api.js";
import { fill, h, outLink } from "../dom.js";
import { capital, number } from "../format.js";
import { desk, withCues } from "../labelling/desk.js";
import { progressCards, stageName } from "../screening/progress.js";
import { addCitations, exportProject, projectList } from "../screening/projects.js";
import { cueList } from "../verdict.js";
import { ask, badge, button, card, field, form, heading, pageHeading, select, table, tabs } from "../widgets.js";

const LISTED = 20;
const STATUSES = { "": "Any status", undecided: "Undecided", included: "Included", excluded: "Excluded", conflict: "In conflict" };

/** A cue in the title has no offsets, so they are found here. */
function inTitle(title, cues) {
  return cues.flatMap((cue) => {
    const word = new RegExp(`(?<![\\p{L}\\p{N}])${cue.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\p{L}\\p{N}])`, "iu");
    const at = title.search(word);
    const start = Array.from(title.slice(0, at)).length;
    return at < 0 ? [] : [{ ...cue, start, end: start + Array.from(cue.text).length }];
  });
}

function recordView({ number: place, document: { title = "", text, url }, reference, sources, stage, cues = [] }) {
  const titleOnly = stage === "title" && title;
  const shown = titleOnly ? inTitle(title, cues) : cues;
  return [
    title && h("h3", withCues(title, inTitle(title, cues))),
    reference && h("p.muted", reference),
    !titleOnly && (text ? h("p.prose", withCues(text, cues)) : h("p.muted", "This record has no abstract.")),
    cueList(shown),
    h("p.muted", outLink(url, `Record ${place} · ${stageName(stage)} · ${[...new Set(sources)].join(", ")}`)),
  ];
}

/** Searching the records, to open one out of turn or to settle a conflict. */
function finder(project, open, decide) {
  const results = h("div");
  let last;
  async function search(request) {
    last = request;
    const { records = [], next_page_token } = await call("ScreeningService/ListScreeningRecords", { project, ...request, page_size: LISTED });
    const rule = (record, included) => button(included ? "Settle as included" : "Settle as excluded", () => decide(record, { included, overrule: true }), { class: "small" });
    const columns = [
      { title: "Record", class: "wide", cell: ({ document, reference }) => [document.title ?? document.text.slice(0, 200), h("div.headline", reference)] },
      { title: "Status", cell: ({ status, stage }) => [badge(capital(status)), h("div.muted", stageName(stage))] },
      { title: "Action", cell: (record) => h("div.actions", request.status === "conflict" && [rule(record, true), rule(record, false)], button("Open", () => open(record), { class: "small" })) },
    ];
    fill(results, records.length ? table("Records", columns, records) : h("p.muted", "No record matches."), next_page_token && h("p.muted", `These are the first ${LISTED}.`));
  }
  const query = h("input", { type: "search", name: "query", "aria-label": "Words to find", placeholder: "Words, author or DOI" });
  const content = [form(search, h("div.actions", query, select({ name: "status", "aria-label": "Status" }, STATUSES), h("button", "Find"))), results];
  return { content, update: () => last && search(last) };
}

export default async function ({ argument: name, parameters }) {
  if (!name) return { title: "Screening", content: await projectList() };
  let project = await call("ScreeningService/GetScreeningProject", { name });
  const { stages } = project.options;
  const [stage, random, queues] = [parameters.get("stage") ?? stages[0], parameters.has("random"), project.progress.queues ?? []];
  const side = h("div.stack");
  const found = finder(name, open, decide);
  let queue;
  let latest = 0;

  async function decide(record, decision) {
    const decisions = [{ record: record.number, stage: record.stage, ...decision }];
    const [result] = (await call("ScreeningService/DecideScreeningRecords", { project: name, decisions })).results;
    if (result.code) throw new ApiError(result);
    if (decision.overrule) await refresh();
  }

  async function refresh() {
    const turn = ++latest;
    const fresh = await call("ScreeningService/GetScreeningProject", { name });
    if (turn !== latest) return;
    fill(side, progressCards((project = fresh), queue));
    await found.update();
  }

  function withReason(record, settle) {
    const used = new Set(project.progress.stages.flatMap(({ reasons = {} }) => Object.keys(reasons)));
    const fields = [
      field("Reason", h("input", { name: "reason", list: "reasons", required: true, maxlength: 2000, autocomplete: "off" })),
      h("datalist", { id: "reasons" }, [...used].map((value) => h("option", { value }))),
    ];
    ask("Exclude with a reason", fields, "Exclude", ({ reason }) => settle(() => decide(record, { included: false, reason })));
  }

  function sendOn(record, settle) {
    const others = queues.filter((one) => one.name !== queue).map((one) => [one.name, one.expert ? `${one.name} (${one.expert})` : one.name]);
    ask("Send to another expert", field("Domain", select({ name: "send_to" }, Object.fromEntries(others))), "Send", (decision) => settle(() => decide(record, decision)));
  }

  const { content, shortcuts, show } = await desk({
    async next() {
      const answer = await call("ScreeningService/NextScreeningRecords", { project: name, stage, queue: parameters.get("queue") ?? "", random });
      queue = answer.queue;
      refresh().catch(() => {}); // the next record does not wait for the counts, and the next decision tries again
      return answer.records?.[0];
    },
    answer: (record, included) => decide(record, { included }),
    verbs: ["Include", "Exclude"],
    draw: recordView,
    more: { r: ["Reason", withReason], ...(queues.length && { f: ["Send on", sendOn] }) },
  });

  function open(record) {
    show(record);
    scrollTo(0, 0);
  }

  const queueTab = (one) => [`${one.name} (${number(one.records ?? 0)})`, changed({ queue: one.name }), one.name === queue];
  const choices = [
    stages.length > 1 && tabs("Stage", stages.map((one) => [stageName(one), changed({ stage: one }), one === stage])),
    tabs("Order", [["Likeliest first", changed({ random: "" }), !random], ["Random", changed({ random: "1" }), random]]),
    queues.length > 0 && tabs("Queue", [["All", changed({ queue: "*" }), !queue], ...queues.map(queueTab)]),
  ];
  return {
    title: name,
    shortcuts,
    content: [
      pageHeading(name, project.criteria ?? "Every decision is saved at once.", button("Add citations", () => addCitations(name)), button("Export", () => exportProject(name))),
      h("div.columns", h("div.stack", card(h("div.actions", choices), heading("Should it be included?"), content), card("Find records", found.content)), side),
    ],
  };
}
