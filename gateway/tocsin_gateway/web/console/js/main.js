// The frame: navigation, and showing the page that the address names.
//
// A page is a module in pages/ whose default export takes {argument, parameters} and resolves to {title, content},
// and optionally `shortcuts`, and `update(parameters)` if it can follow a change of parameters in place.

import { current, link, reload } from "./address.js";
import { call, userName } from "./api.js";
import { fill, h } from "./dom.js";
import { setShortcuts, showShortcuts } from "./shortcuts.js";
import { ask, field, problem } from "./widgets.js";

const NAVIGATION = {
  search: "Signals",
  report: "Report",
  saved: "Saved",
  clusters: "Clusters",
  labelling: "Labelling",
  coding: "Coding",
  read: "Try a text",
  sources: "Sources",
  models: "Models",
  health: "Health",
};
const BELONGS_TO = { signal: "search", document: "search", upload: "sources" };

const element = (id) => document.getElementById(id);
let shown = null;
let latest = 0;

async function open({ page, argument, parameters }) {
  try {
    if (!Object.hasOwn(NAVIGATION, page) && !Object.hasOwn(BELONGS_TO, page)) throw new Error("There is no such page.");
    return await (await import(`./pages/${page}.js`)).default({ argument, parameters });
  } catch (error) {
    return { title: "Problem", content: [h("h1", "This page cannot be shown"), problem(error)] };
  }
}

async function route() {
  const address = current();
  const path = `${address.page}/${address.argument}`;
  const turn = ++latest;
  const samePage = shown?.path === path;
  element("main").ariaBusy = "true";
  if (samePage && shown.update) {
    await shown.update(address.parameters);
  } else {
    const view = await open(address);
    if (turn !== latest) return;
    fill(element("main"), view.content);
    document.title = `${view.title} · Tocsin`;
    setShortcuts(view.shortcuts ?? {});
    if (shown && !samePage) {
      element("main").focus();
      scrollTo(0, 0);
    }
    shown = { ...view, path };
    showNavigation();
  }
  if (turn === latest) element("main").ariaBusy = null;
}

function showNavigation() {
  const here = BELONGS_TO[current().page] ?? current().page;
  const item = ([page, label]) => h("a", { href: link(page), "aria-current": page === here ? "page" : null }, label);
  fill(element("nav"), Object.entries(NAVIGATION).map(item));
  element("user").textContent = userName();
}

function askName() {
  const name = h("input", { name: "user", value: userName(), required: true, maxlength: 100 });
  ask("Your name", field("Name", name, "Triage, corrections and labels are recorded under it."), "Save", ({ user }) => {
    localStorage.setItem("user", user.trim());
    showNavigation();
    reload();
  });
}

element("skip").addEventListener("click", () => element("main").focus());
element("keys").addEventListener("click", showShortcuts);
element("user").addEventListener("click", askName);
addEventListener("hashchange", route);
showNavigation();
route();
call("HealthService/GetInstallation").then(
  ({ notice }) => Object.assign(element("notice"), { textContent: notice ?? "", hidden: !notice }),
  () => {},
);
