// A signal's word cloud: term frequency, or entities on a toggle.

import { link } from "../address.js";
import { call } from "../api.js";
import { cloud } from "../charts/cloud.js";
import { fill, h } from "../dom.js";
import { button, heading } from "../widgets.js";

const WORDS_SHOWN = 36;

export async function wordPanel(signal) {
  const lists = await call("SignalService/CountSignalTerms", { signal_id: signal.id, limit: 2 * WORDS_SHOWN });
  const element = h("div");
  const removed = new Set();
  let kind = "terms";

  function show() {
    const choice = (label, name) => {
      const choose = () => {
        kind = name;
        show();
      };
      return button(label, choose, { class: "small", "aria-pressed": kind === name });
    };
    const remove = (term) => () => {
      removed.add(term.text);
      show();
      element.querySelector(".cloud button")?.focus();
    };
    const actions = (term) => [
      h("a.button.small", { href: link("search", "", { q: `"${term.text}"` }) }, "Search"),
      button("Remove", remove(term), { class: "small" }),
    ];
    const terms = (lists[kind] ?? []).filter((term) => !removed.has(term.text)).slice(0, WORDS_SHOWN);
    fill(element, heading("Words", choice("Terms", "terms"), choice("Entities", "entities")), cloud(terms, actions));
  }

  show();
  return element;
}
