// Whether the services are ready, and what the index holds.

import { link, reload } from "../address.js";
import { call } from "../api.js";
import { h } from "../dom.js";
import { capital, dayRange, number, words } from "../format.js";
import { badge, button, card, facts, later, pageHeading } from "../widgets.js";

async function services() {
  const state = ({ name, serving, problem }) => [name, serving ? badge("Ready", "verified") : [badge("Down", "high"), ` ${problem}`]];
  return facts(Object.fromEntries((await call("HealthService/CheckServices")).services.map(state)));
}

async function index() {
  const summary = await call("SignalService/GetIndexSummary");
  const outcome = ([name, count]) => [capital(words(name)), h("a", { href: link("search", "", { scope: "documents", "f.outcome": name }) }, number(count))];
  return facts({
    Signals: `${number(summary.signals ?? 0)}${summary.signals_pending ? ", being updated" : ""}`,
    Documents: number(summary.documents ?? 0),
    Published: summary.first_day && dayRange(summary.first_day, summary.last_day),
    ...Object.fromEntries(Object.entries(summary.outcomes ?? {}).map(outcome)),
    "Unread languages": Object.entries(summary.unread_languages ?? {}).map(([code, count]) => `${code}: ${number(count)}`).join(", "),
  });
}

export default async function () {
  const { version } = await call("HealthService/GetInstallation");
  return {
    title: "Health",
    content: [pageHeading("Health", `Tocsin ${version}`, button("Check again", reload)), h("div.halves", card("Services", later(services)), card("What is stored", later(index)))],
  };
}
