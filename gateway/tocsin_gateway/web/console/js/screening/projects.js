// The list of screening projects, and taking citations into and out of one.

import { go, link, reload } from "../address.js";
import { call, finished, listAll, streamedFile } from "../api.js";
import { download, h } from "../dom.js";
import { base64 } from "../files.js";
import { number } from "../format.js";
import { ask, button, empty, field, meter, nameField, pageHeading, select, table } from "../widgets.js";

const STAGES = { "abstract full-text": "Abstract, then full text", "title abstract full-text": "Title, abstract, then full text", abstract: "Abstract only" };
const EXPORTS = { ris: "Records as RIS", csv: "Records as CSV", decisions: "Who decided what, as CSV" };

export const settled = ({ included = 0, excluded = 0 }) => included + excluded;

/** Fields for files, and a function that reads what was chosen in them. */
function fileFields() {
  const [found, known] = [h("input", { type: "file", multiple: true }), h("input", { type: "file", multiple: true })];
  const encoding = h("input", { placeholder: "UTF-8" });
  const read = (input) => [...input.files].map(async (file) => ({ name: file.name, content: await base64(file), encoding: encoding.value, known: input === known }));
  const fields = [
    field("Results of the search", found, "RIS, PubMed, Web of Science, CSV or Excel. Duplicates are decided once."),
    field("Papers known to be relevant", known),
    field("Encoding", encoding),
  ];
  return [fields, () => Promise.all([...read(found), ...read(known)])];
}

function create() {
  const [files, chosen] = fileFields();
  const fields = [
    nameField(),
    field("Criteria", h("textarea", { name: "criteria", rows: 2 }), "What is wanted, in a sentence. The ranking starts from it."),
    files,
    field("Stages", select({ name: "stages" }, STAGES)),
    field("Screeners for each record", h("input", { type: "number", name: "votes", value: 1, min: 1, max: 9, required: true })),
  ];
  ask("New screening project", fields, "Create", async ({ stages, votes, ...project }) => {
    project.options = { stages: stages.split(" "), votes: Number(votes) };
    await finished(await call("ScreeningService/CreateScreeningProject", { project, files: await chosen() }));
    go(link("screening", project.name));
  });
}

export function addCitations(project) {
  const [fields, chosen] = fileFields();
  ask("Add citations", fields, "Add", async () => {
    await finished(await call("ScreeningService/AddCitations", { project, files: await chosen() }));
    reload();
  });
}

export function exportProject(project) {
  const fields = [field("File", select({ name: "format" }, EXPORTS)), field("Records", select({ name: "status" }, { "": "All", included: "Included", excluded: "Excluded" }))];
  ask("Export", fields, "Download", async ({ format, status }) => {
    const file = await streamedFile("ScreeningService/ExportScreeningProject", { project, format, status });
    download(format === "decisions" ? `${project}-decisions.csv` : `${project}.${format}`, file);
  });
}

export async function projectList() {
  const projects = await listAll("ScreeningService/ListScreeningProjects", "projects");
  const columns = [
    { title: "Project", class: "wide", cell: ({ name, criteria }) => [h("a.result", { href: link("screening", name) }, name), h("div.headline", criteria)] },
    { title: "Progress", cell: ({ progress }) => meter("Screened", settled(progress.stages[0]) / progress.records) },
    { title: "Records", class: "number", cell: ({ progress }) => number(progress.records) },
    { title: "Included", class: "number", cell: ({ progress }) => number(progress.included ?? 0) },
    { title: "Made by", cell: (project) => project.creator },
  ];
  return [
    pageHeading("Screening", "Read the likeliest papers of a literature search first, and know when to stop.", button("New project", create, { class: "primary" })),
    h("section.card", projects.length ? table("Projects", columns, projects) : empty(h("h2", "There are no projects yet"))),
  ];
}
