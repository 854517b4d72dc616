// The frame: navigation, and showing the page that the address names.
//
// A page is a module in pages/ whose default export takes {argument, parameters} and resolves to {title, content},
// and optionally `shortcuts`, and `update(parameters)` if it can follow a change of parameters in place.

import { accountMenu, signInPage } from "./account.js";
import { current, link } from "./address.js";
import { call } from "./api.js";
import { fill, h } from "./dom.js";
import { setShortcuts, showShortcuts } from "./shortcuts.js";
import { problem } from "./widgets.js";

const NAVIGATION = {
  search: "Signals",
  report: "Report",
  saved: "Saved",
  clusters: "Clusters",
  labelling: "Labelling",
  screening: "Screening",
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
    if (error.status === "UNAUTHENTICATED") return signInPage();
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
}

element("skip").addEventListener("click", () => element("main").focus());
element("keys").addEventListener("click", showShortcuts);
addEventListener("hashchange", route);
showNavigation();
route();
call("HealthService/GetInstallation").then(
  (installation) => {
    Object.assign(element("notice"), { textContent: installation.notice ?? "", hidden: !installation.notice });
    Object.assign(element("user"), { textContent: installation.user, hidden: false, onclick: () => accountMenu(installation) });
  },
  () => {},
);
