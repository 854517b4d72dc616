// Small parts that every page uses.

import { fill, h } from "./dom.js";
import { capital, enumName } from "./format.js";

export function toast(text, kind = "done") {
  const note = h("p.toast", { class: kind }, text);
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), kind === "done" ? 4000 : 10_000);
}

export const problem = (error) => h("p.callout.bad", { role: "alert" }, error.message);

/** A button whose action may take time or fail. It cannot be pressed twice meanwhile, and a failure is shown. */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", "data-key": label, ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, action).catch((error) => toast(error.message, "bad")));
  return element;
}

async function whileBusy(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } finally {
    element.ariaBusy = null;
  }
}

/** A form that calls `submit` with its fields' values by name, and shows a failure beside them. */
export function form(submit, ...children) {
  const failure = h("div.failure");
  const element = h("form", ...children);
  element.append(failure);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(element, event.submitter));
    fill(failure);
    whileBusy(element, () => submit(values)).catch((error) => fill(failure, problem(error)));
  });
  return element;
}

export const field = (label, control, hint) => h("label.field", h("span", label), control, hint && h("small", hint));

export function nameField(value = "", hint = "Letters, digits, “-”, “_” and “.”.") {
  return field("Name", h("input", { name: "name", value, required: true, maxlength: 100 }), hint);
}

export function dayField(label, name, choose, value = "") {
  // A year that is still being typed, such as 0020, is not yet a choice.
  const onchange = ({ target }) => target.validity.valid && choose(target.value);
  return field(label, h("input", { type: "date", name, value, min: "1000-01-01", max: "9999-12-31", onchange }));
}

export const check = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);

/** `options` maps values to labels. */
export function select(attributes, options, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, Object.entries(options).map(option));
}

export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, h("h2", title), children);
  document.body.append(element);
  element.showModal();
  return element;
}

/** A dialog with a form. It closes when `submit` succeeds, and keeps what was typed if it fails. */
export function ask(title, fields, verb, submit) {
  const cancel = h("button", { type: "button", onclick: () => element.close() }, "Cancel");
  const accept = async (values) => {
    await submit(values);
    element.close();
  };
  const element = dialog(title, form(accept, fields, h("div.actions", h("button.primary", verb), cancel)));
}

export const card = (title, ...children) => h("section.card", typeof title === "string" ? h("h2", title) : title, children);

export const heading = (title, ...tools) => h("div.heading", title ? h("h2", title) : h("span"), h("div.actions", tools));

export function pageHeading(title, lead, ...tools) {
  return h("div.heading.page", h("div", h("h1", title), lead && h("p.muted", lead)), h("div.actions", tools));
}

export const empty = (...children) => h("div.empty", children);

export const badge = (text, kind = "") => h("span.badge", { class: kind }, text);

/** A priority or a triage status. */
export const enumBadge = (value) => badge(capital(enumName(value)), enumName(value));

/** Links of which one is the present choice: [[label, address, chosen]]. */
export function tabs(label, choices) {
  const tab = ([text, href, chosen]) => h("a", { href, "aria-current": chosen ? "true" : null, "data-key": text }, text);
  return h("nav.tabs", { "aria-label": label }, choices.map(tab));
}

/** Each column has a `title` and a `cell(row)`, and may have a `class`, and a `header` and `sorted` for sorting. */
export function table(label, columns, rows) {
  const header = (column) =>
    h("th", { scope: "col", class: column.class, "aria-sort": column.sorted }, column.header ?? column.title);
  const cell = (row) => (column) => h("td", { class: column.class, "data-title": column.title }, [column.cell(row)]);
  const body = h("tbody", rows.map((row) => h("tr", columns.map(cell(row)))));
  return h("table", { "aria-label": label }, h("thead", h("tr", columns.map(header))), body);
}

/** Names and values. Those with no value are left out. */
export function facts(pairs) {
  const shown = Object.entries(pairs).filter(([, value]) => value != null && value !== "");
  return h("dl.facts", shown.map(([name, value]) => [h("dt", name), h("dd", [value])]));
}

export const meter = (label, value) => h("progress", { "aria-label": label, max: 1, value: value ?? 0 });

/** An element that fills itself with what `load` resolves to, or with its error. `reload()` does so again. */
export function later(load) {
  const element = h("div", { "aria-busy": "true" });
  element.reload = async () => {
    fill(element, await load().catch(problem));
    element.ariaBusy = null;
  };
  element.reload();
  return element;
}
