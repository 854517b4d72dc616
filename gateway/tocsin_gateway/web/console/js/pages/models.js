// The model catalogue, one model's versions, and running operations.

import { link, reload } from "../address.js";
import { call, listAll } from "../api.js";
import { h } from "../dom.js";
import { instant, number, words } from "../format.js";
import { badge, button, card, facts, heading, later, meter, pageHeading, table } from "../widgets.js";

const reference = (model) => `${model.name}@${model.version ?? 0}`;
const trained = (model) => (model.shipped ? "Ships with Tocsin" : [instant(model.create_time), model.creator].filter(Boolean).join(" by "));
const scores = (model) => Object.entries(model.scores ?? {}).map(([name, score]) => badge(`${words(name)} ${number(score)}`));

async function operations() {
  const { operations: recent = [] } = await call("google.longrunning.Operations/ListOperations", { page_size: 20 });
  if (!recent.length) return h("p.muted", "Nothing has been trained or run here lately.");
  const cancel = ({ name }) => button("Cancel", () => call("google.longrunning.Operations/CancelOperation", { name }), { class: "small" });
  const state = (one) => (one.done ? (one.error?.message ?? "Done") : [meter("Progress", one.metadata.progress), ` ${one.metadata.stage} `, cancel(one)]);
  const columns = [
    { title: "Job", cell: ({ metadata }) => words(metadata.job) },
    { title: "Started", class: "date", cell: ({ metadata }) => instant(metadata.create_time) },
    { title: "By", cell: ({ metadata }) => metadata.creator },
    { title: "State", class: "wide", cell: state },
  ];
  return table("Operations", columns, recent);
}

async function catalogue() {
  const columns = [
    { title: "Model", cell: (model) => h("a.result", { href: link("models", model.name) }, reference(model)) },
    { title: "Kind", cell: (model) => words(model.kind) },
    { title: "Method", cell: (model) => model.method },
    { title: "Examples", class: "number", cell: (model) => number(model.examples) },
    { title: "Trained", cell: trained },
    { title: "Scores", cell: scores },
  ];
  const running = later(operations);
  const timer = setInterval(() => (running.isConnected ? running.querySelector("progress") && running.reload() : clearInterval(timer)), 2000);
  return [
    pageHeading("Models", "The version of each model that is in use."),
    h("div.stack", h("section.card", table("Models", columns, await listAll("ModelService/ListModels", "models"))), card("Training and other long work", running)),
  ];
}

async function versions(name) {
  const version = (model) => {
    const activate = () => call("ModelService/ActivateModel", { model: reference(model) }).then(reload);
    const parameters = Object.entries(model.parameters ?? {}).map((pair) => pair.join(" = ")).join(", ");
    return card(
      heading(reference(model), model.active ? badge("In use", "verified") : button("Use this version", activate, { class: "small" })),
      facts({ Method: model.method, Trained: trained(model), Data: model.data, Examples: number(model.examples), Scores: model.scores && scores(model), Settings: parameters }),
    );
  };
  const models = await listAll("ModelService/ListModels", "models", { name });
  return [pageHeading(name, `A ${words(models[0].kind)}. A change of version takes effect at once.`), h("div.stack", models.toReversed().map(version))];
}

export default async function ({ argument: name }) {
  return { title: name || "Models", content: await (name ? versions(name) : catalogue()) };
}
