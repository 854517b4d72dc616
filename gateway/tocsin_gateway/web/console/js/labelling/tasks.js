// The list of labelling tasks, and making a new one.

import { go, link } from "../address.js";
import { call, finished, listAll } from "../api.js";
import { h } from "../dom.js";
import { wholeFile } from "../files.js";
import { number, plural } from "../format.js";
import { ask, button, empty, field, meter, nameField, pageHeading, table, toast } from "../widgets.js";

export const settled = ({ relevant = 0, irrelevant = 0 } = {}) => relevant + irrelevant;

async function create(request) {
  const task = await finished(await call("LabellingService/CreateLabellingTask", request));
  go(link("labelling", task.name));
}

function fromFile() {
  const fields = [
    nameField(),
    field("Question", h("input", { name: "question", value: "Does it report current illness?" })),
    field("File of documents", h("input", { type: "file", name: "file", required: true })),
  ];
  ask("Label a file", fields, "Create", async ({ file, ...task }) => {
    const { documents, rejected, firstProblem } = await wholeFile(file);
    await create({ task, items: documents.map((document) => ({ document })) });
    if (rejected) toast(`${plural(rejected, "row was", "rows were")} left out. The first is ${firstProblem}`, "bad");
  });
}

function fromDropped() {
  const fields = [
    h("p.muted", "A random sample of what the filter dropped shows how much it misses, and teaches it."),
    nameField(),
    field("Documents to draw", h("input", { type: "number", name: "count", value: 100, min: 1, max: 10_000, required: true })),
  ];
  ask("Review dropped documents", fields, "Create", ({ name, count }) =>
    create({ task: { name, question: "Does it report current illness?" }, sample_dropped: Number(count) }),
  );
}

export async function taskList() {
  const tasks = await listAll("LabellingService/ListLabellingTasks", "tasks");
  const columns = [
    { title: "Task", class: "wide", cell: (task) => [h("a.result", { href: link("labelling", task.name) }, task.name), h("div.headline", task.question)] },
    { title: "Progress", cell: ({ progress }) => meter("Settled", settled(progress) / (progress?.items || 1)) },
    { title: "Settled", class: "number", cell: ({ progress }) => number(settled(progress)) },
    { title: "Items", class: "number", cell: ({ progress }) => number(progress?.items ?? 0) },
    { title: "Made by", cell: (task) => task.creator },
  ];
  return [
    pageHeading("Labelling", "Teach a filter with few answers: Tocsin asks about the documents that it learns most from.", button("Review dropped documents", fromDropped), button("Label a file", fromFile, { class: "primary" })),
    h("section.card", tasks.length ? table("Tasks", columns, tasks) : empty(h("h2", "There are no tasks yet"))),
  ];
}
